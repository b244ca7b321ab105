"""A house and a remote bot under `--reload`."""

import asyncio

import charlie_client as sdk
from tests.support.server import Server


class ReloadingServer(Server):
    options = ("--reload",)


def play_remotely(house, table_id, bot, rounds, on_round):
    async def play():
        async with sdk.Client(house.url) as client:
            await client.guest()
            return await sdk.run_bot(bot, client, table_id, rounds, on_round=on_round)

    return asyncio.run(play())
