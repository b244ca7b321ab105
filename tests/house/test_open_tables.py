"""Tables that come and go, and clients that fall behind."""

import asyncio
from contextlib import closing

import pytest

from charlie.blackjack.protocol.bodies import NewTable
from charlie.house.config import parse_config
from charlie.house.house import House
from charlie.house.tables.connection import Connection
from charlie.house.tables.sender import Sender
from charlie.plugin.registry import Registry
from charlie.store.database import Database
from tests.support.tables import table


def test_an_unused_private_table_is_put_away_and_its_link_still_works(tmp_path):
    async def scenario(house):
        await house.open()
        owner, _ = await house.sign_in.admit_guest("Owner", "")
        dealer = await house.tables.open_private(owner.id, NewTable(preset="vegas").request())
        await house.tables.close_unused()
        assert await house.tables.dealer(dealer.table.config.id) is dealer
        await house.tables.close_unused()
        await house.tables.close_unused()
        again = await house.tables.dealer(dealer.table.config.id)
        assert again is not dealer
        assert again.table.listing() == dealer.table.listing()
        assert [info["id"] for info in await house.tables.lobby()] == ["main"]
        await house.close()

    with closing(Database(str(tmp_path / "x.db"))) as database:
        config = parse_config(table("main"), tmp_path)
        asyncio.run(scenario(House(config, Registry.discover(), database)))


def test_a_stuck_client_is_dropped_once_and_holds_up_nobody():
    async def scenario():
        sender, drops, heard = Sender(), [], asyncio.Queue()
        stuck = Connection(10, lambda: drops.append(True), lambda _: asyncio.Future(), sender)
        healthy = Connection(10, pytest.fail, heard.put, sender)
        for number in range(4):
            assert len(drops) == (number == 3)
            stuck.send_frame(f"[{number}000]")
            healthy.send_frame(f"[{number}000]")
            assert await heard.get() == f"[{number}000]"
        assert drops == [True]

    asyncio.run(scenario())
