"""Judging past decisions against the table's chart and the count, and adding the verdicts up."""

import time
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from charlie.blackjack.coaching.count_plays import count_play
from charlie.blackjack.coaching.prices import prices
from charlie.blackjack.coaching.shoe_notes import as_counted
from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.protocol.history import Habit, PastRound, ResultSplit, Verdict
from charlie.blackjack.simulator.replay import Decision
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.strategy.chart import Chart
from charlie.core.money import CENTS

_SLICE_SECONDS = 0.02
_EV_TOLERANCE = 1e-9

# A decision, and the note of its round's record.
NotedDecision = tuple[Decision, Mapping[str, Any]]


@dataclass(frozen=True, slots=True)
class GradedRound:
    """`edge` is the game's EV, as a fraction of the bet. `turns` go with the verdicts."""

    shown: PastRound
    rules: Rules
    edge: float
    turns: list[Turn]


@dataclass(frozen=True, slots=True)
class PastMistake:
    """A wrong play. `cost` is a fraction of the bet."""

    turn: Turn
    cost: float


def judge_some(waiting: deque[NotedDecision]) -> list[Verdict]:
    """Take decisions from the front for a moment, and give a verdict for each."""
    # Advice at the tables waits for the same thread, so give it back often.
    until, verdicts = time.monotonic() + _SLICE_SECONDS, list[Verdict]()
    while waiting and (not verdicts or time.monotonic() < until):
        decision, note = waiting.popleft()
        verdicts.append(_verdict(decision, note, solved_game(decision.turn.rules).chart))
    return verdicts


def _verdict(decision: Decision, note: Mapping[str, Any], chart: Chart) -> Verdict:
    turn, played = decision.turn, decision.played
    advised = chart.action(turn.hand, turn.upcard, turn.actions)
    row, column = chart.cell(turn.hand, turn.upcard, turn.actions)
    right, loss = played is advised, 0.0
    if not right and (evs := prices(turn.rules, turn.hand, turn.upcard, turn.actions)):
        loss = max(evs[advised] - evs[played], 0.0)
        right = loss <= _EV_TOLERANCE
    by_count = None
    if not right and (counted := as_counted(turn, note)):
        by_count = count_play(counted, played, advised)
        right = by_count is not None
    return Verdict(
        turn=decision.number,
        cards=list(turn.hand.cards),
        upcard=turn.upcard,
        row="insurance" if Action.INSURE in turn.actions else row,
        column=column,
        played=played,
        chart=advised,
        right=right,
        cost_cents=0 if right else round(loss * turn.bet * CENTS),
        count_play=by_count,
    )


def split_result(graded: Sequence[GradedRound]) -> ResultSplit:
    """Luck is what the other parts leave unexplained."""
    rounds = [each.shown for each in graded]
    edge = round(sum(each.edge * each.shown.bet * CENTS for each in graded))
    mistakes = -sum(verdict.cost_cents for past in rounds for verdict in past.verdicts)
    side_bets = sum(past.side_bets_cents for past in rounds)
    luck = sum(past.net_cents for past in rounds) - edge - mistakes - side_bets
    return ResultSplit(edge, mistakes, luck, side_bets)


def habits_in(rounds: Sequence[PastRound]) -> list[Habit]:
    """The wrong plays by chart cell, costliest first."""
    slips = defaultdict[tuple[str, str, Action, Action], list[tuple[int, int]]](list)
    for past in rounds:
        for verdict in past.verdicts:
            if not verdict.right:
                key = verdict.row, verdict.column, verdict.played, verdict.chart
                slips[key].append((past.id, verdict.cost_cents))
    habits = [
        Habit(*key, len(each), sum(cost for _, cost in each), round_id=max(each)[0])
        for key, each in slips.items()
    ]
    return sorted(habits, key=lambda habit: (-habit.cost_cents, -habit.times))
