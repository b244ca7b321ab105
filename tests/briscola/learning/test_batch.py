"""The compiled batch against the plain engine."""

import numpy as np
import pytest

from charlie_briscola import DECK
from charlie_briscola.baselines import GreedyBot
from charlie_briscola.learning import batch, features
from charlie_briscola.learning.positions import positions_of, slotted
from tests.briscola.learning.plain_games import random_game

SHOWN = (features.state_features, features.glance_features, features.trick_features)


@pytest.fixture(scope="module")
def steps():
    """For each play of 200 games: the batch before it, and the plain engine's plays."""
    decks, plays, points = zip(*map(random_game, range(200)), strict=True)
    games = batch.deal(np.array([[DECK.index(card) for card in deck] for deck in decks]))
    steps = []
    for plain in zip(*plays, strict=True):
        steps.append((games.copy(), plain))
        batch.play(games, np.array([slotted(turn).index(card) for _, turn, card in plain]))
    assert games["points"].tolist() == list(points)
    return steps


def test_every_play_has_the_same_mover_hand_score_and_greedy_card(steps):
    for games, plain in steps:
        greedy = batch.greedy_slots(games)
        for game, slot, (seat, turn, _) in zip(games, greedy, plain, strict=True):
            held = [number for number in game["hands"][seat] if number != batch.NO_CARD]
            assert game["mover"] == seat
            assert held == batch.numbers_of(slotted(turn), turn.trump.suit)
            assert (game["points"][seat], game["points"][1 - seat]) == turn.points
            assert slotted(turn)[slot] == GreedyBot().play(turn)


def test_training_shows_a_network_only_what_a_turn_holds(steps):
    for games, plain in steps:
        from_turns = np.concatenate([positions_of(turn)[-1:] for _, turn, _ in plain[:40]])
        for shown in SHOWN:
            assert np.array_equal(shown(games[:40]), shown(from_turns))


def test_a_glance_holds_nothing_of_the_past(steps):
    games = steps[20][0]
    forgotten = games.copy()
    for name in ("played", "points", "last", "last_leader", "trick"):
        forgotten[name] = 0
    assert np.array_equal(features.glance_features(games), features.glance_features(forgotten))
    assert not np.array_equal(features.state_features(games), features.state_features(forgotten))
