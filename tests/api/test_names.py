"""A registered name belongs to its player, however it is typed."""

import subprocess
import sys

import pytest

from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import table

LOOK_ALIKES = [
    "Ada King",
    "ADA king",
    " Ada  King ",
    "AdaKing",
    "Ada\N{NO-BREAK SPACE}King",
    "A\N{HAIR SPACE}da King",
    "Ada\N{ZERO WIDTH SPACE} King\N{SOFT HYPHEN}",
    "Ada King\N{HANGUL FILLER}",
    "Ada King\N{VARIATION SELECTOR-16}",
    "\N{FULLWIDTH LATIN CAPITAL LETTER A}da King",
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("names"), table("main", "T 9 T 8")) as running:
        register(running, "Ada King").raise_for_status()
        yield running


def register(server, name, guest=None):
    login = {"name": name, "password": "long enough"}
    return server.http.post("/accounts", json=login, headers=bearer(guest) if guest else {})


@pytest.mark.parametrize("name", LOOK_ALIKES)
def test_nobody_else_can_take_a_registered_name(server, name):
    for response in (server.http.post("/guests", json={"name": name}), register(server, name)):
        assert (response.status_code, response.json()["error"]["code"]) == (409, "name_taken")


def test_guests_share_a_name_until_one_registers_it(server):
    first, second = new_guest(server, "Bea"), new_guest(server, "bea")
    assert register(server, "Bea", first).json()["name"] == "Bea"
    assert server.http.get("/me", headers=bearer(second)).json()["name"] == "bea (guest)"
    seated = Client(server, "main", second)
    seated.sit()
    assert seated.heard[-1]["name"] == "bea (guest)"
    seated.send("leave")
    seated.until("left")


def test_a_bot_still_plays_when_a_player_has_registered_its_name(server):
    register(server, "Dealer").raise_for_status()
    command = [sys.executable, "-m", "charlie", "bot", "dealer", "--url", server.url]
    done = subprocess.run([*command, "--rounds", "1"], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
