"""A house and a remote bot under `--reload`."""

import asyncio
from subprocess import Popen
from unittest.mock import patch

import charlie_client as sdk
from tests.support.server import Server


class ReloadingServer(Server):
    def start(self):
        def with_reload(command, **options):
            return Popen([*command, "--reload"], **options)

        with patch("subprocess.Popen", with_reload):
            super().start()


def play_remotely(house, table_id, bot, rounds, on_round):
    async def play():
        async with sdk.Client(house.url) as client:
            await client.guest()
            return await sdk.run_bot(bot, client, table_id, rounds, on_round=on_round)

    return asyncio.run(play())
