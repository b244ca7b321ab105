"""Guest games' history and proofs at a real house, and that neither holds an unshown card."""

import csv
import io
import json
import os
import subprocess
import sys

import pytest

from charlie.plugin.registry import Registry
from charlie.store.backup import back_up
from tests.support import three_card
from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

THREE, BRISCOLA = {"game": "three-card"}, {"game": "briscola"}
OWN_FORMAT = """
def write_history(self, seen):
    hands = {event.seat: event.cards for event in seen.events if event.type == "cards"}
    return " ".join(f"{seen.names[seat]}={card or '??'}" for seat, [card] in hands.items()) + "\\n"

ThreeCard.history_extension, ThreeCard.write_history = "hands", write_history
"""
CONFIG = NO_RATE_LIMITS + table("twenty", "T 6 T T T", preset="classic")
CONFIG += table("three", **THREE) + table("briscola", **BRISCOLA)
CONFIG += table("bot", **BRISCOLA, bots=["greedy"])
CHARLIE = [sys.executable, "-m", "charlie"]


@pytest.fixture(scope="module")
def house(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("guest-history")
    # This copy comes first on the path, so the installed entry point finds it.
    (folder / "game").mkdir()
    (folder / "game" / "three_card.py").write_text(three_card.SOURCE + OWN_FORMAT)
    path = [str(folder / "game"), str(site), os.environ.get("PYTHONPATH")]
    with Server(folder, CONFIG, env={"PYTHONPATH": os.pathsep.join(filter(None, path))}) as server:
        yield server


def get(client, path, **query):
    return client.server.http.get(f"/me/{path}", params=query, headers=bearer(client.session))


def move(player, action=None, **amount):
    turn = player.until("decision", seat=player.seat)
    player.send("move", turn=turn["turn"], action=action or turn["actions"][-1], **amount)


def leave(*players):
    for player in players:
        player.send("leave")
    for player in players:
        player.until("left", seat=player.seat)


def pair(house, table_id, chips):
    players = [Client.seated(house, table_id, name) for name in ("Ann", "=Bob")]
    for player in players:
        player.bet(chips)
    return players


def first_round(client):
    """What a client heard up to the end of its first round."""
    return client.heard[: client.heard.index(client.all_of("round_ended")[0]) + 1]


def faces(text):
    return {card for card in "JQK" if f'"{card}"' in text}


def opened_to(client):
    told = client.all_of("cards_opened") + client.all_of("deal_opened")
    return {opening["card"] for event in told for opening in event["openings"]}


@pytest.fixture(scope="module")
def folded(house):
    """Bob rejoins and folds the first round. The second goes to a showdown."""
    watcher = Client(house, "three")
    ann, bob = pair(house, "three", 20)
    move(ann, "bet", cents=300)
    turn = bob.until("decision", seat=bob.seat)["turn"]
    bob, latecomer = Client(house, "three", bob.session), Client(house, "three")
    bob.send("move", turn=turn, action="fold")
    ann.until("match_started", round=2)
    leave(ann, bob)
    for spectator in (watcher, latecomer):
        spectator.until("round_ended", round=2)
    return ann, bob, watcher, latecomer


@pytest.fixture(scope="module")
def tricks(house):
    """A game of Briscola, which `charlie verify` watches too."""
    command = [*CHARLIE, "verify", "--url", house.url, "--table", "briscola", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as verifier:
        try:
            assert "Watching" in verifier.stderr.readline()
            watcher = Client(house, "briscola")
            players = pair(house, "briscola", 10)
            for _ in range(40):
                move(players[watcher.until("decision")["seat"]])
            for client in (*players, watcher):
                client.until("round_ended")
            verdict = json.loads(verifier.communicate(timeout=30)[0])
        finally:
            verifier.kill()
    return *players, watcher, verdict


def test_no_proof_holds_a_folded_card(folded):
    seen = [faces(json.dumps(first_round(client))) for client in folded]
    assert [len(each) for each in seen] == [1, 1, 0, 0]
    assert seen[0] != seen[1]
    assert all(len(client.all_of("deal_opened")) == 2 for client in folded)


def test_history_and_downloads_hold_no_folded_card(folded):
    for player in folded[:2]:
        own = faces(json.dumps(first_round(player)))
        page = get(player, "rounds", **THREE)
        replay = get(player, f"rounds/{page.json()['rounds'][1]['id']}", **THREE)
        fold, showdown = get(player, "rounds.jsonl", **THREE).text.splitlines()
        assert faces(replay.text) == faces(fold) == own
        assert "cards" not in json.loads(fold)
        assert len(json.loads(showdown)["cards"].split()) == 2, "the third card was never shown"
        hands = get(player, "rounds.hands", **THREE).text.splitlines()
        assert [line.count("??") for line in hands] == [1, 0]
        assert not faces(page.text + get(player, "summary", **THREE).text)


def test_a_replay_is_what_the_seat_was_sent(tricks):
    def of_the_game(events):
        kinds = {"match_started", "cards", "moved", "trump_turned", "trick_won", "decision"}
        return [e | {"seq": 0, "seconds_left": 0} for e in events if e["type"] in kinds]

    for player in tricks[:2]:
        (past,) = get(player, "rounds", **BRISCOLA).json()["rounds"]
        replay = get(player, f"rounds/{past['id']}", **BRISCOLA).json()
        assert of_the_game(replay["events"]) == of_the_game(player.heard)
        points = sum(trick["points"] for trick in player.all_of("trick_won", seat=player.seat))
        assert (past["figures"], past["seat"]) == ({"points": points}, player.seat)
        assert [each["name"] for each in past["players"]] == ["Ann", "=Bob"]
        assert past["net_cents"] == player.all_of("settled", seat=player.seat)[0]["net_cents"]


def test_a_briscola_proof_opens_no_card_of_another_hand(tricks):
    *players, watcher, verdict = tricks
    turned = watcher.all_of("trump_turned")[0]["card"]
    assert opened_to(watcher) == {turned}
    assert (verdict["verified"], verdict["deals"][0]["cards_checked"]) == (True, 1)
    for player in players:
        held = {card for hand in player.all_of("cards", seat=player.seat) for card in hand["cards"]}
        assert opened_to(player) == held | {turned}


def test_verify_passes_the_log_of_a_player_who_rejoined(folded):
    log = "\n".join(map(json.dumps, folded[1].heard))
    done = subprocess.run(
        [*CHARLIE, "verify", "-", "--json"], input=log.encode(), capture_output=True
    )
    assert [deal["cards_checked"] for deal in json.loads(done.stdout)["deals"]] == [1, 2]
    assert done.returncode == 0


def test_briscola_downloads_as_a_record_that_replays_and_as_csv(tricks):
    ann, registry = tricks[0], Registry.discover()
    record = get(ann, "rounds.jsonl", **BRISCOLA).json()
    assert registry.game("briscola").replay("briscola", record, registry) == record["expect"]
    (row,) = csv.DictReader(
        io.StringIO(get(ann, "rounds.csv", **BRISCOLA).content.decode("utf-8-sig"))
    )
    assert (row["opponents"], int(row["points"])) == ("'=Bob", record["expect"]["points"][0])
    assert row["plays"].split() == [each["action"] for each in ann.all_of("moved")]


def test_rounds_are_paged_summed_up_and_their_owners_alone(house, folded):
    ann = folded[0]
    first = get(ann, "rounds", limit=1, **THREE).json()
    last = get(ann, "rounds", limit=1, before=first["next"], **THREE).json()
    assert ([each["net_cents"] for each in last["rounds"]], last["next"]) == ([100], None)
    summary = get(ann, "summary", **THREE).json()
    assert (summary["rounds"], summary["wins"] + summary["losses"]) == (2, 2)
    assert summary["net_cents"] == ann.balance() - 100_000
    assert summary["downloads"] == ["jsonl", "csv", "hands"]
    path = f"rounds/{first['next']}"
    for refused in (
        get(folded[1], path, **THREE),
        get(ann, path),
        get(ann, path, **BRISCOLA),
        get(ann, "rounds.hands", **BRISCOLA),
        get(ann, "rounds.hands"),
        get(ann, "rounds", game="chess"),
    ):
        assert refused.status_code == 404
    assert house.http.get("/me/rounds", params=THREE).status_code == 401


def test_blackjacks_history_counts_no_guest_round(house):
    session, balances = new_guest(house), [100_000]
    for table_id in ("twenty", "bot", "twenty", "bot"):
        player = Client(house, table_id, session)
        player.sit()
        player.bet(10)
        if table_id == "twenty":
            player.play("stand")
            player.until("round_ended")
            balances.append(player.balance())
        else:
            player.until("match_started")
        leave(player)
    summary = get(player, "summary").json()
    assert (summary["rounds"], summary["net_cents"]) == (2, 2000)
    assert [point["balance_cents"] for point in summary["bankroll"]] == balances
    assert len(get(player, "rounds", game="blackjack").json()["rounds"]) == 2
    assert [len(get(player, f"rounds.{kind}").text.splitlines()) for kind in ("jsonl", "csv")] == [
        2,
        3,
    ]
    assert get(player, "summary", **BRISCOLA).json()["rounds"] == 2


def test_the_ledger_is_sound_and_rounds_outlast_their_game(house, folded, tricks):
    check = [*CHARLIE, "ledger", "check", "--json", "--database", house.database]
    verdict = json.loads(subprocess.run(check, capture_output=True).stdout)
    assert (verdict["ok"], verdict["rounds_as_stored"]) == (True, 2), "only Three Card is missing"

    folder = house.folder / "without"
    folder.mkdir()
    back_up(house.database, folder / "charlie.db")
    with Server(folder, table("main")) as without:
        signed_in = {"params": THREE, "headers": bearer(folded[0].session)}
        newest, _ = without.http.get("/me/rounds", **signed_in).json()["rounds"]
        refusal = without.http.get(f"/me/rounds/{newest['id']}", **signed_in)
        assert refusal.status_code == 422
        assert "'three-card' is no longer installed" in refusal.json()["error"]["message"]
        records = without.http.get("/me/rounds.jsonl", **signed_in).text
        assert (records.count("no longer installed"), '"cards"' in records) == (2, False)
