"""Hold'em in the browser. Whatever is asserted here holds for every deal."""

import re
from random import Random

from playwright.sync_api import expect

from charlie_holdem import DECK
from charlie_holdem.cards import hand_name, strength
from tests.browser.axe import assert_accessible
from tests.browser.geometry import SIZES, assert_fits
from tests.support.client import bearer, new_guest

MARKUP = "<img src=x onerror=alert(1)>"
TABLE = [".nameplate .behind", ".near .face", ".made", ".pots > *", ".prompt", ".stack-row .quiet"]
CONTROLS = [
    ".acts button:enabled",
    ".size",
    ".raise-total",
    ".ask",
    ".dealer-button:not([hidden])",
    ".hint",
]

RANK = """async (hands) => {
  const { bestHand, handName, equity } = await import("/api/v1/games/holdem/ranking.js");
  const ranked = hands.map((cards) => ({ ...bestHand(cards), name: handName(cards) }));
  return [ranked, equity(["As", "Ad"], [], 2, 20000)];
}"""


def open_table(house, **body):
    body = {"game": "holdem", "pace": 0, "turn_seconds": 600} | body
    opened = house.http.post("/tables", json=body, headers=bearer(new_guest(house)))
    return f"{house.url}/tables/{opened.raise_for_status().json()['id']}"


def cards_in(place):
    return place.locator(".face").evaluate_all("(cards) => cards.map((card) => card.ariaLabel)")


def test_two_clicks_deal_against_bots_and_hands_rank_as_at_the_house(house, visitor):
    player = visitor(house.url, width=360, height=640)
    player.press("Caller", "Buy in")
    expect(player.page.locator(".poker-seat .face")).to_have_count(12)

    random = Random(1)
    decks = (DECK, DECK[::2], DECK[:20], DECK[::4], DECK[:16] + DECK[48:])
    hands = [random.sample(deck, size) for deck in decks for size in (5, 6, 7) for _ in range(60)]
    ranked, aces = player.page.evaluate(RANK, hands)
    assert [each["name"] for each in ranked] == list(map(hand_name, hands))
    assert [strength(each["five"]) for each in ranked] == list(map(strength, hands))
    orders = sorted({(strength(each["five"]), each["strength"]) for each in ranked})
    assert [ours for _, ours in orders] == sorted({ours for _, ours in orders})
    assert abs(aces - 0.735) < 0.02


def test_a_phone_plays_a_hand_at_a_full_table(house, visitor):
    table = open_table(house, bots=["caller"] * 8, advisor="tight", settings={"ante": 1})
    player = visitor(table, width=360, height=640)
    page, log = player.page, player.page.get_by_role("log")
    player.press("Sit down")
    page.get_by_label("Buy in amount", exact=True).fill("100")
    player.press("Buy in")
    expect(player.button("Call 2")).to_be_enabled()
    page.keyboard.press("e")
    player.sees(re.compile(r"^\d+% against 8 random hands"))
    player.press("Hint", "Top up to 200", "Sit out")
    player.sees("Hint:")
    assert_fits(page, [*TABLE, *CONTROLS, ".ring .face"], [*SIZES, (820, 1180)])
    assert_accessible(page)

    # The antes, the blinds and two calls make 16, and this player's call 18.
    for size, total in (
        ("Half the pot", "Raise to 11"),
        ("Pot", "Raise to 20"),
        ("All in", "All in 99"),
    ):
        player.press(size)
        expect(player.button(total)).to_be_visible()
    amount = page.get_by_label("Total to raise to")
    amount.fill("3")
    player.press("Raise")
    assert amount.evaluate("(box) => box.validationMessage").endswith("whole chips from 4 to 99.")
    amount.fill("10")
    amount.press("Enter")
    for street in ("Flop:", "Turn:", "River:"):
        expect(log).to_contain_text(street)
        expect(page.get_by_role("group", name="Pots")).to_have_text("Pot 99")
        expect(player.button("Check")).to_be_enabled()
        page.locator("body").press("c")

    player.sees("You are sitting out.")
    expect(page.locator(".verdict").first).to_contain_text(" with ")
    expect(page.locator(".winner .face").first).not_to_have_class(re.compile("back"))
    assert page.locator(".face.wins").count() >= 5
    assert_fits(page, [*TABLE, ".board .face", ".winner .face"])
    stack = float(player.seat.locator(".behind").inner_text())
    expect(page.locator(".bankroll")).to_have_text(re.compile(f"^{int(900 + stack):,}"))
    player.press("I'm back")
    expect(log).to_contain_text("Hand 2")
    assert float(player.seat.locator(".behind").inner_text()) >= 197

    page.goto(f"{house.url}/history?game=holdem")
    page.get_by_role("button", name=re.compile("Replay")).first.click()
    expect(page.get_by_role("dialog").locator(".poker-seat")).to_have_count(9)
    assert page.get_by_role("dialog").locator(".ring .face:not(.back)").count() == 0


def test_friends_see_side_pots_but_never_each_others_cards(house, visitor):
    link = open_table(house, bots=["caller"])
    host, friend = visitor(link), visitor(link)
    host.page.get_by_label("Your name").fill(MARKUP)
    for person in (host, friend):
        person.press("Sit down")
        expect(person.seat).to_be_visible()
    host.page.get_by_label("Buy in amount", exact=True).fill("40")
    for person in (host, friend):
        person.press("Buy in")
    expect(friend.seat.locator(".face")).to_have_count(2)
    cards = cards_in(friend.seat)
    friend.page.reload()
    expect(friend.seat.locator(".face")).to_have_count(2)
    assert cards_in(friend.seat) == cards
    expect(friend.page.get_by_role("group", name=MARKUP)).to_be_visible()
    expect(friend.page.locator("main img")).to_have_count(0)
    spectator = visitor(link)
    expect(spectator.page.locator(".face.back")).to_have_count(6)
    assert not any(card in each.page.content() for card in cards for each in (host, spectator))

    friend.press("All in")
    friend.page.get_by_label("Total to raise to").fill("60")
    friend.press("Raise to 60")
    host.press("Call 38")
    pots = spectator.page.get_by_role("group", name="Pots").locator(".pot")
    expect(pots).to_have_text(["Total 160", "Main 120", "Side 1 40"])
    expect(host.seat).to_contain_text("All in")


def test_a_person_plays_a_tournament(house, visitor):
    player = visitor(house.url, width=360, height=640)
    player.press("New tournament")
    player.page.get_by_role("combobox", name="Game").select_option("holdem")
    player.submit("Create", Rounds="1")
    player.press("Done", "Start")
    player.page.get_by_role("region", name="Join").get_by_role("link").click()
    player.press("Join", "Play")
    expect(player.seat.locator(".face")).to_have_count(2)
    assert_fits(player.page, [*TABLE[:5], "charlie-scorecard p"], [(360, 640), (640, 360)])
