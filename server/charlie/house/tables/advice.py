"""Advice on the decision at hand."""

import asyncio
from dataclasses import replace
from functools import partial

from charlie.blackjack.game.events import TurnOffered
from charlie.blackjack.game.turn import Turn
from charlie.house.background import BackgroundThread, prices
from charlie.house.tables.connection import Connection
from charlie.house.tables.live_plugins import LiveAdvisor
from charlie.house.tables.table import Table
from charlie.protocol.messages import AdviceGiven


class AdviceRequests:
    """Asks the advisor once a decision, however often the player asks, and never waits for it."""

    def __init__(self, table: Table, background: BackgroundThread) -> None:
        self._table = table
        self._background = background
        self._turn = 0
        # By whether prices were wanted.
        self._answers: dict[bool, asyncio.Task[AdviceGiven]] = {}

    def ask(self, offer: TurnOffered, priced: bool, connection: Connection) -> None:
        table, advisor = self._table, self._table.plugins.advisor
        nothing = AdviceGiven(offer.hand_id, offer.turn, None)
        if advisor is None:
            connection.send(nothing)
            return
        if offer.turn != self._turn:
            self._turn, self._answers = offer.turn, {}
        if priced not in self._answers:
            turn = table.view.turn_for(table.config.rules, advisor.random)
            if not self._answers:
                self._answers[False] = asyncio.create_task(
                    _advised(advisor, replace(turn), nothing)
                )
            if priced:
                self._answers[True] = asyncio.create_task(self._priced(turn, self._answers[False]))
        self._answers[priced].add_done_callback(partial(_send, connection))

    async def _priced(self, turn: Turn, unpriced: asyncio.Task[AdviceGiven]) -> AdviceGiven:
        advice = await unpriced
        if advice.evs or not advice.action:
            return advice
        work = partial(prices, turn.rules, turn.hand, turn.upcard, turn.actions)
        return replace(advice, evs=await self._background.run(work))


def _send(connection: Connection, answer: asyncio.Task[AdviceGiven]) -> None:
    if not answer.cancelled():
        connection.send(answer.result())


async def _advised(advisor: LiveAdvisor, turn: Turn, nothing: AdviceGiven) -> AdviceGiven:
    advice = await advisor.advise(turn)
    if advice is None:
        return nothing
    evs = dict(advice.evs) if advice.evs else None
    return replace(nothing, action=advice.action, evs=evs, reason=advice.reason)
