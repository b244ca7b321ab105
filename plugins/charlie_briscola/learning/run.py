"""A training run: batches of fresh games against a mix of opponents, and tests along the way."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import jax
import numpy as np
from threadpoolctl import threadpool_limits

from charlie_briscola.learning import batch, fitting
from charlie_briscola.learning.network import Network, untrained
from charlie_briscola.learning.players import (
    Learner,
    NetworkPlayer,
    Player,
    greedy_player,
    play_out,
    random_player,
)
from charlie_briscola.learning.settings import Training

# The games of one batch, by opponent. `earlier` is one of the networks that were once the best.
OPPONENTS = {"itself": 640, "earlier": 128, "greedy": 128, "random": 128}
BATCH_GAMES = sum(OPPONENTS.values())
TESTED_AGAINST = ("random", "greedy", "previous best")

_EXPLORATION = (0.15, 0.05)
_FIRST_RATE = 3e-3
_EARLIER_KEPT = 4
_TESTS, _TEST_GAMES, _FEWEST_BATCHES_BETWEEN_TESTS = 100, 1000, 4


@dataclass(frozen=True, slots=True)
class Test:
    """The shares won and lost against each of `TESTED_AGAINST`, after training on some games."""

    games: int
    won: tuple[float, float, float]
    lost: tuple[float, float, float]


@dataclass(frozen=True, slots=True)
class Progress:
    """All that a run needs to go on. The last of `earlier` is the best network so far."""

    network: Network
    adam: Any
    earlier: tuple[Network, ...]
    batches: int = 0
    tests: tuple[Test, ...] = ()

    @property
    def games(self) -> int:
        return self.batches * BATCH_GAMES

    @property
    def finished(self) -> bool:
        return self.games >= self.network.training.games


def begin(training: Training) -> Progress:
    network = untrained(training, _random_for(training, 0))
    return Progress(network, fitting.ADAM.init(network.weights), (network,))


def train(progress: Progress) -> Iterator[Progress]:
    """The progress after each further batch. A run that is resumed from any of them ends alike."""
    training = progress.network.training
    total, one_pass = math.ceil(training.games / BATCH_GAMES), fitting.compiled_pass(training)
    between_tests = max(total // _TESTS, _FEWEST_BATCHES_BETWEEN_TESTS)
    # NumPy's idle threads would spin on the cores that JAX needs.
    with threadpool_limits(1, "blas"):
        for number in range(progress.batches + 1, total + 1):
            random, done = _random_for(training, number), (number - 1) / total
            hands = _fresh_hands(progress, float(np.interp(done, (0, 1), _EXPLORATION)), random)
            rate = _FIRST_RATE * (1 - done)
            weights, adam = one_pass(progress.network.weights, progress.adam, rate, hands)
            network = Network(training, jax.device_get(weights))
            progress = replace(progress, network=network, adam=adam, batches=number)
            if number % between_tests == 0 or number == total:
                progress = _tested(progress, random)
            yield progress


def shares(
    network: Network, against: Network | str, games: int, random: np.random.Generator
) -> tuple[float, float]:
    """The shares of games that a network wins and loses, with each deal played from both sides."""
    decks = batch.shuffled_decks(games // 2, random).repeat(2, axis=0)
    players = [_player(each, len(decks), random) for each in (network, against)]
    points = play_out(batch.deal(decks), players, _in_turn(len(decks), 1))[0]
    outcomes = batch.outcomes(points[:, -1, 0])
    return float(np.mean(outcomes == 1)), float(np.mean(outcomes == 0))


def _fresh_hands(progress: Progress, exploration: float, random: np.random.Generator) -> Any:
    """Play a batch, and give the learner's hands with their targets, split into Adam's steps."""
    training, hands = progress.network.training, BATCH_GAMES + OPPONENTS["itself"]
    learner = Learner(progress.network, hands, exploration, random)
    earlier = progress.earlier[random.integers(len(progress.earlier))]
    others = [_player(each, OPPONENTS["earlier"], random) for each in (earlier, "greedy", "random")]
    seats = [_in_turn(games, number) for number, games in enumerate(OPPONENTS.values())]
    games = batch.deal(batch.shuffled_decks(BATCH_GAMES, random))
    # The games are mixed, so that each step learns from every kind of opponent.
    points = play_out(games, [learner, *others], random.permutation(np.concatenate(seats)))[0]
    targets = fitting.targets_of(training, learner, fitting.rewards_of(training, points))
    steps = hands // fitting.HANDS_PER_STEP
    return [
        each.reshape(steps, fitting.HANDS_PER_STEP, *each.shape[1:])
        for each in (learner.shown, learner.tricks, learner.slots, targets)
    ]


def _tested(progress: Progress, random: np.random.Generator) -> Progress:
    network, earlier = progress.network, progress.earlier
    opponents: list[Network | str] = ["random", "greedy", earlier[-1]]
    results = [shares(network, each, _TEST_GAMES, random) for each in opponents]
    test = Test(progress.games, *zip(*results, strict=True))
    if test.won[-1] > test.lost[-1]:
        earlier = (*earlier, network)[-_EARLIER_KEPT:]
    return replace(progress, earlier=earlier, tests=(*progress.tests, test))


def _player(who: Network | str, hands: int, random: np.random.Generator) -> Player:
    if isinstance(who, Network):
        return NetworkPlayer(who, hands)
    return greedy_player if who == "greedy" else random_player(random)


def _in_turn(games: int, opponent: int) -> Any:
    """The seating of games in which player 0 and an opponent take turns to lead first."""
    return np.tile([[0, opponent], [opponent, 0]], (games // 2, 1))


def _random_for(training: Training, batch_number: int) -> np.random.Generator:
    return np.random.default_rng([batch_number, training.seed % 2**64])
