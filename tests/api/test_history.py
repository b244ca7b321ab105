"""A player's past rounds over HTTP."""

import csv
import io
import json
import subprocess
import sys

import pytest
from sqlalchemy import create_engine

from charlie import Rules, solve_edge, solve_hand
from charlie.blackjack.game.cards import DECK
from charlie.store import leases, ledger
from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

# 20 against a 6: standing wins, and a hit draws a ten.
TWENTY = "Kh 6 Kh T T"
# Seven low cards, then 20 against an ace, and then 16 against a ten.
COUNTED = "2 3 4 5 6 2 3  T A T 9  T T 6 T"
PUSH = {"bets": [10], "cards": "T T T T", "plays": "stand", "expect": {}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = NO_RATE_LIMITS + "[house]\nbankroll = 200\n"
    config += table("twenty", TWENTY, preset="classic", side_bets=["perfect-pairs"])
    config += table("broke", "T T 7 T", preset="classic")
    config += table("counted", COUNTED, preset="single-deck")
    config += table("uncounted", COUNTED[15:], preset="single-deck")
    with Server(tmp_path_factory.mktemp("history"), config) as running:
        yield running


def play(player, *actions, chips=10, **side_bets):
    player.bet(chips, **side_bets)
    player.play(*actions)
    player.until("betting_opened")


def get(server, session, path, **params):
    return server.http.get(f"/me{path}", params=params, headers=bearer(session))


def csv_rows(server, session):
    text = get(server, session, "/rounds.csv").content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def guest_with(server, *rounds):
    """Each round is a record, the guest's position in it and their net result in cents."""
    session, engine = new_guest(server), create_engine(server.database)
    with engine.begin() as db:
        node = leases.Node("test", "")
        leases.renew(db, node)
        lease = leases.acquire(db, "=1+1", node)
        for record, position, net in rounds:
            share = ledger.Share(session["player_id"], position, net)
            assert ledger.settle_all(db, [ledger.Settlement(lease, record, [share])]) == [True]
    engine.dispose()
    return session


@pytest.fixture(scope="module")
def ada(server):
    player = Client.seated(server, "twenty")
    play(player, "stand", **{"perfect-pairs": 5})
    play(player, "hit")
    play(player, "hit", chips=20)
    return player


def test_the_result_splits_into_edge_mistakes_luck_and_side_bets(server, ada):
    summary = get(server, ada.session, "/summary").json()
    evs = solve_hand("T T", "6").actions
    cost = round((evs["stand"] - evs["hit"]) * 1000) + round((evs["stand"] - evs["hit"]) * 2000)
    assert cost == pytest.approx(3000 * (0.703 + 0.846), rel=0.01)
    [pair] = ada.all_of("side_bet_settled")
    net = 1000 - 1000 - 2000 + pair["net_cents"]
    assert summary["net_cents"] == sum(summary["split"].values()) == net
    assert summary["split"]["mistakes_cents"] == -cost
    assert summary["split"]["side_bets_cents"] == pair["net_cents"] > 0
    assert summary["split"]["edge_cents"] == pytest.approx(4000 * solve_edge(Rules()), abs=1)
    assert (summary["right_decisions"], summary["decisions"]) == (1, 3)
    [habit] = summary["habits"]
    assert list(habit.values())[:6] == ["pair T", "6", "hit", "stand", 2, cost]
    balances = [point["balance_cents"] for point in summary["bankroll"]]
    assert balances == [20_000, 23_000 + net, 22_000 + net, 20_000 + net]


def test_rounds_come_in_pages_and_replay_as_the_table_showed_them(server, ada):
    first = get(server, ada.session, "/rounds", limit=2).json()
    last = get(server, ada.session, "/rounds", limit=2, before=first["next"]).json()
    assert [each["net_cents"] for each in first["rounds"]] == [-2000, -1000]
    assert last["next"] is None
    [oldest] = last["rounds"]
    events = get(server, ada.session, f"/rounds/{oldest['id']}").json()["events"]
    cards = [event["card"] for event in events if event["type"] == "card_dealt"]
    assert cards == ["Kh", "6s", "Kh", None, "Ts"]
    [live] = ada.all_of("side_bet_settled")
    assert events[-2] | {"seq": 0, "seat": 0} == live | {"seq": 0, "seat": 0}


def test_history_is_its_owner_s_alone(server, ada):
    stranger = new_guest(server)
    round_id = get(server, ada.session, "/rounds").json()["rounds"][0]["id"]
    assert get(server, stranger, f"/rounds/{round_id}").status_code == 404
    assert get(server, stranger, "/rounds").json() == {"rounds": [], "next": None}
    assert get(server, stranger, "/summary").json()["rounds"] == 0
    assert get(server, stranger, "/rounds.jsonl").text == ""
    for path in ("/rounds", f"/rounds/{round_id}", "/summary", "/rounds.csv", "/rounds.jsonl"):
        assert server.http.get(f"/me{path}").status_code == 401
    assert "limit" in get(server, stranger, "/rounds", limit=0).json()["error"]["message"]
    assert get(server, stranger, f"/rounds/{10**30}").status_code == 422


def test_downloaded_records_replay_to_the_same_results(server, ada):
    records = get(server, ada.session, "/rounds.jsonl").text
    command = [sys.executable, "-m", "charlie", "replay", "-"]
    run = subprocess.run(command, input=records, capture_output=True, text=True, check=True)
    nets = [json.loads(line)["net_cents"] for line in run.stdout.splitlines()]
    assert nets == [json.loads(line)["expect"]["net_cents"] for line in records.splitlines()]
    assert nets[1:] == [[-1000], [-2000]]


def test_only_one_s_own_decisions_are_judged_and_the_solver_can_overrule_the_chart(server):
    # The chart hits 16 against a ten, but with 4, 5 and 7 standing is better.
    shared = {"bets": [5, 10], "cards": "2 4 T 3 5 T 7", "plays": "stand hit stand", "expect": {}}
    insured = {"bets": [10], "cards": "T A T 9", "plays": "insure stand", "expect": {}}
    session = guest_with(server, (shared, 1, -1000), (insured, 0, -500))
    newer, older = get(server, session, "/rounds").json()["rounds"]
    verdicts = [(v["played"], v["chart"], v["right"]) for v in older["verdicts"]]
    assert verdicts == [("hit", "hit", True), ("stand", "hit", True)]
    # 94 of the 309 unseen cards are tens, and insurance of 500 cents pays 2 to 1.
    assert newer["verdicts"][0]["cost_cents"] == round(500 * (1 - 3 * 94 / 309))
    assert newer["side_bets_cents"] == 0


def test_a_round_s_row_has_its_side_bets(server, ada):
    [live] = ada.all_of("side_bet_settled")
    *_, oldest = get(server, ada.session, "/rounds").json()["rounds"]
    settled = {key: live[key] for key in ("name", "line", "net_cents")}
    assert oldest["side_bets"] == [settled | {"chips": 5}]
    assert [row["side_bets"] for row in csv_rows(server, ada.session)] == [
        "perfect-pairs 5",
        "",
        "",
    ]


def test_index_plays_are_right_at_their_count_and_only_there(server):
    counter, guesser = Client.seated(server, "counted"), Client.seated(server, "uncounted")
    play(counter, "stand")
    for player in (counter, guesser):
        play(player, "insure", "stand")
        play(player, "stand")

    def off_the_chart(player):
        sixteen, insured, *_ = get(server, player.session, "/rounds").json()["rounds"]
        assert insured["insurance_net_cents"] == -500
        verdicts = insured["verdicts"][0], sixteen["verdicts"][0]
        return [(v["chart"], v["right"], v["count_play"], v["cost_cents"] > 0) for v in verdicts]

    # The running counts are +4 with 42 cards unseen, and +3 with 38.
    by_count = {"system": "hi-lo", "count": 4}
    assert off_the_chart(counter) == [
        ("decline", True, by_count, False),
        ("hit", True, by_count, False),
    ]
    assert off_the_chart(guesser) == [("decline", False, None, True), ("hit", False, None, True)]
    rows = csv_rows(server, counter.session)
    assert [(row["mistakes"], row["count_plays"]) for row in rows[1:]] == [("0", "1")] * 2
    missed = server.http.get("/drills/mistakes", headers=bearer(counter.session)).json()
    assert [each["cards"] for each in missed["mistakes"]] == ["2 4"]


def test_a_play_is_right_if_the_exact_cards_left_favour_it(server):
    # With every 7, 8 and 9 gone Hi-Lo counts nothing, but 94 of the 237 cards left are tens.
    insured = {"bets": [10], "cards": "T A T 5 2", "plays": "insure stand", "expect": {}}
    noted = insured | {"note": {"seen": [0, 0, 0, 0, 0, 0, 24, 24, 24, 0]}}
    # Without ten-spots it is 70 of 213, which is under a third.
    composition = {card: 6 for card in DECK if card.rank != "T"}
    spanish = insured | {"note": noted["note"] | {"composition": composition}}
    rounds = [(record, 0, 500) for record in (insured, spanish, noted)]
    newest, *others = get(server, guest_with(server, *rounds), "/rounds").json()["rounds"]
    assert newest["verdicts"][0]["count_play"] == {"system": "exact", "count": None}
    assert [each["verdicts"][0]["right"] for each in others] == [False, False]


def test_a_fresh_stake_is_marked_and_is_not_winnings(server):
    player = Client.seated(server, "broke")
    play(player, "stand", chips=200)
    server.http.post("/me/restake", headers=bearer(player.session)).raise_for_status()
    summary = get(server, player.session, "/summary").json()
    points = [tuple(point.values()) for point in summary["bankroll"]]
    assert points == [(20_000, False), (0, False), (20_000, True)]
    assert summary["net_cents"] == -20_000


def test_the_summary_has_a_window_and_the_csv_has_everything_as_text(server):
    loss = PUSH | {"cards": "T T 9 T"}
    session = guest_with(server, (loss, 0, -1000), *[(PUSH, 0, 0)] * 1000)
    summary = get(server, session, "/summary").json()
    assert (summary["rounds"], summary["net_cents"]) == (1000, 0)
    assert summary["bankroll"][0]["balance_cents"] == 19_000
    rows = csv_rows(server, session)
    assert len({row["round"] for row in rows}) == len(rows) == 1001
    assert (rows[0]["table"], rows[0]["hands"], rows[0]["net"]) == ("'=1+1", "Ts 9s", "-10.00")
