"""The client, `charlie bot` and `charlie play`, against a real house."""

import asyncio
import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import charlie
import charlie_client as sdk
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.protocol.frames import decode_frame
from tests.support.client import Client as WireClient
from tests.support.server import Server
from tests.support.tables import table

PAGE = (Path(__file__).parents[2] / "docs/remote-bots.md").read_text("utf-8")
ELEVEN = "5 9 6 8 T"
# Heads up, this opens with a pair against an ace at a count worth insuring.
CARDS = "4 A 4 5 3 2 4 6 5 4 3 2 5 A 6 4 2 3 9 7 T 5 4 A 3 K 6 2 9 9 7 T 4"
ROUNDS = 12
DIARIST = """
from charlie import Action, Bot

class Diarist(Bot):
    def __init__(self, diary):
        self.diary, self.count = diary, 0

    def observe(self, event):
        if event.type == "shuffled":
            self.count = 0
        elif event.type in ("card_dealt", "hole_revealed") and event.card:
            self.count += (2 <= event.card.value <= 6) - (event.card.value in (1, 10))

    def note(self, situation, answer):
        with open(self.diary, "a") as diary:
            print(answer, self.count, *situation.seen, file=diary)
        return answer

    def bet(self, betting):
        return self.note(betting, 5 + max(self.count, 0))

    def insure(self, turn):
        return self.note(turn, self.count > 0)

    def play(self, turn):
        if Action.SPLIT in turn.actions:
            return self.note(turn, Action.SPLIT)
        hits = turn.hand.total < 14 + len(turn.seen) % 4 and Action.HIT in turn.actions
        return self.note(turn, Action.HIT if hits else Action.STAND)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("house")
    (folder / "diarist.py").write_text(DIARIST)
    seated = f"{folder / 'diarist.py'}:diary={folder / 'seat.txt'}"
    config = "".join(
        [
            table("first"),
            table("remote", CARDS),
            table("shared", CARDS, bots=[seated]),
            table("full", bots=["dealer"] * 6),
            *(table(name, ELEVEN) for name in ("drop", "restart", "refusals", "terminal")),
            table("faulty", "T 9 T 8"),
            table("ruin", "T"),
        ]
    )
    with Server(folder, config) as server:
        yield server


def run(*arguments, typed=""):
    command = [sys.executable, "-m", "charlie", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)


def visit(server, table_id, scene):
    async def main():
        async with asyncio.timeout(90), sdk.Client(server.url) as client:
            await client.guest()
            async with client.table(table_id) as connection:
                await connection.sit()
                await scene(client, connection)

    asyncio.run(main())


async def until(connection, kind):
    while not isinstance(update := await anext(connection), kind):
        pass
    return update


def test_one_bot_decides_alike_headless_in_a_server_seat_and_over_the_network(server):
    def spec(diary):
        return f"{server.folder / 'diarist.py'}:diary={server.folder / diary}"

    def read(diary):
        return (server.folder / diary).read_text().splitlines()

    def headless(*diaries):
        bots = [BlackjackRegistry.discover().create_bot(spec(diary)) for diary in diaries]
        return charlie.simulate(bots, ROUNDS, shoe=f"scripted:cards={CARDS}", workers=1).seats

    def remote(diary, table_id):
        options = ["--url", server.url, "--table", table_id, "--rounds", ROUNDS, "--json"]
        done = run("bot", spec(diary), *options)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)

    (alone,) = headless("alone.txt")
    assert remote("remote.txt", "remote")["net_cents"] == alone.net_cents
    assert read("remote.txt") == read("alone.txt")
    answers = {line.split()[0] for line in read("alone.txt")}
    assert {"split", "True", "hit", "stand", "5"} < answers
    assert sum(answer.isdigit() for answer in answers) > 1

    # A server's bot plays only beside an account, so both seats are compared at once.
    headless("left.txt", "right.txt")
    remote("beside.txt", "shared")
    assert [read("seat.txt"), read("beside.txt")] == [read("left.txt"), read("right.txt")]


def test_a_dropped_socket_resumes_the_open_turn(server):
    async def scene(client, connection):
        await until(connection, sdk.YourBet)
        await connection.bet(10)
        offered = await until(connection, sdk.YourTurn)
        connection._link._socket.transport.abort()
        await until(connection, sdk.Disconnected)
        assert await until(connection, sdk.YourTurn) == offered
        assert await connection.play("double")
        await until(connection, sdk.events.RoundEnded)
        assert connection.mine.balance_cents == 102_000

    visit(server, "drop", scene)


def test_refusals_are_typed_and_a_newer_connection_ends_the_older(server):
    async def scene(client, connection):
        await until(connection, sdk.YourBet)
        with pytest.raises(sdk.BetRefused, match="5 to 500"):
            await connection.bet(1)
        with pytest.raises(sdk.TurnOver):
            await connection.play("hit")
        for _ in range(80):  # More than the rate limit lets through at once.
            assert await connection.sit_out()
        async with client.table("refusals"):
            with pytest.raises(sdk.Superseded):
                await until(connection, sdk.YourTurn)
        client.token = "wrong"
        with pytest.raises(sdk.BadToken):
            await client.table("refusals").__aenter__()

    visit(server, "refusals", scene)


def test_a_full_table_leads_to_one_like_it(server):
    async def scene(client, connection):
        await until(connection, sdk.YourBet)
        assert connection.info.id != "full"

    holder = WireClient.seated(server, "full")
    visit(server, "full", scene)
    holder.close()


def test_a_failing_bot_stands_and_shows_its_traceback(server):
    class Broken(charlie.Bot):
        def play(self, turn):
            raise SystemExit("oops")

    async def main():
        async with sdk.Client(server.url) as client:
            await client.guest()
            return await sdk.run_bot(Broken(), client, "faulty", 2, warn=warnings.append)

    warnings = []
    summary = asyncio.run(main())
    assert (summary.faults, summary.net_cents) == (2, 1000)
    assert 'raise SystemExit("oops")' in warnings[0]
    assert warnings[0].count("File ") == 1


def test_unknown_types_and_fields_are_ignored():
    frame = '[{"type": "fireworks"}, {"type": "round_ended", "round": 3, "mood": "good"}]'
    assert decode_frame(frame) == [sdk.events.RoundEnded(3)]


def test_the_examples_in_the_docs_play(server, tmp_path, monkeypatch):
    script = tmp_path / "bot.mjs"
    script.write_text(re.search(r"```js\n(.*?)```", PAGE, re.DOTALL)[1])
    command = ["node", "--experimental-websocket", script, server.url, "30"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert re.fullmatch(r"30 rounds, net -?[\d.]+\n", done.stdout), done.stderr

    monkeypatch.setenv("HTTP_PROXY", f"{server.url}/not-a-proxy")
    example = {"__name__": "example"}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], example)
    assert asyncio.run(example["main"](server.url)) in (99_500, 100_000, 100_500, 100_750)
    assert [name for name in sdk.__all__ if f"`{name}" not in PAGE] == []


def test_real_traffic_fits_the_served_schema(server):
    validator = Draft202012Validator(server.http.get("/schema.json").json())
    player = WireClient.seated(server, "drop")
    player.bet()
    player.play("double")
    player.until("round_ended")
    player.refusal("bet", chips=1)
    player.close()
    validator.validate(player.heard)
    validator.validate({"type": "bet", "chips": 5})
    assert not validator.is_valid([{"type": "card_dealt", "seq": 1, "hand_id": 1, "card": "Zz"}])


def test_the_terminal_at_a_remote_table(server):
    options = ["--url", server.url, "--table", "terminal", "--name", "[red]Al"]
    done = run("play", *options, typed="1\nlots\n10\nx\na\nd\n\nd\n")
    assert done.returncode == 0, done.stderr
    for text in ("[red]Al", "5 to 500", "whole chips", "Advice: double", "leave with 1,040 chips"):
        assert text in done.stdout


def test_the_terminal_alone_remembers_the_bankroll(tmp_path):
    config = tmp_path / "charlie.toml"
    config.write_text(table("own", ELEVEN))
    options = ["--config", config, "--database", tmp_path / "own.db"]
    assert "leave with 1,020 chips" in run("play", *options, typed="10\nd\nq\n").stdout
    assert "leave with 1,020 chips" in run("play", *options).stdout


def test_after_a_restart_it_sits_again(server):
    async def scene(client, connection):
        await until(connection, sdk.YourBet)
        await connection.bet(10)
        await until(connection, sdk.YourTurn)
        await asyncio.to_thread(server.restart, signal.SIGKILL)
        assert not await connection.play("stand")
        await until(connection, sdk.YourBet)
        assert connection.mine.balance_cents == 100_000
        assert await connection.bet(10)

    visit(server, "restart", scene)


def test_gerty_is_the_default_and_a_lone_bot_says_why_it_waits(server, tmp_path):
    done = run("bot", "--url", server.url, "--table", "faulty", "--rounds", 3)
    assert done.stdout.startswith("Played 3 of 3 rounds at faulty"), done.stderr

    shy = tmp_path / "shy.py"
    shy.write_text("import charlie\nclass Shy(charlie.Bot):\n    bet = play = lambda *_: 0\n")
    command = [sys.executable, "-m", "charlie", "bot", shy, "--url", server.url, "--json"]
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True) as process:
        said = process.stderr.readline()
        process.send_signal(signal.SIGINT)
        summary = json.loads(process.communicate(timeout=30)[0])
    assert "No round starts" in said
    assert (process.returncode, summary["stopped"]) == (130, "interrupted")
    assert server.http.get("/tables/first").json()["players"] == 0


def test_a_snapshot_may_grow_new_fields(server):
    watcher = WireClient(server, "first")
    watcher.close()
    snapshot = watcher.snapshot
    for part in (snapshot, snapshot["state"], snapshot["table"], snapshot["table"]["rules"]):
        part["novelty"] = 1
    (decoded,) = decode_frame(json.dumps([snapshot]))
    assert decoded.table.rules == charlie.Rules.preset("classic")


def test_a_broke_bot_takes_a_fresh_stake(server):
    class AllIn(charlie.Bot):
        def bet(self, betting):
            return 500

        def play(self, turn):
            return charlie.Action.HIT

    async def main():
        async with sdk.Client(server.url) as client:
            await client.guest()
            return await sdk.run_bot(AllIn(), client, "ruin", 3)

    summary = asyncio.run(main())
    assert (summary.fresh_stakes, summary.net_cents, summary.balance_cents) == (1, -150_000, 50_000)
