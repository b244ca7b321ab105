"""A lone player with the usual features gathers its decisions at many compiled tables at once."""

from typing import NamedTuple

import numpy as np

from charlie.blackjack.game.actions import INSURANCE_ACTIONS
from charlie.blackjack.game.cards import Card
from charlie.blackjack.kernel.batch import Batch
from charlie.blackjack.kernel.decisions import ANSWERS, DECLINE, INSURE, INSURING, PLAYING
from charlie.blackjack.kernel.game import SPLIT, Array
from charlie.blackjack.kernel.shoe import random_state
from charlie.blackjack.learning.regressor.features import EXPLORED_PLAY_ODDS, first_turn
from charlie.blackjack.learning.regressor.learner import Learner
from charlie.blackjack.learning.regressor.memory import FOLDS, Row
from charlie.blackjack.solver.hands import RANK_LETTERS

_TABLES = 8192
_NEVER = -1


class _Plays(NamedTuple):
    """Plays made at `tables`. Each is credited with the hands from `first` to before `end`."""

    tables: Array
    rows: Array
    first: Array
    end: Array
    stored: Array


class Gatherer:
    """Plays a player's rounds on the kernel, and stores its decisions with their results."""

    def __init__(self, player: Learner, stream: str) -> None:
        self._player = player
        self._batch = batch = Batch(player.rules, _TABLES, stream)
        self._random = np.random.default_rng(random_state(f"{stream}/plays"))
        # A last state stands for the offer of insurance.
        states = [(state.hand, state.offers) for state in batch.compiled.states]
        states.append((states[-1][0], (INSURANCE_ACTIONS,) * 10))
        # These are by upcard and state.
        self._offered = np.array(
            [[[a in offers[up] for a in ANSWERS] for _, offers in states] for up in range(10)]
        )
        self._offered_first = np.argsort(~self._offered, axis=2, kind="stable")
        self._choices = self._offered.sum(axis=2)
        self._row_of = np.zeros(self._offered.shape, np.int64)
        numbers: dict[Row, int] = {}
        for upcard, letter in enumerate(RANK_LETTERS):
            for state, (hand, offers) in enumerate(states):
                offered = offers[upcard]
                turn = first_turn(player.rules, hand, Card(letter), offered)
                for action in offered:
                    number = numbers.setdefault(player.row(turn, action), len(numbers))
                    self._row_of[upcard, state, ANSWERS.index(action)] = number
        self._rows = list(numbers)

    def play(self, rounds: int) -> None:
        player, best = self._player, None
        if player.fitted:
            values = player.values(np.array(self._rows))[self._row_of]
            best = np.where(self._offered, values, -np.inf).argmax(axis=2)
        sums = np.zeros((3, len(self._rows) * FOLDS))
        for start in range(0, rounds, _TABLES):
            tables, rows, labels = self._round(min(_TABLES, rounds - start), best)
            cells = rows * FOLDS + tables % FOLDS
            for power, weights in enumerate((None, labels, labels * labels)):
                sums[power] += np.bincount(cells, weights, sums.shape[1])
        fresh = player.decisions.fresh
        for row, new in zip(self._rows, sums.T.reshape(-1, FOLDS, 3), strict=True):
            if new.any():
                fresh.of(row)[:] += new
        fresh.rounds += rounds
        player.rounds += rounds

    def _round(self, count: int, best: Array | None) -> tuple[Array, Array, Array]:
        """One round at the first `count` tables: each stored decision's table, row and label."""
        batch, random, exploration = self._batch, self._random, self._player.exploration
        actions = np.zeros(_TABLES, np.int64)
        batch.step(actions, np.arange(_TABLES) < count)
        insured = np.flatnonzero(batch.phase == INSURING)
        answers = random.integers(INSURE, DECLINE + 1, len(insured))
        if best is not None:
            answers[random.random(len(insured)) >= exploration] = best[0, -1]
        actions[insured] = answers
        batch.step(actions, batch.phase == INSURING)

        odds = exploration * np.cumsum(EXPLORED_PLAY_ODDS)
        explored = np.searchsorted(odds, random.random(_TABLES), side="right")
        explored[(explored == len(odds)) | (best is None)] = _NEVER
        made: list[_Plays] = []
        splits: list[tuple[Array, Array, Array]] = []
        while len(tables := np.flatnonzero(playing := batch.phase == PLAYING)):
            upcards, states, first = batch.upcard[tables], batch.state[tables], batch.ended[tables]
            picks = (random.random(len(tables)) * self._choices[upcards, states]).astype(np.int64)
            chosen = self._offered_first[upcards, states, picks]
            if best is not None:
                chosen = np.where(explored[tables] == len(made), chosen, best[upcards, states])
            end = first + 1
            if len(places := np.flatnonzero(chosen == SPLIT)):
                splits.append((tables[places], places, end))
                _widen(splits, tables[places], first[places])
            rows = self._row_of[upcards, states, chosen]
            made.append(_Plays(tables, rows, first, end, explored[tables] <= len(made)))
            actions[tables] = chosen
            batch.step(actions, playing)

        found = [(insured, self._row_of[0, -1, answers], batch.insurance_won[insured])]
        before = np.zeros((_TABLES, batch.hand_won.shape[1] + 1))
        for hand, won in enumerate(batch.hand_won.T):
            before[:, hand + 1] = before[:, hand] + won
        for tables, rows, first, end, stored in made:
            labels = before[tables, end] - before[tables, first]
            found.append((tables[stored], rows[stored], labels[stored]))
        tables, rows, labels = map(np.concatenate, zip(*found, strict=True))
        return tables, rows, labels


def _widen(splits: list[tuple[Array, Array, Array]], tables: Array, hands: Array) -> None:
    """`hands` are being split at `tables`: each split that they came of gains a hand."""
    splitting = np.full(_TABLES, np.iinfo(np.int64).max)
    splitting[tables] = hands
    for split_tables, places, end in splits:
        end[places] += splitting[split_tables] < end[places]
