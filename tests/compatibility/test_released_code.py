"""Plugins and SDK programs that were written for the first release work with today's house."""

import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support import three_card
from tests.support.client import Client
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

RELEASED = Path(__file__).parents[1] / "data" / "released"
KINDS = ("bot", "advisor", "shoe", "side-bet")
# The released SDK raises on each of these.
NEW_TABLES = {
    "three-card": table("three-card", game="three-card"),
    "early-ten": table("early-ten", preset="european") + 'rules = { surrender = "early-ten" }\n',
    "late": table("late", preset="european") + 'rules = { surrender = "late" }\n',
}
OLD_TABLES = {
    # It ignores a rule that it has never heard of.
    "push-22": table("push-22") + 'rules = { dealer_22 = "push" }\n',
    "original": table("original", preset="european")
    + 'rules = { dealer_blackjack_takes = "original" }\n',
    "scripted": table("scripted", "Kh 9 Kh 8", side_bets=["perfect-pairs"]),
    "charlie": table("charlie", preset="charlie", bots=["basic"]),
    "boxes": table("boxes", boxes=3),
    "vegas": table("vegas", preset="vegas"),
    "early": table("early", preset="european") + 'rules = { surrender = "early" }\n',
    "plugins": table(
        "plugins",
        shoe="old-shoe",
        bots=["old-bot"],
        advisor="old-advisor",
        side_bets=["old-side-bet"],
    ),
}


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released-plugins")
    with ZipFile(RELEASED / "plugins.zip") as archive:
        archive.extractall(folder)
    return [folder / f"old-{kind}" for kind in KINDS]


@pytest.fixture(scope="module")
def environment(packages, tmp_path_factory):
    """The released plugins and a guest game are installed in it."""
    site = three_card.install(tmp_path_factory.mktemp("installed"))
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, *packages], check=True)
    return os.environ | {"PYTHONPATH": str(site)}


@pytest.fixture(scope="module")
def house(environment, tmp_path_factory):
    config = NO_RATE_LIMITS + "".join((NEW_TABLES | OLD_TABLES).values())
    with Server(tmp_path_factory.mktemp("house"), config, env=environment) as server:
        yield server


def python(*arguments, env, cwd=None):
    command = [sys.executable, *arguments]
    done = subprocess.run(command, env=env, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_plugins_pass_their_own_tests(packages, environment):
    printed = python("-m", "pytest", "-q", env=environment, cwd=packages[0].parent)
    assert " passed" in printed


@pytest.mark.parametrize("kind", KINDS)
def test_a_plugin_passes_the_check(environment, kind):
    check = ["plugins", "check", f"old-{kind}", "--kind", kind, "--seed", "1", "--json"]
    verdict = json.loads(python("-m", "charlie", *check, env=environment))
    assert (verdict["ok"], verdict["complete"]) == (True, True)


def test_the_plugins_play_headless(environment):
    options = "--bot old-bot --shoe-plugin old-shoe --side-bet old-side-bet=1 --rounds 200 --json"
    result = json.loads(python("-m", "charlie", "simulate", *options.split(), env=environment))
    (seat,) = result["seats"]
    assert seat["rounds_played"] == 200
    assert [bet["rounds_played"] for bet in seat["side_bets"].values()] == [200]


def test_the_plugins_play_at_a_live_table(house):
    player = Client.seated(house, "plugins")
    # A blackjack can end a round before anybody has a turn.
    while not player.all_of("advice"):
        player.bet(5, **{"old-side-bet": 1})
        while (message := player.until("turn", "round_ended"))["type"] == "turn":
            if message["seat"] == player.seat:
                player.send("advise")
                player.until("advice")
                player.answer(message, "stand" if "stand" in message["actions"] else "decline")
        player.until("betting_opened")
    assert player.all_of("side_bet_settled")
    assert len(player.all_of("round_started")[0]["hands"]) == 2
    assert "Traceback" not in house.log
    player.send("leave")
    player.close()


def test_the_sdk_plays_beside_someone_with_several_boxes(house):
    ann = Client.seated(house, "boxes")
    program = Path(__file__).with_name("released_sdk_program.py")
    env = os.environ | {"PYTHONPATH": str(RELEASED / "sdk.zip")}
    command = [sys.executable, program, house.url, "boxes"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as old:
        other = ann.until("seated")["seat"]
        ann.send("bet", chips=5, more_boxes=[{"chips": 5}] * 2)
        while not (heard := ann.next()).items() >= {"type": "left", "seat": other}.items():
            if heard["type"] == "betting_opened":
                ann.send("bet", chips=5, more_boxes=[{"chips": 5}] * 2)
            elif heard["type"] == "turn" and heard["seat"] != other:
                ann.answer(heard, "stand" if "stand" in heard["actions"] else "decline")
        assert json.load(old.stdout)["played"] == {"boxes": [10, 0, 0]}
    assert len(ann.all_of("seated", box_of=ann.seat)) >= 20
    ann.send("leave")
    ann.until("left", seat=ann.seat)


def test_the_sdk_lists_the_lobby_and_plays_beside_tables_that_it_does_not_know(house):
    for table_id in NEW_TABLES:
        assert house.http.get(f"/tables/{table_id}").is_success
    sdk = RELEASED / "sdk.zip"
    program = Path(__file__).with_name("released_sdk_program.py")
    report = json.loads(python(program, house.url, env=os.environ | {"PYTHONPATH": str(sdk)}))
    assert report["sdk"].startswith(str(sdk))
    assert report["scripted"] == ["stand", 100_000 + 1000 + 2500]
    assert report["played"] == {table_id: [10, 0, 0] for table_id in OLD_TABLES}
