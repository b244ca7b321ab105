"""Each limit refuses clearly, and spares everyone else."""

import asyncio
import json
import resource
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from charlie.house.accounts.passwords import Passwords
from charlie.house.accounts.rates import SocketCount, SolverBudget, address_key
from charlie.house.errors import Refused
from charlie.house.settings import Limits
from tests.support.client import Client, bearer, new_guest, open_socket
from tests.support.crashing import full_disk
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

LIMITS = """[limits]
messages_per_second = 20
flood_messages = 30
failed_logins_per_minute = 2
failed_logins_per_address_per_minute = 5
solver_work_per_minute = 10
connections_per_address = 2
name_length = 10
body_seconds = 0.5
"""
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = LIMITS + table("main") + table("scripted", "T 9 T 8")
    with Server(tmp_path_factory.mktemp("limits"), config) as running:
        yield running


def coming_from(address):
    """What a proxy on loopback says of its client."""
    return {"X-Forwarded-For": address}


def metric(server, name, **labels):
    text = httpx.get(f"{server.url}/metrics", trust_env=False).text
    samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    return sum(s.value for s in samples if s.name == name and s.labels == labels)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_large_bodies_are_refused_chunked_or_not(server):
    for body in (b" " * 20_000, iter([b" " * 5000] * 4)):
        assert server.http.post("/guests", content=body, headers=JSON).status_code == 413


@pytest.mark.parametrize(("length", "status"), [(100, b"408"), (10**12, b"413")])
def test_a_promised_body_is_not_waited_for(server, length, status):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as line:
        line.sendall(
            b"POST /api/v1/guests HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n{" % length
        )
        assert line.recv(4096).split()[1] == status


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_deep_body_is_refused(server, encoding):
    answer = server.http.post("/guests", content=("[" * 5000).encode(encoding), headers=JSON)
    assert answer.status_code == 422
    assert "at most 16 deep" in answer.text


def test_a_deep_message_is_refused(server):
    client = Client(server, "main")
    client.socket.send("[" * 17 + "]" * 17)
    assert "at most 16 deep" in client.until("error")["message"]


def test_brackets_in_a_string_are_not_nesting(server):
    login = {"name": "Brackets", "password": '"' + "[" * 50}
    assert server.http.post("/accounts", json=login).is_success


def test_a_long_name_is_refused(server):
    headers = bearer(new_guest(server))
    for route, more in (("/guests", {}), ("/tables", {}), ("/accounts", {"password": "8 or more"})):
        for length in (11, 500):
            answer = server.http.post(route, json={"name": "x" * length} | more, headers=headers)
            assert (answer.status_code, "at most 10 " in answer.text) == (422, True)
    assert new_guest(server, "x" * 10)["name"] == "x" * 10


def test_a_flood_closes_its_socket(server):
    client = Client(server, "main")
    with pytest.raises(ConnectionClosed) as closed:
        with suppress(ConnectionClosed):
            for _ in range(500):
                client.send("leave")
        while True:
            client.next()
    assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (1008, "rate_limited")


def test_wrong_passwords_lock_out_one_name_at_one_address(server):
    def log_in(name, password="wrong", address="192.0.2.1"):
        body = {"name": name, "password": password}
        return server.http.post("/sessions", json=body, headers=coming_from(address)).status_code

    for name in ("Ann", "Bob"):
        server.http.post("/accounts", json={"name": name, "password": "long enough"})
    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(log_in, ["Ann", "ANN"] * 4)) == [401] * 2 + [429] * 6
    assert log_in("Ann", "long enough") == 429
    assert [log_in("Bob", "long enough") for _ in range(3)] == [200] * 3
    assert log_in("Ann", "long enough", "192.0.2.2") == 200
    assert [log_in(f"Nobody {n}") for n in range(7)][::6] == [401, 429]


def test_a_classroom_fits_the_defaults():
    passwords = Passwords(Limits())
    for student in list(range(40)) * 5:
        passwords.check_allowed(f"Student {student}", "192.0.2.1", failures=1)
    assert min(Limits().waiting_passwords, Limits().signups_per_minute) >= 2 * 40


def test_the_hashing_queue_is_bounded():
    async def crowd():
        passwords = Passwords(Limits(waiting_passwords=1))
        return await asyncio.gather(*map(passwords.hash, "ab"), return_exceptions=True)

    first, second = asyncio.run(crowd())
    assert (first[:7], second.code) == ("$argon2", "unavailable")


def test_connections_are_limited_by_address_and_given_back(server):
    def answer(address):
        headers = coming_from(address) | {"x-charlie-relayed": "1"}
        line = open_socket(server, "main", additional_headers=headers)
        with suppress(ConnectionClosed):
            line.send('{"type": "hello"}')
        [message] = json.loads(line.recv(30))
        return line, message.get("code", message["type"])

    lines, answers = zip(*(answer(f"2001:db8::{n}") for n in (1, 2, 3)), strict=True)
    assert answers == ("snapshot", "snapshot", "rate_limited")
    assert answer("192.0.2.9")[1] == "snapshot"
    lines[0].close()
    wait_until(lambda: answer("2001:db8::4")[1] == "snapshot")


def test_loopback_is_exempt_but_not_from_the_total():
    count = SocketCount(Limits(connections=2, connections_per_address=1))
    with count.holding("127.0.0.1"), count.holding("::ffff:127.0.0.1"):
        with pytest.raises(Refused, match="all the connections"), count.holding("127.0.0.1"):
            pass
        assert count.total == 2
    assert count.total == 0
    assert address_key("::ffff:192.0.2.1") == "192.0.2.1"


def test_solver_work_is_limited_for_each_player(server):
    client = Client(server, "main", new_guest(server))
    statuses = [server.http.get("/me/summary", headers=bearer(client.session)) for _ in range(2)]
    assert [answer.status_code for answer in statuses] == [200, 429]
    assert client.refusal("advise", hand_id=1)["code"] == "rate_limited"
    assert server.http.get("/me/summary", headers=bearer(new_guest(server))).is_success


@pytest.mark.parametrize(("rate", "messages"), [(50, 3050), (1000, 61_000), (0, 20_000)])
def test_advice_on_every_message_fits_the_default_budget(rate, messages):
    budget = SolverBudget(Limits(messages_per_second=rate))
    for _ in range(messages):
        budget.spend("player", SolverBudget.ADVICE)
    budget.spend("player", 10**9)
    with pytest.raises(Refused) if rate else nullcontext():
        budget.spend("player", SolverBudget.ADVICE)


def test_only_unsolved_rules_cost_solver_work(tmp_path):
    unsolved = [{"preset": "european", "rules": {"decks": 1, "charlie_cards": n}} for n in (6, 7)]
    bodies = [{}, {}, unsolved[0], {}, unsolved[1]]
    with Server(tmp_path, LIMITS + table("main")) as server:
        owner = bearer(new_guest(server))
        answers = [server.http.post("/tables", json=body, headers=owner) for body in bodies]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 200, 429]
    assert "solver" in answers[-1].text


def test_metrics_follow_play(server):
    player = Client.seated(server, "scripted")
    player.bet()
    player.play("stand")
    player.until("round_ended")
    player.refusal("bet", chips="many")
    assert metric(server, "charlie_rounds_settled_total") == 1
    assert metric(server, "charlie_commit_seconds_count") == 1
    assert metric(server, "charlie_seated_players") == 1
    assert metric(server, "charlie_tables") == 2
    assert metric(server, "charlie_refusals_total", code="bad_bet") == 1


def test_health_follows_the_disk(server):
    def health():
        return server.http.get(f"{server.url}/healthz").status_code

    assert health() == server.http.head(f"{server.url}/healthz").status_code == 200
    with full_disk(server):
        assert server.http.post("/guests", json={}).status_code == 503
        assert health() == 503
    wait_until(lambda: health() == 200)


def test_the_house_may_open_more_files_than_its_shell(tmp_path):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard // 2, hard))
    try:
        with Server(tmp_path, table("main"), fork=False) as server:
            assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (hard, hard)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def test_a_client_that_stops_reading_is_cut_off(tmp_path):
    with Server(tmp_path, NO_RATE_LIMITS + table("main", "T 9 T 8")) as server:
        player = Client.seated(server, "main")
        line = socket.socket()
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.settimeout(30)
        line.connect(("127.0.0.1", server.port))
        line.sendall(
            b"GET /api/v1/tables/main/ws HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\n"
            b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        assert b" 101 " in line.recv(4096)
        hello, wrong = (
            bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text
            for text in (b'{"type":"hello"}', b'{"type":"%s"}' % (b"x" * 110))
        )
        line.sendall(hello)
        # It never reads the errors that these earn, yet the server must break the line.
        with line, pytest.raises(ConnectionError):
            for _ in range(2000):
                line.sendall(wrong * 500)
        assert metric(server, "charlie_refusals_total", code="too_slow") == 1
        assert metric(server, "charlie_connections") == 1
        player.bet()
        player.play("stand")
        assert player.until("hand_settled")["outcome"] == "win"
