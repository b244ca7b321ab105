"""Judging past decisions against the table's chart and the count, and adding the verdicts up."""

import time
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from charlie.blackjack.coaching.count_plays import count_play, exact_cost, indices_for, system_play
from charlie.blackjack.coaching.methods import method_for
from charlie.blackjack.coaching.mistakes import MistakeTally, cost_of
from charlie.blackjack.coaching.prices import prices
from charlie.blackjack.coaching.shoe_notes import as_counted
from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.protocol.coach import CoachSettings
from charlie.blackjack.protocol.history import Habit, PastRound, ResultSplit, Verdict
from charlie.blackjack.simulator.replay import Decision
from charlie.blackjack.solver.cache import solved_game
from charlie.core.money import CENTS

_SLICE_SECONDS = 0.02


class NotedDecision(NamedTuple):
    """A decision, its record's note, the player's own systems, and the one being coached."""

    decision: Decision
    note: Mapping[str, Any]
    systems: Sequence[CoachSettings]
    coached: CoachSettings | None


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
        verdicts.append(_verdict(waiting.popleft()))
    return verdicts


def _verdict(noted: NotedDecision) -> Verdict:
    decision, note, systems, coached = noted
    turn, played = decision.turn, decision.played
    chart = solved_game(turn.rules).chart
    advised = chart.action(turn.hand, turn.upcard, turn.actions)
    row, column = chart.cell(turn.hand, turn.upcard, turn.actions)
    right, loss = played is advised, 0.0
    if not right and (evs := prices(turn.rules, turn.hand, turn.upcard, turn.actions)):
        loss = cost_of(played, advised, evs)
        right = loss == 0
    by_count = by_system = None
    counted = as_counted(turn, note) if coached or not right else None
    if counted and coached:
        method = method_for(coached, turn.rules)
        if indices_for(method.playbook, counted):
            by_system = system_play(method, counted)
            right = played in by_system.accepted
            if not right:
                loss = exact_cost(counted, played, by_system.action) or 0
            elif played is not advised:
                by_count = count_play(counted, played, advised, [coached])
    elif counted:
        by_count = count_play(counted, played, advised, systems)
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
        by_system=by_system,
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
    tally = MistakeTally[tuple[str, str, Action, Action, bool]]()
    latest_round: dict[tuple[str, str, Action, Action, bool], int] = {}
    for past in rounds:
        for verdict in past.verdicts:
            if not verdict.right:
                by_count = verdict.due is not verdict.chart
                kind = verdict.row, verdict.column, verdict.played, verdict.due, by_count
                tally.add(kind, verdict.cost_cents)
                latest_round[kind] = max(past.id, latest_round.get(kind, past.id))
    return [
        Habit(*kind[:4], times, round(cents), round_id=latest_round[kind], by_count=kind[4])
        for kind, (times, cents) in tally.costliest_first()
    ]
