"""Betting on several boxes."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.client import Client
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

MINUS = "\N{MINUS SIGN}"
CONFIG = NO_RATE_LIMITS + "".join(
    [
        table("three", "Kh 5s Ts 9c Kh 6s 7d 9d 9h", boxes=3, side_bets=["perfect-pairs"]),
        table("insured", "T T A 9 9 K", boxes=2),
        table("purse", "5 5 9 6 6 8", boxes=2),
        table("tight", "K", boxes=3, bet_seconds=600, bots=["dealer"] * 5),
        table("stored", "K", boxes=2),
    ]
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("boxes"), CONFIG) as running:
        yield running


@pytest.fixture
def seated_at(server, visitor):
    return lambda table_id: visitor(f"{server.url}/tables/{table_id}", width=390).sit()


def has_stakes(person, *chips):
    expect(person.seat.locator(".bet-circle")).to_have_text([str(each) for each in chips])


def test_three_boxes_are_dealt_in_order_and_outlast_reloads(server, seated_at):
    # With a free place on each side, Ann's own seat is the second to be dealt to.
    first = Client.seated(server, "three")
    ann = seated_at("three")
    first.send("leave")
    expect(ann.page.locator("charlie-seat")).to_have_count(1)
    ann.page.get_by_role("button", name="Perfect Pairs").click()
    ann.page.keyboard.type("+1+2v")
    has_stakes(ann, 5, 10, 30)
    expect(ann.button("Box 1")).to_have_attribute("aria-pressed", "true")
    expect(ann.button("Add a box")).to_have_count(0)
    ann.press("Deal")
    ann.sees("Box 1: 20 against 9")
    has_stakes(ann, 5, 10, 30)
    ann.press("Stand")
    ann.sees("Box 2: 11 against 9")
    ann.page.reload()
    ann.press("Advice")
    ann.sees("Advice: Double")
    ann.press("Double", "Stand")
    ann.has_results("Win +5", "Win +20", f"Lose {MINUS}30")
    ann.sees("You win 120. Place your bet.")
    ann.has_chips("1,120")
    expect(ann.page.get_by_role("log")).to_contain_text(
        f"Dealer has 18. Box 1: +5. Box 2: +20. Box 3: {MINUS}30. You win 120."
    )

    ann.press("Box 2", "Clear", "Remove")
    ann.page.reload()
    has_stakes(ann, 5, 30)
    ann.press("Rebet")
    has_stakes(ann, 5, 10, 30)
    expect(ann.page.get_by_role("button", name="Perfect Pairs")).to_have_text("Perfect Pairs 5")


def test_each_box_is_offered_insurance(seated_at):
    ann = seated_at("insured")
    ann.press("Add a box", "25", "Deal")
    ann.sees("Box 1: Insure for 2.50?")
    ann.press("No insurance")
    ann.sees("Box 2: Insure for 15?")
    ann.press("Insurance")
    ann.sees("You lose 5.")


def test_the_boxes_share_one_bankroll(seated_at):
    ann = seated_at("purse")
    bet = ann.page.get_by_role("spinbutton", name="Bet")
    bet.fill("500")
    ann.press("Add a box")
    bet.fill("3")
    ann.sees("Box 2: Bets here run from 5 to 500.")
    bet.fill("500")
    ann.press("Deal")
    expect(ann.button("Hit")).to_be_enabled()
    expect(ann.button("Double")).to_be_disabled()


def test_a_box_gives_its_place_to_a_newcomer(server, seated_at):
    ann = seated_at("tight")
    ann.press("Add a box")
    expect(ann.button("Add a box")).to_have_count(0)
    Client.seated(server, "tight")
    ann.sees("There is room for 1 of your boxes.")
    expect(ann.button("Deal")).to_be_disabled()
    ann.press("Clear", "Deal")
    ann.sees("Waiting for other bets")


def test_a_slip_stored_for_one_box_still_opens(seated_at):
    ann = seated_at("stored")
    key = "charlie.preference.v1.slip"
    owner = json.loads(ann.page.evaluate("(key) => localStorage[key]", key))["owner"]
    draft, last = ({"chips": chips, "side_bets": {}} for chips in (40, 15))
    slip = json.dumps({"owner": owner, "draft": draft, "last": last})
    ann.page.add_init_script(f"localStorage[{key!r}] = {slip!r}")
    ann.page.reload()
    has_stakes(ann, 40)
    ann.press("Rebet")
    has_stakes(ann, 15)


def test_a_private_table_may_allow_boxes(server, visitor):
    ann = visitor(server.url)
    expect(ann.page.get_by_role("article", name="three")).to_contain_text("Up to 3 boxes each")
    ann.press("Open a private table")
    ann.page.get_by_label("Boxes for each player").select_option("2")
    ann.press("Open table", "Add a box")
    has_stakes(ann, 5, 5)
