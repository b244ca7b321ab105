"""The search of `expert`: try each likely card on many guesses at the hidden ones."""

import numpy as np

from charlie_briscola.learning import batch, endgame, guessing
from charlie_briscola.learning.batch import DRAWING_TRICKS, Games
from charlie_briscola.learning.features import Floats
from charlie_briscola.learning.network import Network, sigmoid
from charlie_briscola.learning.players import NetworkPlayer

# A card whose log-odds of winning lie this far below the best is not tried.
_MARGIN, _LATE_MARGIN = 0.25, 1.5
_TRICKS_AHEAD = 2
# From this trick on, counting from 0, a game is played until the stock is gone, and then solved.
_FIRST_LATE_TRICK = 12
_GUESSES_TRIED = 600
_PLAYS_ALLOWED = 5000
_TRUST = 0.3
# It is so small that it only chooses among cards that best play would make equal.
_SLIPS = 0.01


def best_slot(network: Network, positions: Games, seed: int) -> int:
    """The slot for seat 0 to play in the last of a game's positions. The network is an MLP."""
    position, trick = positions[-1:], len(positions) - 1
    if trick >= DRAWING_TRICKS:
        return _exact_slot(position)
    player, late = NetworkPlayer(network, 0), trick >= _FIRST_LATE_TRICK
    scores = player.scores_of(position)[0]
    slots = np.flatnonzero(scores >= scores.max() - (_LATE_MARGIN if late else _MARGIN))
    if len(slots) == 1:
        return int(slots[0])
    last = DRAWING_TRICKS if late else trick + _TRICKS_AHEAD
    kept = _PLAYS_ALLOWED // (len(slots) * (2 * (last - trick) + 3 * late))
    random = np.random.default_rng(seed)
    games = guessing.guesses(player, positions, _GUESSES_TRIED, kept, random).repeat(len(slots))
    # Every card meets the same guesses, so that their luck cancels.
    batch.play(games, np.tile(slots, kept))
    found = _chances_after(player, games, last).reshape(kept, -1).mean(axis=0)
    return int(slots[np.argmax(found + _TRUST * sigmoid(np, scores[slots]))])


def _chances_after(player: NetworkPlayer, games: Games, trick: int) -> Floats:
    """Seat 0's chance in each game, once the network has played both sides up to a trick."""
    while games["trick"][0] < trick:
        batch.play(games, player.scores_of(games).argmax(axis=1))
    if trick == DRAWING_TRICKS:
        return endgame.values(games)
    movers_chance = sigmoid(np, player.scores_of(games).max(axis=1))
    return np.where(games["mover"] == 0, movers_chance, 1 - movers_chance)  # type: ignore[no-any-return]


def _exact_slot(position: Games) -> int:
    """The card with the best result. Ties go to the best trap, and then to the most points."""
    game = guessing.filled_in(position, guessing.hidden_cards(position[0])[None])
    results = endgame.slot_values(game, slips=_SLIPS)[0].round(6)
    points = endgame.slot_values(game, worth=lambda points: points)[0]
    return int(np.lexsort((points, results))[-1])
