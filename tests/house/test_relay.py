"""Limits and sessions hold for a client that reaches its table through another node."""

import json
import socket
from contextlib import suppress

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Client, bearer, new_guest, open_socket
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.tables import table

CONFIG = """[limits]
messages_per_second = 20
flood_messages = 30
connections_per_address = 2
name_length = 100
exempt_addresses = []
""" + table("main")
# Nodes on different hosts do not take each other for proxies.
NO_PROXY = {"FORWARDED_ALLOW_IPS": ""}
LOGIN = {"name": "Ann", "password": "long enough"}


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    """The first owns the table."""
    with Postgres() as postgres:
        options = {"database": postgres.new_database(), "env": NO_PROXY}
        with (
            Server(tmp_path_factory.mktemp("owner"), CONFIG, **options) as owner,
            Server(tmp_path_factory.mktemp("relay"), CONFIG, **options) as relay,
        ):
            yield owner, relay


def visit(node, address, session=None, **options):
    """A socket from one of loopback's addresses, and how its hello was answered."""
    source = socket.create_connection(("127.0.0.1", node.port), 30, (address, 0))
    line = open_socket(node, "main", sock=source, max_queue=None, **options)
    with suppress(ConnectionClosed):
        line.send(json.dumps({"type": "hello", "token": session and session["token"]}))
    message = json.loads(line.recv(30))[0]
    return line, message.get("code", message["type"])


def closing_of(line):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            line.recv(30)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def test_a_relayed_socket_counts_against_its_client_and_not_the_relay(nodes):
    owner, relay = nodes
    held = [visit(relay, f"127.0.1.{number}") for number in (1, 1, 2, 3)]
    assert {answer for _, answer in held} == {"snapshot"}
    claim = {"x-charlie-relayed": "guess", "x-forwarded-for": "127.0.1.9"}
    for node in nodes:
        assert visit(node, "127.0.1.1", additional_headers=claim)[1] == "rate_limited"
    held.append(visit(owner, "127.0.1.2"))
    line, answer = visit(relay, "127.0.1.2")
    assert (answer, closing_of(line)) == ("rate_limited", (1013, "rate_limited"))


def test_limits_on_messages_hold_through_a_relay(nodes):
    line, _ = visit(nodes[1], "127.0.2.1")
    for text, cause in [(" " * 5000, "at most 4096 bytes"), ("[" * 17, "at most 16 deep")]:
        line.send(text)
        assert cause in line.recv(30)
    with suppress(ConnectionClosed):
        for _ in range(500):
            line.send('{"type": "leave"}')
    assert closing_of(line) == (1008, "rate_limited")


def test_revoking_at_one_node_ends_sockets_and_requests_at_the_other(nodes):
    owner, relay = nodes
    first = owner.http.post("/accounts", json=LOGIN).json()
    second, stranger = relay.http.post("/sessions", json=LOGIN).json(), new_guest(relay)
    lines = [visit(owner, "127.0.3.1", first)[0], visit(relay, "127.0.3.2", second)[0]]
    spared, _ = visit(relay, "127.0.3.3", stranger)
    for session, line, route in zip(
        (first, second), lines, ("/sessions/current", "/sessions"), strict=True
    ):
        assert owner.http.get("/me", headers=bearer(session)).status_code == 200
        assert relay.http.delete(route, headers=bearer(session)).status_code == 204
        assert owner.http.get("/me", headers=bearer(session)).status_code == 401
        assert closing_of(line) == (1008, "bad_token")
    spared.send('{"type": "leave"}')
    assert "not_seated" in spared.recv(30)


def test_logging_in_finds_a_seat_at_another_node(nodes):
    # Folding makes each of these characters 18, which the index on names must still hold.
    login = LOGIN | {"name": "\ufdfa" * 100}
    player = Client(nodes[0], "main", nodes[0].http.post("/accounts", json=login).json())
    player.sit()
    assert nodes[1].http.post("/sessions", json=login).json()["table_id"] == "main"
    player.close()


def test_a_node_that_cannot_be_reached_is_named_in_the_log_once(nodes):
    relay = nodes[1]
    with socket.socket() as deaf, psycopg.connect(relay.database, autocommit=True) as database:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        database.execute("INSERT INTO nodes VALUES ('deaf', %s, %s)", (address, 2**62))
        database.execute("INSERT INTO leases VALUES ('far', 'deaf', 1)")
        assert relay.http.get("/tables/far").status_code == 503
        assert "unavailable" in open_socket(relay, "far").recv(30)
    assert relay.log.count(f"cannot reach the node at {address}") == 1
