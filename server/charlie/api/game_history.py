"""A player's past rounds of a guest game: listed, summed up, replayed and exported.

A stored record holds every card. So its `cards` are read only by `SeatReplay`, which gives out what
one seat was sent.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from statistics import fmean
from typing import Any, Self

from fastapi import HTTPException
from pydantic_core import to_json

from charlie.api.stored_rounds import WINDOW, StoredRounds, as_chips, csv_header, timestamp
from charlie.core.errors import BadRecord
from charlie.core.events import Event, Seated
from charlie.core.game import Game
from charlie.core.seen_rounds import SeatReplay, SeenRound
from charlie.files.safe_csv import csv_text
from charlie.house.house import House
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError
from charlie.protocol.frames import encode_events
from charlie.protocol.game_history import (
    GameReplay,
    GameRoundsPage,
    GameSummary,
    PastGameRound,
    PastPlayer,
)
from charlie.store.history import StoredRound

log = logging.getLogger(__name__)

_COLUMNS = ("round", "played_at", "table", "opponents", "stack", "plays", "net")
# The parts of a record that everyone at the table knew.
_PUBLIC_KEYS = ("version", "game", "rules", "players", "plays")


class GameHistory:
    """Reads the rounds of one guest game. Only replaying them needs the `game` to be installed."""

    def __init__(self, stored: StoredRounds, name: str, game: type[Game] | None) -> None:
        self.extension = game.history_extension if game else None
        self._stored = stored
        self._name = name
        self._game = game

    @classmethod
    async def open(cls, house: House, name: str, account_id: str) -> Self:
        """Refuses a game that is neither installed nor among the account's rounds."""
        stored = StoredRounds(house.database, house.config.tables, name)
        try:
            game = await asyncio.to_thread(house.registry.game, name)
        except PluginError as error:
            # PostgreSQL cannot even look for a name that holds a null character.
            if name.isprintable() and (await stored.page(account_id, 1))[0]:
                return cls(stored, name, None)
            raise HTTPException(404, str(error)) from None
        return cls(stored, name, game if issubclass(game, Game) else None)

    async def page(
        self, account_id: str, limit: int, before: int | None, within_ms: int | None = None
    ) -> GameRoundsPage:
        rows, following = await self._stored.page(account_id, limit, before, within_ms)
        return GameRoundsPage([self._describe(row) for row in rows], following)

    async def summary(self, account_id: str) -> GameSummary:
        rounds = await self._window(account_id)
        nets = [past.net_cents for past in rounds]
        return GameSummary(
            title=self._game.title if self._game else self._name,
            window=WINDOW,
            rounds=len(rounds),
            wins=sum(net > 0 for net in nets),
            draws=nets.count(0),
            losses=sum(net < 0 for net in nets),
            net_cents=sum(nets),
            figures={
                name: fmean(past.figures[name] for past in rounds if name in past.figures)
                for name in _figure_names(rounds)
            },
            downloads=["jsonl", "csv", *filter(None, [self.extension])],
        )

    async def replay(self, account_id: str, round_id: int) -> GameReplay | None:
        if (row := await self._stored.by_id(account_id, round_id)) is None:
            return None
        past = self._describe(row)
        replay = await asyncio.to_thread(self._play_again, row, past)
        seated = [Seated(p.seat, f"seat-{p.seat}", p.name, p.bot, 0) for p in past.players]
        table = {"game": self._name, "name": past.table, **replay.game.describe()}
        return GameReplay(past, table, _as_sent([*seated, *replay.events]))

    def records(self, account_id: str) -> AsyncIterator[str]:
        """Every round as a line of JSON, oldest first."""
        return self._written(account_id, self._record_line)

    def in_own_format(self, account_id: str) -> AsyncIterator[str]:
        """Every round that still plays, as the game writes it, oldest first."""
        return self._written(account_id, self._own_text)

    async def spreadsheet(self, account_id: str) -> AsyncIterator[str]:
        """Every round as a row of CSV, oldest first, with a column for each recent figure."""
        figures = _figure_names(await self._window(account_id))
        yield csv_header([*_COLUMNS, *figures])
        async for text in self._written(account_id, lambda row: self._csv_row(row, figures)):
            yield text

    async def _written(
        self, account_id: str, write: Callable[[StoredRound], str]
    ) -> AsyncIterator[str]:
        async for rows in self._stored.pages(account_id):
            yield await asyncio.to_thread("".join, map(write, rows))

    async def _window(self, account_id: str) -> list[PastGameRound]:
        rows = await self._stored.window(account_id)
        return await asyncio.to_thread(lambda: [self._describe(row) for row in rows])

    def _describe(self, row: StoredRound) -> PastGameRound:
        record, own = json.loads(row.record), row.positions[0]
        figures = dict(record["expect"])
        figures.pop("finishing_stacks", None)
        nets, noted = figures.pop("net_cents"), record.get("note", {}).get("players")
        players = []
        for position, player in enumerate(record["players"]):
            unnamed = {"name": f"Player {position + 1}", "bot": False}
            who: dict[str, Any] = noted[position] if noted else unnamed
            players.append(
                PastPlayer(player["seat"], who["name"], who["bot"], player["cents"], nets[position])
            )
        return PastGameRound(
            id=row.id,
            played_at=row.played_at,
            table=self._stored.table_name(row),
            seat=players[own].seat,
            net_cents=row.net_cents,
            # JSON stores a figure that is not a finite number as null.
            figures={name: each[own] for name, each in figures.items() if each[own] is not None},
            players=players,
        )

    def _play_again(self, row: StoredRound, past: PastGameRound) -> SeatReplay[Game]:
        """Raises `BadRecord`, in words that are safe to show, if the round no longer plays."""
        if self._game is None:
            raise BadRecord(
                f"round {row.id} cannot be replayed: the game {self._name!r} is no longer installed"
            )
        try:
            return SeatReplay(self._game, json.loads(row.record), past.seat)
        except PLUGIN_FAULTS as error:
            # The cause may name another player's cards, so only its kind is passed on.
            log.warning("a round of %r no longer plays: %s", self._name, type(error).__name__)
            raise BadRecord(
                f"round {row.id} cannot be replayed: {self._game.title} has changed since then"
            ) from None

    def _record_line(self, row: StoredRound) -> str:
        past, record = self._describe(row), json.loads(row.record)
        line = {key: record[key] for key in _PUBLIC_KEYS}
        line["name"] = f"round {past.id}"
        line["expect"] = {"net_cents": [player.net_cents for player in past.players]}
        line["note"] = note = {
            "table": past.table,
            "played_at": timestamp(past.played_at),
            "seat": past.seat,
            "names": [player.name for player in past.players],
        }
        try:
            replay = self._play_again(row, past)
        except BadRecord as error:
            note["problem"] = str(error)
        else:
            if playable := replay.playable_cards():
                line["cards"], line["expect"] = playable
            else:
                note["events"] = _as_sent(replay.events)
        return to_json(line).decode() + "\n"

    def _own_text(self, row: StoredRound) -> str:
        past = self._describe(row)
        try:
            replay = self._play_again(row, past)
        except BadRecord:
            return ""
        names = {player.seat: player.name for player in past.players}
        seen = SeenRound(past.id, past.played_at, past.table, past.seat, names, replay.events)
        return replay.game.write_history(seen)

    def _csv_row(self, row: StoredRound, figures: Sequence[str]) -> str:
        past = self._describe(row)
        cells = (
            past.id,
            timestamp(past.played_at),
            past.table,
            " | ".join(player.name for player in past.players if player.seat != past.seat),
            as_chips(past.players[row.positions[0]].stack_cents),
            json.loads(row.record)["plays"],
            as_chips(past.net_cents),
            *map(past.figures.get, figures),
        )
        return csv_text([cells])


def _figure_names(rounds: Sequence[PastGameRound]) -> list[str]:
    return list(dict.fromkeys(name for past in rounds for name in past.figures))


def _as_sent(events: Sequence[Event]) -> list[dict[str, Any]]:
    sent: list[dict[str, Any]] = json.loads(encode_events(events, first_seq=1))
    return sent
