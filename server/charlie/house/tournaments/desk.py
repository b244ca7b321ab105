"""The tournament desk, which answers organisers, entrants and onlookers."""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from charlie.house.background import BackgroundThread
from charlie.house.errors import Refused
from charlie.house.settings import Config
from charlie.house.tables.table_plugins import TablePlugins
from charlie.house.tournaments import organising
from charlie.house.tournaments.entrant_tables import EntrantTables
from charlie.house.tournaments.grading import Grader
from charlie.house.tournaments.standings import is_played_out, race_rounds, standings
from charlie.house.tournaments.terms import Terms
from charlie.plugin.registry import Registry
from charlie.protocol.bodies import NewTournament
from charlie.protocol.tournaments import Entry, TournamentStatus, TournamentSummary
from charlie.store import entrant_rounds, tournaments
from charlie.store.database import Database
from charlie.store.schema import DAY_MS, now
from charlie.store.tournaments import Entrant, State, Tournament

_MOST_LISTED = 50


class TournamentDesk:
    """No timer runs a tournament: whoever next looks at it finds that it is over, and ends it."""

    def __init__(
        self, config: Config, registry: Registry, database: Database, background: BackgroundThread
    ) -> None:
        self.tables = EntrantTables(registry, database)
        self._config = config
        self._registry = registry
        self._database = database
        self._grader = Grader(database, background)
        self._opened_at = now()

    def close(self) -> None:
        self._grader.close()

    async def create(self, organiser_id: str, terms: Terms, seed: int | None) -> str:
        """A new tournament's id. Raises unless its entrants' tables can be set up."""
        table, limits = terms.table("new", "new", bot=True), self._config.limits
        await asyncio.to_thread(
            lambda: TablePlugins(table, self._registry, limits, strict=True).close()
        )
        secret = secrets.token_hex(16) if seed is None else str(seed)
        most = limits.tournaments_per_player
        return await self._database.write(
            lambda db: organising.create(db, organiser_id, terms, secret, most)
        )

    async def enter(self, tournament_id: str, account_id: str, name: str, bot: bool) -> None:
        _, terms, _ = await self._look_at(tournament_id)
        entry = (account_id, name, bot, terms.chips_cents, self._config.limits.entrants)
        await self._database.write(lambda db: organising.enter(db, tournament_id, *entry))

    async def change_state(self, tournament_id: str, account_id: str, state: State) -> None:
        await self._change(lambda db: organising.change_state(db, tournament_id, account_id, state))

    async def remove(self, tournament_id: str, account_id: str, number: int) -> None:
        await self._change(lambda db: organising.remove(db, tournament_id, account_id, number))

    async def status(
        self, tournament_id: str, account_id: str | None, origin: str, *, race: bool = False
    ) -> TournamentStatus:
        """The tournament as an account, or with `None` an onlooker, sees it from `origin`."""
        tournament, terms, everyone = await self._look_at(tournament_id)
        asked, finished = terms.asked, tournament.state == "finished"
        present = [each for each in everyone if not each.removed]
        ungraded = [each for each in present if not each.graded]
        if finished:
            self._grader.start(tournament_id, terms.game, ungraded)
        races = None
        if race:
            ids, numbers = [each.table_id for each in present], list(race_rounds(asked.rounds))
            races = await self._database.read(
                lambda db: entrant_rounds.chips_after(db, ids, numbers)
            )
        own = next((each for each in everyone if each.account_id == account_id), None)
        return TournamentStatus(
            *_summary_fields(tournament, asked, account_id),
            join_url=f"{origin}/tournaments/{tournament_id}",
            watch_url=f"{origin}/tournaments/{tournament_id}/watch",
            chips=asked.chips,
            min_bet=terms.game.limits.min_bet,
            max_bet=terms.game.limits.max_bet,
            bots=asked.bots,
            separate_shoes=asked.separate_shoes,
            table=terms.game.describe(),
            finished=finished,
            graded=finished and not ungraded,
            entry=Entry(own.number, own.name, own.table_id, own.removed) if own else None,
            standings=standings(present, terms, finished, races),
        )

    async def of_account(self, account_id: str) -> list[TournamentSummary]:
        own = await self._database.read(
            lambda db: tournaments.of_account(db, account_id, _MOST_LISTED)
        )
        return [
            TournamentSummary(
                *_summary_fields(each, NewTournament.model_validate_json(each.terms), account_id)
            )
            for each in own
        ]

    async def records_of(self, tournament_id: str, number: int) -> list[str]:
        """An entrant's round records, once the cards are no longer secret."""

        def read(connection: Connection) -> list[str]:
            if organising.find(connection, tournament_id).state != "finished":
                raise Refused("wrong_state", "the cards stay secret until the tournament is over")
            entrant = organising.entrant_numbered(connection, tournament_id, number)
            return entrant_rounds.records(connection, entrant.table_id, range(entrant.rounds + 1))

        return await self._database.read(read)

    async def purge(self) -> None:
        """Delete the tournaments that have been idle for as long as a private table is kept."""
        since = now() - round(self._config.house.private_table_days * DAY_MS)
        while await self._database.write(partial(tournaments.delete_one_unchanged, since=since)):
            pass

    async def _look_at(self, tournament_id: str) -> tuple[Tournament, Terms, list[Entrant]]:
        """A tournament and all who joined it, after ending it if that is due."""

        def read(connection: Connection, lock: bool = False) -> tuple[Tournament, list[Entrant]]:
            found = organising.find(connection, tournament_id, lock=lock)
            return found, tournaments.entrants_of(connection, tournament_id)

        def end_if_due(connection: Connection) -> None:
            # Someone may have entered or played since the first look.
            if self._is_due_to_end(terms, *read(connection, lock=True)):
                tournaments.set_state(connection, tournament_id, "finished")

        tournament, everyone = await self._database.read(read)
        terms = Terms.of(tournament, self._registry)
        if self._is_due_to_end(terms, tournament, everyone):
            await self._change(end_if_due)
            tournament, everyone = await self._database.read(read)
        return tournament, terms, everyone

    def _is_due_to_end(self, terms: Terms, tournament: Tournament, everyone: list[Entrant]) -> bool:
        # Nobody is gone for having waited out a pause or a restart.
        since = max(tournament.changed_at, self._opened_at)
        patience_ms = self._config.house.away_seconds * 1000
        present = [each for each in everyone if not each.removed]
        return tournament.state == "running" and is_played_out(
            present, terms, since, patience_ms, now()
        )

    async def _change(self, change: Callable[[Connection], None]) -> None:
        await self._database.write(change)
        await self.tables.refresh()


def _summary_fields(
    tournament: Tournament, asked: NewTournament, account_id: str | None
) -> tuple[str, str, str, int, State, bool]:
    organiser = tournament.organiser_id == account_id
    return tournament.id, asked.name, asked.game, asked.rounds, tournament.state, organiser
