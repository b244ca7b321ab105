"""Accounts, pauses, a frozen house and likely mistakes, against a real house."""

import asyncio
import json
import signal
import sys
from contextlib import suppress
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

import charlie
import charlie_client as sdk
from charlie.cli.main import app
from charlie_client import bot_seat, link
from tests.client.test_remote import until, visit
from tests.support.crashing import full_disk
from tests.support.server import Server
from tests.support.tables import table

WINS = "T 9 T 8"
PASSWORD = "correct horse"
WHIMSICAL = """
import charlie

class Whimsical(charlie.Bot):
    def bet(self, betting):
        return betting.random.randint(5, 100)

    def play(self, turn):
        return "stand"
"""


class Stander(charlie.Bot):
    def play(self, turn):
        return charlie.Action.STAND


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = "".join(table(name, WINS) for name in ("wins", "frozen", "paused"))
    config += table("brisk", WINS, turn_seconds=1.5)
    with Server(tmp_path_factory.mktemp("house"), config) as server:
        yield server


def test_a_guest_registers_and_finds_its_bankroll_from_another_client(server):
    async def main():
        async with sdk.Client(server.url) as first, sdk.Client(server.url) as second:
            guest = await first.guest()
            await sdk.run_bot(Stander(), first, "wins", 1)
            registered = await first.register("Ada", PASSWORD)
            assert (registered.player_id, registered.registered) == (guest.player_id, True)
            refused = {"name_taken": second.register, "bad_login": second.login}
            for code, attempt in refused.items():
                with pytest.raises(sdk.Refused) as refusal:
                    await attempt("Ada", "another password")
                assert (refusal.value.code, second.token) == (code, None)
            await second.login("Ada", PASSWORD)
            return await second.me()

    player = asyncio.run(main())
    assert (player.name, player.balance_cents) == ("Ada", 100_500)


def test_human_pauses_fit_the_clock_and_change_no_decision(server, tmp_path, monkeypatch):
    async def sleep(seconds):
        pauses.append(seconds)

    def play(*options):
        command = ["bot", str(file), "--url", server.url, "--table", "brisk", "--seed", "1"]
        done = CliRunner().invoke(app, [*command, "--rounds", "3e0", "--json", *options])
        return json.loads(done.stdout)

    pauses = []
    (file := tmp_path / "whimsical.py").write_text(WHIMSICAL)
    monkeypatch.setattr(bot_seat, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    hasty = play()
    assert (hasty["rounds"], pauses) == (3, [])
    assert play("--human") == hasty
    before_bets, before_plays = pauses[::2], pauses[1::2]
    assert len({pause for pause in before_bets if 0.6 <= pause <= 2.4}) == 3
    assert before_plays == [0.5] * 3


def test_a_frozen_house_is_noticed_and_the_turn_resumes(server, monkeypatch):
    async def scene(client, connection):
        await until(connection, sdk.YourBet)
        await connection.bet(10)
        await until(connection, sdk.YourTurn)
        server.process.send_signal(signal.SIGSTOP)
        try:
            await until(connection, sdk.Disconnected)
        finally:
            monkeypatch.undo()
            server.process.send_signal(signal.SIGCONT)
        await until(connection, sdk.YourTurn)
        assert await connection.play("stand")
        assert (await until(connection, sdk.events.HandSettled)).net_cents == 1000

    monkeypatch.setattr(link, "_PING_SECONDS", 1)
    visit(server, "frozen", scene)


def test_the_terminal_says_that_the_table_is_paused_and_then_plays_on(server):
    async def main():
        async def type_and_read(typed, until):
            terminal.stdin.write(typed.encode())
            while until not in (line := (await terminal.stdout.readline()).decode()):
                assert line, f"it ended without saying {until!r}"
            return line

        command = ["-m", "charlie", "play", "--url", server.url, "--table", "paused"]
        terminal = await asyncio.create_subprocess_exec(
            sys.executable, *command, stdin=-1, stdout=-1
        )
        try:
            await type_and_read("10\n", "Dealer")
            with full_disk(server):
                assert "cannot save this round" in await type_and_read("s\n", "The table is paused")
            await type_and_read("", "The table resumes.")
            assert "1,010 chips" in await type_and_read("q\n", "You leave")
        finally:
            with suppress(ProcessLookupError):
                terminal.kill()
            await terminal.wait()

    asyncio.run(asyncio.wait_for(main(), 60))


def test_likely_mistakes_are_named(server):
    class Awaited(Stander):
        async def insure(self, turn):
            return False

    async def main():
        async with asyncio.timeout(30), sdk.Client(f"{server.url}/api/v1/") as client:
            assert (await client.tables())[0].id == "wins"
            mistakes = {
                "call `guest`": sdk.run_bot(Stander(), client, "wins"),
                "a bot's instance": sdk.run_bot(Stander, client, "wins"),
                "`insure` is async": sdk.run_bot(Awaited(), client, "wins"),
                "open the table first": client.table("wins").sit(),
                "async with client.table": anext(client.table("wins")),
            }
            for cause, mistake in mistakes.items():
                with pytest.raises(charlie.CharlieError, match=cause):
                    await mistake
        async with sdk.Client(f"{server.url}/tables/wins") as client:
            with pytest.raises(sdk.Unreachable, match="check the URL's path") as lost:
                await client.guest()
            assert lost.value.code == "unreachable"

    asyncio.run(main())
