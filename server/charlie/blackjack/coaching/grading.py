"""Judging past decisions against the table's chart and the count, and adding the verdicts up."""

import time
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from charlie.blackjack.coaching.count_plays import count_play
from charlie.blackjack.coaching.mistakes import MistakeTally, cost_of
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

# A decision, and the note of its round's record.
NotedDecision = tuple[Decision, Mapping[str, Any]]


@dataclass(frozen=True, slots=True)
class GradedRound:
    """A past round, with a turn for each verdict. `edge` is the game's EV for a bet of 1."""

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
    """Judge decisions from the front of the queue, for one short slice of time."""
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
        loss = cost_of(played, advised, evs)
        right = loss == 0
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
    """Split the net result into the edge, mistakes, side bets and luck, which is the rest."""
    rounds = [each.shown for each in graded]
    edge = round(sum(each.edge * each.shown.bet * CENTS for each in graded))
    mistakes = -sum(verdict.cost_cents for past in rounds for verdict in past.verdicts)
    side_bets = sum(past.side_bets_cents for past in rounds)
    luck = sum(past.net_cents for past in rounds) - edge - mistakes - side_bets
    return ResultSplit(edge, mistakes, luck, side_bets)


def habits_in(rounds: Sequence[PastRound]) -> list[Habit]:
    """The wrong plays by chart cell, costliest first."""
    tally = MistakeTally[tuple[str, str, Action, Action]]()
    latest_round: dict[tuple[str, str, Action, Action], int] = {}
    for past in rounds:
        for verdict in past.verdicts:
            if not verdict.right:
                kind = verdict.row, verdict.column, verdict.played, verdict.chart
                tally.add(kind, verdict.cost_cents)
                latest_round[kind] = max(past.id, latest_round.get(kind, past.id))
    return [
        Habit(*kind, times, round(cents), round_id=latest_round[kind])
        for kind, (times, cents) in tally.costliest_first()
    ]
