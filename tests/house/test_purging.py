"""What has gone unused for its whole life leaves the database, and nothing else does."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import select, update

from charlie.blackjack.protocol.bodies import NewTable
from charlie.house.config import parse_config
from charlie.house.errors import Refused
from charlie.house.house import House
from charlie.plugin.registry import Registry
from charlie.store import accounts, schema
from charlie.store.database import Database
from tests.support.client import Client, bearer, new_guest
from tests.support.crashing import wait_until
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.tables import table


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    if request.param == "sqlite":
        with closing(Database(str(tmp_path / "charlie.db"))) as opened:
            yield opened
    else:
        with Postgres() as postgres, closing(Database(postgres.new_database())) as opened:
            yield opened


def age(database, days):
    with database.writing.begin() as connection:
        for rows in (schema.sessions, schema.private_tables):
            earlier = rows.c.created_at - days * schema.DAY_MS * 1.0
            connection.execute(update(rows).values(created_at=earlier))


def stored(database, column):
    with database.engine.connect() as connection:
        return set(connection.scalars(select(column)))


def test_only_what_has_lapsed_is_purged(database, tmp_path):
    async def purge_after(house, days):
        age(database, days)
        await house.sign_in.sessions.purge()
        await house.tables.private.purge()

    async def scenario(house):
        await house.open()
        guest, guest_token = await house.sign_in.admit_guest("Guest", "")
        member, _ = await house.sign_in.register("Member", "long enough", None, "")
        await database.write(lambda db: [accounts.open_session(db, member.id) for _ in range(600)])
        dealers = [
            await house.tables.open_private(guest.id, NewTable().request()) for _ in range(3)
        ]
        busy, revisited, abandoned = (dealer.table.config.id for dealer in dealers)

        async def close_all_but_the_busy_one():
            for _ in range(2):
                await house.tables.dealer(busy)
                await house.tables.close_unused()

        await close_all_but_the_busy_one()
        await purge_after(house, 29)
        assert len(stored(database, schema.sessions.c.token_hash)) == 602
        await purge_after(house, 335)
        assert stored(database, schema.sessions.c.token_hash) == {accounts.digest_of(guest_token)}
        assert stored(database, schema.private_tables.c.id) == {busy, revisited, abandoned}
        await house.tables.dealer(revisited)
        await close_all_but_the_busy_one()
        await purge_after(house, 2)
        assert stored(database, schema.sessions.c.token_hash) == set()
        assert stored(database, schema.leases.c.table_id) == {"main", busy, revisited}
        with pytest.raises(Refused, match="there is no table"):
            await house.tables.dealer(abandoned)
        await purge_after(house, 400)
        assert stored(database, schema.private_tables.c.id) == {busy}
        await house.close()

    config = parse_config(table("main"), tmp_path)
    asyncio.run(scenario(House(config, Registry.discover(), database)))


def test_a_house_purges_as_it_opens_and_a_deleted_tables_rounds_stay(tmp_path):
    config = "[house]\nprivate_table_days = 1\n" + table("main")
    with Server(tmp_path, config) as server, closing(Database(server.database)) as database:
        session = new_guest(server)
        made = server.http.post("/tables", json={"pace": 0}, headers=bearer(session)).json()
        player = Client(server, made["id"], session)
        player.sit()
        player.bet()
        while (heard := player.until("turn", "round_ended"))["type"] == "turn":
            player.answer(heard, "stand" if "stand" in heard["actions"] else "decline")
        age(database, 2)
        server.restart()
        wait_until(lambda: not stored(database, schema.private_tables.c.id), "the table is deleted")
        assert stored(database, schema.seats.c.table_id) == set()
        record = server.http.get("/me/rounds.jsonl", headers=bearer(session)).json()
        assert record["note"]["table"] == "Private table"
