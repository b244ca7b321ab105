"""Whatever arrives, the house answers without a fault, and a refusal changes nothing."""

import json
import sqlite3
from contextlib import closing

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from charlie.blackjack.game.rules import RULE_KEYS
from charlie.blackjack.protocol.bodies import NewTable
from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

AWKWARD = [
    "",
    "\0",
    "a\0b",
    "\ud800",
    "x" * 300,
    "../x.py:A",
    "n6:\udfff=1",
    10**30,
    -(2**63),
    10**400,
]
AWKWARD += [1e308, float("nan"), True, None, [], {}, [[]], {"\ud800": "\0"}, ["\ud800"], ["\0"]]
VALUES = st.recursive(
    st.sampled_from(AWKWARD) | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)
# Each is refused as it stands while another seat has the turn, and so is any change to it.
COMMANDS = [
    {"type": "hello", "token": "x"},
    {"type": "sit"},
    {"type": "sit_out"},
    {"type": "bet", "chips": 10, "side_bets": {}},
    {"type": "play", "hand_id": 1, "turn": 1, "action": "hit"},
    {"type": "advise", "hand_id": 1, "prices": True},
]
FIELDS = st.sampled_from(sorted({key for command in COMMANDS for key in command}))
MESSAGES = st.builds(
    dict.__or__, st.sampled_from(COMMANDS), st.dictionaries(FIELDS, VALUES, max_size=2)
)
BOTS = VALUES.filter(lambda bot: bot is not None).map(lambda bot: {"type": "autoplay", "bot": bot})
AWAY = VALUES.filter(lambda away: not isinstance(away, bool)).map(
    lambda away: {"type": "away", "away": away}
)
FRAMES = (MESSAGES | BOTS | AWAY | VALUES).map(json.dumps) | st.text() | st.binary()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = NO_RATE_LIMITS + "failed_logins_per_minute = 0\n"
    config += table("main", "T T 9 6 7 8", turn_seconds=600)
    with Server(tmp_path_factory.mktemp("fuzz"), config) as running:
        yield running
        assert "Traceback" not in running.log


def stored(server):
    with closing(sqlite3.connect(server.folder / "charlie.db", timeout=30)) as database:
        tables = ("accounts", "sessions", "rounds")
        return [database.execute(f"SELECT * FROM {name}").fetchall() for name in tables]


def test_wire_messages(server):
    first, second = Client.seated(server, "main"), Client.seated(server, "main")
    first.bet()
    second.bet()
    first.my_turn()
    watcher = Client(server, "main")
    before = stored(server)

    @settings(max_examples=150)
    @given(FRAMES)
    def check(frame):
        second.socket.send(frame)
        assert second.until("error")["message"]

    check()
    after = Client(server, "main").snapshot
    for snapshot in (after, watcher.snapshot):
        snapshot["state"]["turn"]["seconds_left"] = snapshot["seconds_left"] = None
    assert after == watcher.snapshot
    assert stored(server) == before


def test_awkward_values_in_every_field_of_a_body(server):
    headers = bearer(new_guest(server)) | {"Content-Type": "application/json"}
    login = {"name": "Nobody", "password": "short"}
    # Each body has one fault already, found late, so that none opens a table or an account.
    bad_table = {"side_bets": ["no-such-bet"]}
    before = stored(server), server.http.get("/tables").json()
    for value in AWKWARD:
        bodies = [("/sessions", login | {key: value}) for key in login]
        bodies += [("/accounts", login | {"name": value})]
        bodies += [("/tables", {key: value} | bad_table) for key in NewTable.model_fields]
        bodies += [("/tables", {"side_bets": [value]})]
        bodies += [("/tables", {"rules": {key: value}} | bad_table) for key in RULE_KEYS[:3]]
        for route, body in bodies:
            answer = server.http.post(route, content=json.dumps(body), headers=headers)
            assert answer.is_client_error, (route, body, answer.text)
            assert answer.json()["error"]["message"]
    assert (stored(server), server.http.get("/tables").json()) == before


@pytest.mark.parametrize("text", ["%00", "%ED%A0%80", "%FF", "9" * 30, "9" * 5000], ids=len)
def test_awkward_addresses(server, text):
    headers = bearer(new_guest(server))
    for route in (
        "/tables/{}",
        "/tables/{}/chart",
        "/tables/main/side-bets/{}/view.js",
        "/me/rounds/{}",
        "/me/rounds?before={}",
        "/drills/hand?preset={}",
        "/drills/hand?cards={0}&upcard={0}",
        server.url + "/static/{}",
    ):
        assert server.http.get(route.format(text), headers=headers).is_client_error, route


def test_the_http_api(server):
    schema = schemathesis.openapi.from_dict(server.http.get("/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) > 15
    for operation in operations:
        fuzz(server, operation)


def fuzz(server, operation):
    headers = bearer(new_guest(server))
    takes_input = operation.body or operation.query or operation.path_parameters
    modes = schemathesis.GenerationMode if takes_input else [schemathesis.GenerationMode.POSITIVE]

    @settings(
        max_examples=10 if takes_input else 1,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]))
    def check(case):
        if operation.path.endswith("/drills/hand") and isinstance(case.query, dict):
            # A whole drill hand would wait for the solver to compile.
            case.query.setdefault("upcard", "none")
        before = stored(server)
        answer = case.call(base_url=server.url, headers=headers, proxies={"all": ""})
        assert answer.status_code < 500, (operation.label, case, answer.text)
        assert answer.status_code < 400 or stored(server) == before

    check()
