"""The history page, on a desktop and on a phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

HOSTILE = "<img src=x onerror=alert(1)>"
BOTH_SIZES = pytest.mark.parametrize("width", [1280, 360])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = NO_RATE_LIMITS + table("twenty", "Kh 6 Qd T T", preset="classic")
    config += table("crowded", "8", preset="classic", bots=["dealer"] * 6)
    config += table("boxes", "8", preset="classic", boxes=3, bots=["dealer"] * 4)
    counted = "2 3 4 5 6 2 3  Kh A Kh 9"
    config += table("counted", counted, preset="single-deck", side_bets=["perfect-pairs"])
    with Server(tmp_path_factory.mktemp("history"), config) as running:
        yield running


def after_rounds(server, table_id, rounds):
    player = Client.seated(server, table_id)
    for actions in rounds:
        player.bet(10)
        player.play(*actions.split())
        player.until("betting_opened")
    player.close()
    return player.session


@pytest.fixture(scope="module")
def regular(server):
    return after_rounds(server, "twenty", ["stand"] * 11 + ["hit"])


@pytest.fixture(scope="module")
def splitter(server):
    return after_rounds(server, "crowded", ["split split split stand stand stand stand"])


def open_history(visitor, server, session, width, height=800):
    person = visitor(f"{server.url}/history", width=width, height=height)
    person.sees("Log in to see your rounds")
    person.page.evaluate(
        "async (token) => (await import('/static/js/net/storage.js')).remember('token', token)",
        session["token"],
    )
    person.page.reload()
    return person


def assert_usable(page):
    assert page.evaluate(
        "[...document.querySelectorAll('html, dialog')].every(e => e.scrollWidth <= e.clientWidth)"
    )
    assert_accessible(page)


@BOTH_SIZES
def test_the_summary_the_rounds_and_the_downloads(visitor, server, regular, width):
    person = open_history(visitor, server, regular, width)
    page = person.page
    expect(page.locator(".history-tiles .history-figure")).to_contain_text(
        ["+100", "12", "91.6%", "15.5"]
    )
    expect(page.get_by_role("img", name="from 1,000 to 1,100 chips")).to_be_visible()
    person.sees("Pair of 10s against 6, once")
    rounds = page.get_by_role("region", name="Rounds").get_by_role("listitem")
    expect(rounds).to_have_count(10)
    expect(rounds.first).to_contain_text("1 mistake")
    person.press("Older rounds")
    expect(rounds).to_have_count(12)
    expect(person.button("Older rounds")).to_be_hidden()
    assert_usable(page)
    with page.expect_download() as records:
        person.press("Download records")
    lines = records.value.path().read_text().splitlines()
    assert [json.loads(line)["plays"] for line in lines] == ["stand"] * 11 + ["hit"]
    refusal = {"error": {"code": "rate_limited", "message": "too much was asked"}}
    page.route("**/rounds.csv*", lambda route: route.fulfill(status=429, json=refusal), times=1)
    person.expect_console_error("status of 429")
    person.press("Download CSV")
    person.sees("Too much was asked.")
    with page.expect_download() as sheet:
        person.press("Download CSV")
    assert len(sheet.value.path().read_bytes().splitlines()) == 13


@BOTH_SIZES
def test_a_round_replays_card_by_card_with_its_verdicts(visitor, server, regular, width):
    person = open_history(visitor, server, regular, width)
    page = person.page
    opener = page.get_by_role("button", name="Replay the latest")
    opener.click()
    caption = page.get_by_role("dialog").get_by_role("status")
    person.press("Step")
    expect(caption).to_have_text("You get the king of hearts.")
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("You chose Hit; the chart says Stand. That costs 15.5")
    expect(person.dealer.get_by_role("img", name="face-down card")).to_be_visible()
    assert_usable(page)
    page.keyboard.press("End")
    person.press("Back", "Back", "Play")
    expect(caption).to_have_text("You lose 10 chips.")
    expect(person.seat).to_contain_text("30 · Bust")
    expect(person.button("Play")).to_be_visible()
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()


@BOTH_SIZES
def test_seven_seats_and_four_hands_fit_the_replay(visitor, server, splitter, width):
    person = open_history(visitor, server, splitter, width)
    person.page.get_by_role("button", name="Replay round").click()
    person.press("Step")
    person.page.keyboard.press("End")
    expect(person.seat.get_by_text("16 · Win +10")).to_have_count(4)
    assert_usable(person.page)


@pytest.fixture(scope="module")
def twelve_hands(server):
    player = Client.seated(server, "boxes")
    player.send("bet", chips=10, more_boxes=[{"chips": 10}] * 2)
    own = {player.seat, *(player.until("seated", box_of=player.seat)["seat"] for _ in range(2))}
    player.until("round_started")
    while (turn := player.until("turn", "betting_opened"))["type"] == "turn":
        if turn["seat"] in own:
            player.answer(turn, "split" if "split" in turn["actions"] else "stand")
    player.close()
    return player.session


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_three_boxes_of_four_hands_are_one_row_and_all_in_sight(
    visitor, server, twelve_hands, size
):
    person = open_history(visitor, server, twelve_hands, *size)
    rounds = person.page.get_by_role("region", name="Rounds").get_by_role("listitem")
    expect(rounds).to_contain_text(["bet 30 on 3 boxes"])
    rounds.get_by_role("button").click()
    person.press("Step")
    person.page.keyboard.press("End")
    hands = person.page.locator(".replay-own .replay-hand")
    expect(hands).to_have_count(12)
    person.has_in_sight(person.dealer, *hands.all())
    person.can_reach("Close", "Back", "Step")
    assert_usable(person.page)


def test_a_row_has_its_side_bets_and_an_index_play_is_no_mistake(visitor, server):
    player = Client.seated(server, "counted")
    for actions, side_bets in (("stand", {}), ("insure stand", {"perfect-pairs": 5})):
        player.bet(10, **side_bets)
        player.play(*actions.split())
        player.until("betting_opened")
    player.close()
    person = open_history(visitor, server, player.session, 360)
    row = person.page.get_by_role("region", name="Rounds").get_by_role("listitem").first
    for part in (
        "10 + 5 on Perfect pairs",
        "Insurance \N{MINUS SIGN}5",
        "Perfect pairs +",
        "1 count play",
    ):
        expect(row).to_contain_text(part)
    assert_usable(person.page)
    row.get_by_role("button").click()
    person.press(*["Step"] * 5)
    person.sees("Insurance was right: it is the Hi-Lo index play at a true count of +4.")


def test_an_empty_history_fills_and_a_table_s_name_stays_text(visitor, server):
    session = new_guest(server)
    person = open_history(visitor, server, session, 360)
    person.sees("No rounds yet")
    assert_usable(person.page)
    private = server.http.post(
        "/tables", json={"name": HOSTILE, "pace": 0}, headers=bearer(session)
    )
    player = Client(server, private.json()["id"], session)
    player.sit()
    player.bet(10)
    while (message := player.until("turn", "round_ended"))["type"] == "turn":
        player.answer(message, "stand" if "stand" in message["actions"] else "decline")
    player.close()
    person.page.reload()
    person.sees(HOSTILE)
