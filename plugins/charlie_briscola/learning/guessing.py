"""Guesses at the hidden cards, weighed by how well they explain the other player's last plays."""

import numpy as np
from numpy.typing import NDArray

from charlie_briscola.cards import HAND_SIZE
from charlie_briscola.learning.batch import DRAWING_TRICKS, NO_CARD, Games, cards_in_hand
from charlie_briscola.learning.features import Floats
from charlie_briscola.learning.players import NetworkPlayer

_PLAYS_EXPLAINED = 3
# The other player is taken to prefer what the network prefers, but sometimes to play any card.
_SHARPNESS, _WHIMS = 20.0, 0.15


def hidden_cards(game: np.void) -> NDArray[np.int64]:
    """The cards that seat 0 cannot see: the other hand, and the stock above the turned card."""
    seen = np.append(game["played"], 1)
    seen[[*game["hands"][0], game["led"]]] = 1
    if game["trick"] < DRAWING_TRICKS:
        seen[game["turned"]] = 1
    return np.flatnonzero(seen == 0)


def filled_in(position: Games, orders: NDArray[np.int64]) -> Games:
    """A copy of one game for each order of its hidden cards, which begins with the other hand."""
    games, drawn = position.repeat(len(orders)), 2 * int(position["trick"][0])
    held = cards_in_hand(position) - (position["led"][0] != NO_CARD)
    games["hands"][:, 1, :held] = np.sort(orders[:, :held])
    games["stock"][:, drawn:-1], games["stock"][:, -1] = orders[:, held:], position["turned"]
    return games


def guesses(
    player: NetworkPlayer, positions: Games, tried: int, kept: int, random: np.random.Generator
) -> Games:
    """Whole games that fit the last of the positions, drawn by likelihood from those `tried`."""
    hidden = hidden_cards(positions[-1])
    held = HAND_SIZE - (positions[-1]["led"] != NO_CARD)
    orders = random.permuted(np.tile(hidden, (tried, 1)), axis=1)
    weights = _likelihoods(player, positions, orders[:, :held], random).cumsum()
    # Evenly spaced picks follow the weights more closely than independent ones.
    picks = (np.arange(kept) + random.random()) / kept * weights[-1]
    orders = orders[np.searchsorted(weights[:-1], picks)]
    orders[:, held:] = random.permuted(orders[:, held:], axis=1)
    return filled_in(positions[-1:], orders)


def _likelihoods(
    player: NetworkPlayer, positions: Games, hands: NDArray[np.int64], random: np.random.Generator
) -> NDArray[np.float64]:
    """For each guess at the other hand, the chance of its last plays, the latest first."""
    now = len(positions) - 1
    chances, latest = np.ones(len(hands)), now - (positions[now]["led"] == NO_CARD)
    for trick in range(latest, max(latest - _PLAYS_EXPLAINED, -1), -1):
        before = positions[trick : trick + 1].copy()
        before["mover"], before["led"], card = 1, NO_CARD, positions[now]["led"]
        if trick < now:
            own, card = positions[trick + 1]["last"]
            before["led"] = own if positions[trick + 1]["last_leader"] == 0 else NO_CARD
            # Any of its three cards may be the one that it drew after that trick.
            hands = random.permuted(hands, axis=1)[:, 1:]
        hands = np.sort(np.column_stack([hands, np.full(len(hands), card)]))
        games = before.repeat(len(hands))
        games["hands"][:, 1] = hands
        chances *= _chances_of_playing(player.scores_of(games))[hands == card]
    return chances


def _chances_of_playing(scores: Floats) -> Floats:
    liking = np.exp(_SHARPNESS * (scores - scores.max(axis=1, keepdims=True)))
    return (1 - _WHIMS) * liking / liking.sum(axis=1, keepdims=True) + _WHIMS / HAND_SIZE  # type: ignore[no-any-return]
