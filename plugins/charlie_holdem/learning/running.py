"""Playing many hands at one table, at which learners gather samples and are fitted."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from charlie.games import CENTS, Move, Table
from charlie.toolkit import brief
from charlie_holdem.learning.checks import BadLearner, whole
from charlie_holdem.learning.learner import USUAL_BANKROLL, Learner
from charlie_holdem.learning.memory import Floats
from charlie_holdem.turn import Bot, Turn

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_HANDS = 100_000_000


def run(
    players: Sequence[object],
    hands: int,
    *,
    first_fit: int = 1000,
    fit_every: int = 1000,
    cash_out_every: int = 10,
    narrate: bool | Callable[[str], object] = False,
    rules: Mapping[str, Any] | None = None,
    seed: int | None = None,
) -> "DataFrame":
    """Play hands, and give every bankroll in chips: a column a player, and a row a hand from 0.

    A player is a `Learner`, or any bot or its name. Learners in training are fitted after hand
    `first_fit`, and then every `fit_every`. Every `cash_out_every` hands, all cash out and buy in.
    """
    from pandas import DataFrame, RangeIndex

    hands = whole("hands", hands, 1, MOST_HANDS)
    first_fit = whole("first_fit", first_fit, 1, MOST_HANDS)
    fit_every = whole("fit_every", fit_every, 1, MOST_HANDS)
    cash_out_every = whole("cash_out_every", cash_out_every, 1, MOST_HANDS)
    table = LearningTable(players, rules, seed)
    say = narrate if callable(narrate) else print if narrate else None
    history = np.empty((hands + 1, len(players)))
    history[0] = table.bankrolls_cents
    for hand in range(1, hands + 1):
        table.play_hand()
        history[hand] = table.bankrolls_cents
        if say:
            say(f"Hand {hand:,}\n{table.story()}")
        if hand % cash_out_every == 0:
            table.cash_out()
        if hand >= first_fit and (hand - first_fit) % fit_every == 0:
            table.fit()
    return DataFrame(history / CENTS, RangeIndex(hands + 1, name="hand"), table.names)


class LearningTable:
    """A table with bankrolls, which include the stacks. A bankroll may go below zero.

    A player buys in for the table's full stake: after cashing out, and when all is lost.
    """

    def __init__(
        self, players: Sequence[object], rules: Mapping[str, Any] | None, seed: int | None
    ) -> None:
        if isinstance(players, str) or not isinstance(players, Sequence):
            raise BadLearner(f"players is a list with one for each seat, not {brief(players)}")
        self._pupils = {n: _Pupil(p) for n, p in enumerate(players) if isinstance(p, Learner)}
        learners = [pupil.learner for pupil in self._pupils.values()]
        if len({id(each.regressor) for each in learners}) < len(learners):
            raise BadLearner("each seat needs a learner of its own, with a regressor of its own")
        if any(player is None for player in players):
            raise BadLearner("a player is a learner, a bot or a bot's name, not None")
        bots = [self._pupils.get(seat, player) for seat, player in enumerate(players)]
        self._table = Table("holdem", bots, rules, seed=seed)
        self.bankrolls_cents = [USUAL_BANKROLL * CENTS] * len(players)
        for seat, pupil in self._pupils.items():
            pupil.learner.prepare(self._table.settings)
            self._table.names[seat] = pupil.learner.name
            self.bankrolls_cents[seat] = round(pupil.learner.bankroll * CENTS)
        self.names = self._table.names = _told_apart(self._table.names)
        self.story = self._table.story
        self.cash_out()

    def cash_out(self) -> None:
        self.stacks_cents = [0] * len(self.names)

    def play_hand(self) -> None:
        stake_cents = self._table.settings.stake * CENTS
        stacks = [cents if cents >= CENTS else stake_cents for cents in self.stacks_cents]
        self._table.deal(stacks)
        nets = self._table.result.net_cents
        self.stacks_cents = [cents + nets[seat] for seat, cents in enumerate(stacks)]
        for seat, pupil in self._pupils.items():
            pupil.end_hand(self.bankrolls_cents[seat] - stacks[seat], self.stacks_cents[seat])
        for seat, cents in nets.items():
            self.bankrolls_cents[seat] += cents

    def fit(self) -> None:
        for pupil in self._pupils.values():
            if pupil.learner.is_training and len(pupil.learner._memory):
                pupil.learner.fit()


class _Pupil(Bot):
    """A learner in its seat, with the actions that wait for the hand's end to be labelled."""

    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self._unlabelled: list[tuple[Floats, int]] = []

    def play(self, turn: Turn) -> Move:
        if not self.learner.is_training:
            return self.learner.play(turn)
        move, row = self.learner._choose(turn, self.learner.exploration)
        self._unlabelled.append((row, turn.stack_cents))
        return move

    def end_hand(self, off_table_cents: int, stack_cents: int) -> None:
        after = off_table_cents + stack_cents
        for row, stack_then in self._unlabelled:
            self.learner._remember(row, off_table_cents + stack_then, after)
        self._unlabelled.clear()
        self.learner.bankroll = after / CENTS


def _told_apart(names: Sequence[str]) -> list[str]:
    counts = Counter(names)
    return [name if counts[name] == 1 else f"{name} ({n})" for n, name in enumerate(names, 1)]
