"""Advice on the decision at hand."""

import asyncio
from dataclasses import replace
from functools import partial

from charlie.core.session import Offer
from charlie.house.background import BackgroundThread
from charlie.house.tables.connection import Connection
from charlie.house.tables.live_plugins import LiveAgent
from charlie.house.tables.table import Table
from charlie.protocol.messages import Advice


class AdviceRequests:
    """Asks the advisor once a decision, however often the player asks, and never waits for it."""

    def __init__(self, table: Table, background: BackgroundThread) -> None:
        self._table = table
        self._background = background
        self._turn = 0
        # The answers for the current decision, by whether prices were wanted.
        self._answers: dict[bool, asyncio.Task[Advice]] = {}

    def ask(self, offer: Offer, priced: bool, connection: Connection) -> None:
        table, advisor = self._table, self._table.plugins.advisor
        nothing = Advice(table.view.hand_to_play(), offer.turn, None)
        if advisor is None:
            connection.send(nothing)
            return
        if offer.turn != self._turn:
            self._turn, self._answers = offer.turn, {}
        # The advisor and the prices each get a turn of their own, since a plugin may change its.
        new_turn = partial(table.turn_for, offer.seat, advisor.random)
        if False not in self._answers:
            self._answers[False] = asyncio.create_task(_advised(advisor, new_turn(), nothing))
        if priced and True not in self._answers:
            self._answers[True] = asyncio.create_task(
                self._priced(new_turn(), self._answers[False])
            )
        self._answers[priced].add_done_callback(partial(_send, connection))

    async def _priced(self, turn: object, unpriced: asyncio.Task[Advice]) -> Advice:
        advice = await unpriced
        if advice.evs or not advice.action:
            return advice
        prices = await self._background.run(partial(self._table.game.prices, turn))
        return replace(advice, evs=dict(prices) if prices else None)


def _send(connection: Connection, answer: asyncio.Task[Advice]) -> None:
    if not answer.cancelled():
        connection.send(answer.result())


async def _advised(advisor: LiveAgent, turn: object, nothing: Advice) -> Advice:
    advice = await advisor.advise(turn)
    if advice is None:
        return nothing
    evs = dict(advice.evs) if advice.evs else None
    return replace(nothing, action=advice.action, evs=evs, reason=advice.reason)
