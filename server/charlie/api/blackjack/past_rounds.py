"""A player's past rounds: replayed from the ledger, graded, summed up and exported."""

import asyncio
import json
from collections import deque
from collections.abc import AsyncIterator, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Annotated

from fastapi import Depends, Request

from charlie.api.blackjack import history_files
from charlie.api.stored_rounds import WINDOW, StoredRounds
from charlie.blackjack.coaching import errors_by_kind, grading
from charlie.blackjack.coaching.grading import GradedRound, NotedDecision, PastMistake
from charlie.blackjack.coaching.periods import Periods
from charlie.blackjack.game.events import (
    BetPlaced,
    Event,
    HandSettled,
    InsuranceSettled,
    Seated,
    SideBetSettled,
)
from charlie.blackjack.protocol.history import (
    BankrollPoint,
    HistorySummary,
    PastBox,
    PastRound,
    PastSideBet,
    RoundReplay,
    RoundsPage,
    Verdict,
)
from charlie.blackjack.simulator.replay import Retelling, retell_record
from charlie.blackjack.solver.cache import solved_game
from charlie.core.money import CENTS
from charlie.house.background import BackgroundThread
from charlie.house.settings import TableConfig
from charlie.protocol.frames import encode_events
from charlie.store import history as stored
from charlie.store import progress
from charlie.store.database import Database
from charlie.store.history import StoredRound

_HABITS_SHOWN = 5


class History:
    """Reads and grades a player's blackjack rounds. `tables` are the configured ones."""

    def __init__(
        self,
        database: Database,
        background: BackgroundThread,
        tables: Iterable[TableConfig] = (),
    ) -> None:
        self._database = database
        self._background = background
        self._stored = StoredRounds(database, tables)

    async def page(
        self, account_id: str, limit: int, before: int | None, within_ms: int | None = None
    ) -> RoundsPage:
        rows, following = await self._stored.page(account_id, limit, before, within_ms)
        return RoundsPage([each.shown for each in await self._grade(account_id, rows)], following)

    async def replay(self, account_id: str, round_id: int) -> RoundReplay | None:
        row = await self._stored.by_id(account_id, round_id)
        if row is None:
            return None
        [graded] = await self._grade(account_id, [row])
        events = _from_empty_table(_retell(row), row.positions)
        encoded = json.loads(encode_events(events, first_seq=1))
        return RoundReplay(graded.shown, graded.rules, row.positions[0], encoded)

    async def summary(self, account_id: str) -> HistorySummary:
        graded = await self._window(account_id)
        rounds = [each.shown for each in graded]
        verdicts = [verdict for past in rounds for verdict in past.verdicts]
        # Once the window is full, earlier marks belong to rounds that have left it.
        since = rounds[-1].played_at if len(rounds) == WINDOW else 0
        marks = await self._database.read(lambda db: progress.marks_since(db, account_id, since))
        trend = errors_by_kind.trend(rounds[::-1], marks)
        return HistorySummary(
            window=WINDOW,
            rounds=len(rounds),
            bet_cents=sum(past.bet for past in rounds) * CENTS,
            net_cents=sum(past.net_cents for past in rounds),
            decisions=len(verdicts),
            right_decisions=sum(verdict.right for verdict in verdicts),
            split=grading.split_result(graded),
            habits=grading.habits_in(rounds)[:_HABITS_SHOWN],
            bankroll=await self._bankroll(account_id, rounds),
            errors=errors_by_kind.in_all(trend),
            trend=trend,
        )

    async def mistakes(self, account_id: str) -> list[PastMistake]:
        """The wrong plays of the recent rounds, newest first.

        Those on insurance are left out, and so are missed index plays, which the chart would pass.
        """
        return [
            PastMistake(turn, verdict.cost_cents / (turn.bet * CENTS))
            for each in await self._window(account_id)
            for turn, verdict in zip(each.turns, each.shown.verdicts, strict=True)
            if not verdict.right and verdict.row != "insurance" and verdict.due is verdict.chart
        ]

    async def records(self, account_id: str) -> AsyncIterator[str]:
        """Every round as a line of JSON, oldest first."""
        async for rows in self._stored.pages(account_id):
            yield "".join(
                history_files.record_line(row, self._stored.table_name(row)) for row in rows
            )

    async def spreadsheet(self, account_id: str) -> AsyncIterator[str]:
        """Every round as a row of CSV, oldest first."""
        yield history_files.CSV_HEADER
        async for rows in self._stored.pages(account_id):
            yield history_files.csv_rows(each.shown for each in await self._grade(account_id, rows))

    async def _window(self, account_id: str) -> list[GradedRound]:
        return await self._grade(account_id, await self._stored.window(account_id))

    async def _bankroll(self, account_id: str, rounds: list[PastRound]) -> list[BankrollPoint]:
        if not rounds:
            return []
        moves = await self._database.read(
            lambda db: stored.movements(db, account_id, rounds[-1].id, rounds[0].id)
        )
        start = BankrollPoint(moves[0].balance_cents - moves[0].amount_cents, fresh_stake=False)
        return [start, *(BankrollPoint(m.balance_cents, m.kind != "round") for m in moves)]

    async def _grade(self, account_id: str, rows: Sequence[StoredRound]) -> list[GradedRound]:
        retold = await asyncio.to_thread(lambda: [_retell(row) for row in rows])
        own = [
            [decision for decision in told.decisions if decision.seat in row.positions]
            for row, told in zip(rows, retold, strict=True)
        ]
        notes = await asyncio.to_thread(lambda: [history_files.note_of(row) for row in rows])
        periods = Periods.model_validate_json(
            await self._database.read(
                lambda db: progress.document(db, account_id, progress.COACH_PERIODS)
            )
        )
        waiting, judged = deque[NotedDecision](), []
        for row, decisions, note in zip(rows, own, notes, strict=True):
            counting = periods.systems_at(row.played_at), periods.coached_at(row.played_at)
            waiting += (NotedDecision(decision, note, *counting) for decision in decisions)
        while waiting:
            judged += await self._background.run(partial(grading.judge_some, waiting))
        verdicts = iter(judged)
        all_rules = {told.round.rules for told in retold}
        edges = await self._background.run(lambda: {r: solved_game(r).edge for r in all_rules})
        return [
            GradedRound(
                self._describe(row, told, list(islice(verdicts, len(decisions)))),
                told.round.rules,
                edges[told.round.rules],
                [decision.turn for decision in decisions],
            )
            for row, told, decisions in zip(rows, retold, own, strict=True)
        ]

    def _describe(self, row: StoredRound, told: Retelling, verdicts: list[Verdict]) -> PastRound:
        stakes = [told.round.stakes[position] for position in row.positions]
        seen = [told.round.as_seen_by(stake) for stake in stakes]
        main_game_cents = sum(
            event.net_cents
            for event in told.events
            if isinstance(event, HandSettled | InsuranceSettled) and event.seat in row.positions
        )
        side_bets = [
            PastSideBet(
                event.name,
                told.round.stakes[event.seat].side_bets[event.name],
                event.line,
                event.net_cents,
            )
            for event in told.events
            if isinstance(event, SideBetSettled) and event.seat in row.positions
        ]
        insurance_net_cents = sum(
            event.net_cents
            for event in told.events
            if isinstance(event, InsuranceSettled) and event.seat in row.positions
        )
        return PastRound(
            id=row.id,
            played_at=row.played_at,
            table=self._stored.table_name(row),
            bet=sum(stake.chips for stake in stakes),
            hands=[list(hand.cards) for box in seen for hand in box.hands],
            dealer=list(seen[0].dealer.cards),
            outcomes=[outcome for box in seen for outcome in box.outcomes],
            net_cents=row.net_cents,
            side_bets_cents=row.net_cents - main_game_cents,
            verdicts=verdicts,
            side_bets=side_bets,
            insurance_net_cents=insurance_net_cents,
            boxes=[PastBox(s.seat, s.chips, len(s.hands), s.net_cents) for s in stakes],
        )


async def _history(request: Request) -> History:
    history: History = request.app.state.history
    return history


TheHistory = Annotated[History, Depends(_history)]


def _retell(row: StoredRound) -> Retelling:
    return retell_record(json.loads(row.record))


def _from_empty_table(told: Retelling, own_seats: Sequence[int]) -> list[Event]:
    opening: list[Event] = []
    for stake in told.round.stakes:
        owner = (stake.shares_with or [stake])[0].seat
        name = "You" if stake.seat in own_seats else f"Player {owner + 1}"
        balance_cents = (stake.bankroll_cents or 0) if stake.seat == own_seats[0] else 0
        box_of = None if owner == stake.seat else owner
        opening.append(Seated(stake.seat, "", name, False, balance_cents, box_of))
        opening.append(BetPlaced(stake.seat, stake.chips, dict(stake.side_bets)))
    return opening + told.events
