"""Accounts, the lobby and private tables over HTTP."""

import pytest

from tests.support.client import Client, balance_of, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import table

PASSWORD = "correct horse battery"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = "[house]\nbankroll = 200\n" + table("main", "T 9 K 8", side_bets=["super-seven"])
    with Server(tmp_path_factory.mktemp("http"), config) as running:
        yield running


def post(server, path, session=None, **body):
    return server.http.post(path, json=body, headers=bearer(session) if session else {})


def test_a_guest_registers_keeps_the_bankroll_and_logs_in(server):
    player = Client.seated(server, "main")
    assert player.session["balance_cents"] == 20_000
    player.bet(10)
    player.play("stand")
    player.until("round_ended")
    assert post(server, "/accounts", player.session, name="Ada", password=PASSWORD).is_success
    session = post(server, "/sessions", name="ADA", password=PASSWORD).json()
    assert session["player_id"] == player.session["player_id"]
    assert balance_of(server, session) == 21_000
    assert post(server, "/sessions", name="Ada", password="wrong").status_code == 401
    assert post(server, "/sessions", name="Nobody", password=PASSWORD).status_code == 401
    assert post(server, "/accounts", name="ada", password=PASSWORD).status_code == 409


def test_no_secret_is_stored_or_logged_in_the_clear(server):
    session = post(server, "/accounts", name="Grace", password=PASSWORD).json()
    stored = b"".join(path.read_bytes() for path in server.folder.iterdir())
    assert b"$argon2id$" in stored
    assert session["token"].encode() not in stored
    assert PASSWORD.encode() not in stored


def test_logging_out_ends_the_token(server):
    session = new_guest(server)
    assert server.http.delete("/sessions/current", headers=bearer(session)).status_code == 204
    assert server.http.get("/me", headers=bearer(session)).status_code == 401
    assert server.http.get("/me").json()["error"]["code"] == "bad_token"


@pytest.mark.parametrize("name", ["<img onerror=x>", "Robert'); DROP TABLE accounts;--", "李 😀"])
def test_a_name_stays_text(server, name):
    session = new_guest(server, name)
    assert server.http.get("/me", headers=bearer(session)).json()["name"] == name


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "a\nb", "a\x00", "\u202eabc", 5])
def test_a_bad_name_is_refused(server, name):
    response = post(server, "/guests", name=name)
    assert response.status_code == 422
    assert response.json()["error"]["message"].startswith("name: ")


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"{", 422), (b"[]", 422), (b'{"name": "\\ud800"}', 422), (b" " * 20_000, 413)],
)
def test_a_bad_body_is_refused(server, body, status):
    headers = {"Content-Type": "application/json"}
    response = server.http.post("/guests", content=body, headers=headers)
    assert response.status_code == status
    assert response.json()["error"]["message"]


def test_the_lobby_describes_tables_and_their_side_bets(server):
    [info] = server.http.get("/tables").json()["tables"]
    assert (info["id"], info["rules"]["decks"], info["min_bet"]) == ("main", 6, 5)
    assert [line["pays"] for line in info["side_bets"][0]["paytable"]] == ["3:1"]
    assert {"basic", "b9", "n6"} <= set(server.http.get("/catalog").json()["bots"])


def test_a_private_table_is_found_by_its_link_alone(server):
    assert post(server, "/tables").status_code == 401
    info = post(server, "/tables", new_guest(server), rules={"decks": 2}, bots=["n6"]).json()
    assert info["id"] not in server.http.get("/tables").text
    friend = Client.seated(server, info["id"])
    assert friend.snapshot["table"]["rules"]["decks"] == 2
    assert server.http.get("/tables/p-0").status_code == 404


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rules": {"decks": 99}}, "decks"),
        ({"preset": "atlantis"}, "atlantis"),
        ({"bots": ["nobody"]}, "nobody"),
        ({"bots": ["mine.py:Mine"]}, "mine.py"),
        ({"advisor": "mine.csv"}, "mine.csv"),
        ({"shoe": "scripted"}, "shoe"),
        ({"min_bet": 50, "max_bet": 10}, "min_bet"),
    ],
)
def test_bad_private_settings_are_named(server, settings, cause):
    response = post(server, "/tables", new_guest(server), **settings)
    assert response.status_code == 422
    assert cause in response.json()["error"]["message"]


def test_the_page_and_the_health_check_answer(server):
    page = server.http.get(f"{server.url}/tables/main")
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert server.http.get(f"{server.url}/healthz").json() == {"status": "ok"}
