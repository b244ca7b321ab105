"""The coach's routes, and what its settings do to a player's history."""

from base64 import b64encode
from pathlib import Path

import pytest

from charlie import Rules, solve_edge
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.strategy.counts import HI_LO
from charlie.blackjack.strategy.ramps import gain
from charlie.blackjack.strategy.systems import SYSTEMS
from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

COUNT_FILE = (Path(__file__).parents[1] / "data" / "stored" / "count-1.toml").read_text("utf-8")
# Of six decks, four are left at a Hi-Lo count of +20, which is a true count of +5.
RICH = {"seen": ["5s"] * 20 + ["8s"] * 84, "min_bet": 10, "max_bet": 500}
# The first round raises every count. The second is 16 against a ten.
SIXTEEN = "2 3 4 5 6 2 3  T T 6 6 T"
# Five red sevens come in the first round, and the second offers insurance.
SEVENS = "7h 7d 7h 7d 2 7h  8 A 8 9"
BY_COLOUR = "version = 1\ncount = 'running'\ninsure_at = 4\ntags = { 7 = { red = 1, black = 0 } }"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = NO_RATE_LIMITS + "".join(
        table(f"sixteen-{n}", SIXTEEN, preset="single-deck") for n in range(4)
    )
    config += table("sevens", SEVENS, preset="single-deck")
    config += table(
        "boxes", "T 8 6 T 8 T T", boxes=3, side_bets=["perfect-pairs"], preset="classic"
    )
    with Server(tmp_path_factory.mktemp("coach"), config) as running:
        running.http.get("/drills/hand", timeout=180)  # Compiles the solver.
        yield running


def call(server, session, method, path, body=None):
    return server.http.request(method, f"/me{path}", json=body, headers=bearer(session))


def choose(server, session, **settings):
    return call(server, session, "PATCH", "/coach", settings).raise_for_status().json()


def describe(server, **settings):
    return server.http.post("/coach/system", json={"settings": settings})


def upload(server, data):
    return server.http.post("/coach/count-file", json={"base64": b64encode(data).decode()})


def play(player, *actions):
    player.bet(10)
    player.play(*actions)
    player.until("betting_opened")


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_bundled_system_is_described_with_a_hand_for_each_index(server, name):
    told, system = describe(server, system=name).json(), SYSTEMS[name](Rules())
    assert told["titles"].keys() == SYSTEMS.keys()
    assert told["tags"] == {card: system.count.tag_of(card) for card in DECK}
    assert (told["initial"], told["true_count"]) == (system.count.initial, system.count.true_count)
    assert [told["ramp"][0][1], told["ramp"][-1][1]] == [1, 8]
    indices = [play.index for play in system.plays] + [system.insure_at]
    assert [hand["index"] for hand in told["index_hands"]] == indices
    for hand in told["index_hands"]:
        under, at = (hand["plays"][str(hand["index"] + off)] for off in (-1, 0))
        assert under != at
        assert {under, at} <= set(hand["offered"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_count_file_is_read_however_it_was_saved(server, encoding):
    text = "# Zoë's\n" + COUNT_FILE + "# Padding\n" * 2000
    read = upload(server, text.replace("\n", "\r\n").encode(encoding)).json()
    assert read == {"file_text": text}
    told = describe(server, system="file", **read).json()
    assert (told["tags"]["5h"], len(told["index_hands"])) == (2, 5)
    assert told["ramp"] == [[-64, 1], [3, 2], [5, 4], [7, 8], [9, 12]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"tags = [1]", "starts with version = 1"),
        (b"version = 1\ntag = 3", "did you mean 'tags'"),
        (b"version = 1\ntags = {", "not valid TOML"),
        (COUNT_FILE.encode() + b'chart = "charlie.toml"', "remove the key chart"),
        (b"#" * 65_537, "at most 64 KB"),
    ],
    ids=range(6),
)
def test_a_bad_count_file_is_refused_with_its_cause(server, data, cause):
    error = upload(server, data).json()["error"]
    assert error["code"] == "bad_count_file"
    assert cause in error["message"]


def test_settings_change_key_by_key_and_a_bad_one_changes_nothing(server):
    session = new_guest(server)
    choose(server, session, system="zen")
    saved = choose(server, session, ramp="1\N{EN DASH}12")
    assert saved["system"] == "zen"
    for bad, cause in [
        ({"system": "zne"}, "did you mean 'zen'"),
        ({"system": "file"}, "none was chosen"),
        ({"ramp": "2=2, lots"}, "'lots' is neither"),
        ({"ramp": "2=2, +2=4"}, "count 2 twice"),
        ({"deck_estimate": 0.3}, "nearest 1, 0.5 or 0.25"),
        ({"colour": "red"}, "unknown field"),
    ]:
        assert cause in call(server, session, "PATCH", "/coach", bad).json()["error"]["message"]
    assert call(server, session, "GET", "/coach").json() == saved
    assert call(server, new_guest(server), "GET", "/coach").json()["system"] == "hi-lo"


def test_answers_and_bets_are_marked_priced_and_counted_once(server):
    player = Client.seated(server, "sixteen-3")
    choose(server, player.session, ramp="2=2, 5=8")
    edge = solve_edge(Rules()) + gain(HI_LO, Rules(), 5)
    sent = [
        ("answers", {"kind": "running", "given": 20}, True, 20, 0),
        ("answers", {"kind": "running", "given": 19}, False, 20, 60),
        ("answers", {"kind": "decks", "given": 4}, True, 4, 0),
        ("answers", {"kind": "decks", "given": 4.5}, False, 4, 60),
        ("answers", {"kind": "true", "given": 0}, False, 5, 70),
        ("bets", {"bets": [80, 80]}, True, 80, 0),
        ("bets", {"bets": [50], "bankroll": 50}, True, 50, 0),
        ("bets", {"bets": [80, 10]}, False, 80, 70),
        ("bets", {"bets": [200]}, False, 80, 0),
    ]
    for number, (route, body, right, expected, chips_short) in [*enumerate(sent)] * 2:
        body |= RICH | {"id": str(number)}
        mark = call(server, player.session, "POST", f"/coach/{route}", body).json()
        assert (mark["right"], mark["expected"], mark["count"]) == (right, expected, 5)
        assert mark["cost_cents"] == pytest.approx(100 * chips_short * edge, abs=1)
    play(player, "stand")
    play(player, "stand")
    player.close()
    summary = call(server, player.session, "GET", "/summary").json()
    counting, betting, playing = summary["errors"].values()
    assert [(each["checked"], each["wrong"]) for each in (counting, betting)] == [(5, 3), (4, 2)]
    assert counting["cost_cents"] == pytest.approx(100 * 190 * edge, abs=2)
    assert playing["checked"] == summary["decisions"] == 2
    assert [stretch["errors"] for stretch in summary["trend"]] == [summary["errors"]]


@pytest.mark.parametrize(
    ("actions", "answer"),
    [
        (["hit", "stand"], "stand"),
        (["insure", "decline"], "insure"),
        (["double"], "bad_drill"),
        (["stand", "split"], "bad_drill"),
    ],
)
def test_a_play_is_named_only_for_an_offer_that_a_table_makes(server, actions, answer):
    body = RICH | {"cards": ["Ts", "6s"], "upcard": "Ts", "actions": actions}
    reply = call(server, new_guest(server), "POST", "/coach/plays", body).json()
    assert (reply.get("action") or reply["error"]["code"]) == answer


def test_a_missed_index_play_is_a_mistake_only_while_the_coach_is_on(server):
    session = new_guest(server)
    for n, (at_table, action) in enumerate([(False, "hit"), (True, "hit"), (True, "stand")]):
        player = Client(server, f"sixteen-{n}", session)
        player.sit()
        choose(server, player.session, system="zen", at_table=at_table)
        play(player, "stand")
        play(player, action)
        player.send("leave")
        player.until("left")
        player.close()
    choose(server, player.session, system="ko", at_table=False)
    rounds = call(server, player.session, "GET", "/rounds").json()["rounds"]
    stood, missed, uncoached = (past["verdicts"][0] for past in rounds[::2])
    assert (uncoached["right"], uncoached["by_system"]) == (True, None)
    assert (missed["right"], missed["by_system"]["action"]) == (False, "stand")
    assert missed["cost_cents"] > 0
    assert (stood["right"], stood["count_play"]["system"]) == (True, "zen")
    drilled = server.http.get("/drills/mistakes", headers=bearer(player.session)).json()
    assert "6 T" not in [each["cards"] for each in drilled["mistakes"]]


def test_history_counts_a_file_s_tags_by_colour(server):
    player = Client.seated(server, "sevens")
    choose(server, player.session, system="file", file_text=BY_COLOUR)
    play(player, "hit", "stand")
    play(player, "insure", "stand")
    player.close()
    latest = call(server, player.session, "GET", "/rounds").json()["rounds"][0]
    assert latest["verdicts"][0]["count_play"] == {"system": "file", "count": 5}


def test_a_round_on_several_boxes_is_one_round_everywhere(server):
    player = Client.seated(server, "boxes")
    for _ in range(3):
        more = [{"chips": 20, "side_bets": {"perfect-pairs": 5}}]
        player.send("bet", chips=10, side_bets={}, more_boxes=more)
        player.until("round_started")
        while (turn := player.until("turn", "betting_opened"))["type"] == "turn":
            player.answer(turn, "stand")
    player.close()

    def get(path):
        return call(server, player.session, "GET", path)

    first = get("/rounds?limit=2").json()
    last = get(f"/rounds?limit=2&before={first['next']}").json()
    rounds = first["rounds"] + last["rounds"]
    assert (len(rounds), last["next"]) == (3, None)
    assert sum(past["net_cents"] for past in rounds) == player.balance() - 100_000
    for past in rounds:
        assert (past["bet"], [box["bet"] for box in past["boxes"]]) == (30, [10, 20])
        assert sum(box["net_cents"] for box in past["boxes"]) == past["net_cents"]
        assert past["side_bets_cents"] == past["side_bets"][0]["net_cents"]
        assert len(past["hands"]) == len(past["verdicts"]) == 2
        replay = get(f"/rounds/{past['id'] + 1}").json()
        seated = [(e["name"], e["box_of"]) for e in replay["events"] if e["type"] == "seated"]
        assert (replay["round"], seated) == (past, [("You", None), ("You", 0)])
    assert sorted(verdict["right"] for verdict in rounds[-1]["verdicts"]) == [False, True]
    summary = get("/summary").json()
    assert (summary["rounds"], summary["bet_cents"], len(summary["bankroll"])) == (3, 9000, 4)
    assert summary["bankroll"][-1]["balance_cents"] == player.balance()
    assert [
        json_line.count('"seats": [0, 1]') for json_line in get("/rounds.jsonl").text.splitlines()
    ] == [1] * 3
    assert [line.endswith(",10 | 20") for line in get("/rounds.csv").text.splitlines()[1:]] == [
        True
    ] * 3
