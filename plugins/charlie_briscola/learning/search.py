"""The search of `expert`: try each likely card on many guesses at the hidden ones."""

import numpy as np
from threadpoolctl import ThreadpoolController

from charlie_briscola.learning import batch, endgame, guessing
from charlie_briscola.learning.batch import DRAWING_TRICKS, Games
from charlie_briscola.learning.network import Network, sigmoid
from charlie_briscola.learning.players import NetworkPlayer

# A card whose log-odds of winning lie this far below the best is not tried.
_MARGIN = 1.5
# Before this trick, counting from 0, a search plays no better than the network alone.
_FIRST_TRICK = 12
_GUESSES_TRIED = 600
_PLAYS_ALLOWED = 7000
# Solving the last three tricks costs as much as this many of the network's plays.
_PLAYS_A_SOLUTION = 3
# The network's own opinion steadies the choice among cards that the guesses find close.
_TRUST = 0.3
# It is so small that it only chooses among cards that best play would make equal.
_SLIPS = 0.01

_THREADS = ThreadpoolController()


def best_slot(network: Network, positions: Games, seed: int) -> int:
    """The slot for seat 0 to play in the last of a game's positions. The network is an MLP."""
    position, trick = positions[-1:], len(positions) - 1
    if trick >= DRAWING_TRICKS:
        return _exact_slot(position)
    player = NetworkPlayer(network, 0)
    scores = player.scores_of(position)[0]
    slots = np.flatnonzero(scores >= scores.max() - _MARGIN)
    if trick < _FIRST_TRICK or len(slots) == 1:
        return int(scores.argmax())
    kept = _PLAYS_ALLOWED // (len(slots) * (2 * (DRAWING_TRICKS - trick) + _PLAYS_A_SOLUTION))
    random = np.random.default_rng(seed)
    # The products are small. On a busy machine, threads that wait for each other slow them a lot.
    with _THREADS.limit(limits=1, user_api="blas"):
        games = guessing.guesses(player, positions, _GUESSES_TRIED, kept, random).repeat(len(slots))
        # Every card meets the same guesses, so that their luck cancels.
        batch.play(games, np.tile(slots, kept))
        while games["trick"][0] < DRAWING_TRICKS:
            batch.play(games, player.scores_of(games).argmax(axis=1))
    found = endgame.values(games).reshape(kept, -1).mean(axis=0)
    return int(slots[np.argmax(found + _TRUST * sigmoid(np, scores[slots]))])


def _exact_slot(position: Games) -> int:
    """The card with the best result. Ties go to the best trap, and then to the most points."""
    game = guessing.filled_in(position, guessing.hidden_cards(position[0])[None])
    results = endgame.slot_values(game, slips=_SLIPS)[0].round(6)
    points = endgame.slot_values(game, worth=lambda points: points)[0]
    return int(np.lexsort((points, results))[-1])
