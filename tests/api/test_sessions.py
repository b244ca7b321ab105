"""Sessions lapse, are renewed by use, and can be revoked."""

import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from charlie.store.accounts import digest_of
from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import table

DAY_MS = 86_400_000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("sessions"), table("main") + table("other")) as running:
        yield running


def sign_in(server, route, name):
    return server.http.post(route, json={"name": name, "password": "long enough"}).json()


def is_valid_after(server, session, days=0):
    with closing(sqlite3.connect(server.folder / "charlie.db", timeout=30)) as database, database:
        change = "UPDATE sessions SET created_at = created_at - ? WHERE token_hash = ?"
        database.execute(change, (days * DAY_MS, digest_of(session["token"])))
    return server.http.get("/me", headers=bearer(session)).is_success


def assert_ended(client):
    assert client.until("error")["code"] == "bad_token"
    with pytest.raises(ConnectionClosed):
        client.next()


def test_use_renews_a_session_and_a_guest_has_longer(server):
    member, guest = sign_in(server, "/accounts", "Ann"), new_guest(server)
    assert [is_valid_after(server, member, days) for days in (29, 29, 31)] == [True, True, False]
    assert [is_valid_after(server, guest, days) for days in (364, 364, 366)] == [True, True, False]


def test_revoking_ends_one_session_or_all_with_their_sockets(server):
    first = sign_in(server, "/accounts", "Bob")
    second, third = (sign_in(server, "/sessions", "Bob") for _ in range(2))
    stranger = new_guest(server)
    one, two = Client(server, "main", first), Client(server, "other", second)
    assert server.http.delete("/sessions/current", headers=bearer(first)).status_code == 204
    assert_ended(one)
    assert two.refusal("leave")["code"] == "not_seated"
    assert server.http.delete("/sessions", headers=bearer(third)).status_code == 204
    assert_ended(two)
    valid = [is_valid_after(server, session) for session in (first, second, third, stranger)]
    assert valid == [False, False, False, True]


def test_logging_out_ends_the_guests_token_that_registered_and_no_other(server):
    other_tab = Client.seated(server, "main")
    guest, login = other_tab.session, {"name": "Cy", "password": "long enough"}
    member = server.http.post("/accounts", json=login, headers=bearer(guest)).json()
    elsewhere = sign_in(server, "/sessions", "Cy")
    assert is_valid_after(server, guest)
    assert server.http.delete("/sessions/current", headers=bearer(member)).status_code == 204
    assert_ended(other_tab)
    valid = [is_valid_after(server, session) for session in (guest, member, elsewhere)]
    assert valid == [False, False, True]


def test_a_token_cannot_be_made_to_end_a_strangers_session(server):
    mine, stranger = new_guest(server), new_guest(server)
    altered = {"token": f"{mine['token']}.{digest_of(stranger['token'])}"}
    assert server.http.delete("/sessions/current", headers=bearer(altered)).status_code == 401
    assert is_valid_after(server, stranger)


def test_an_open_socket_ends_when_its_session_lapses(tmp_path):
    with Server(tmp_path, "[house]\nsession_days = 0.00001\n" + table("main")) as server:
        guest = new_guest(server)
        client = Client(server, "main", guest)
        assert not is_valid_after(server, guest, days=366)
        assert_ended(client)
