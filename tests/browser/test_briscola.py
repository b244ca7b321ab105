"""Briscola in the browser. Whatever is asserted here holds for every deal."""

import re

import pytest
from playwright.sync_api import expect

from charlie_briscola import DECK, Briscola
from tests.browser.axe import assert_accessible
from tests.browser.geometry import SIZES, assert_fits
from tests.support.client import bearer, new_guest

MARKUP = "<img src=x onerror=alert(1)>"
BACKS = ["Face-down card"] * 3
IN_PLAY = ["button.slot", ".held.far", ".scoreplate", ".stock .caption", ".trick .slot", ".prompt"]

# An observer runs only between tasks, so it sees a finished trick only if the page rests on it.
WATCH_TRICKS = """() => new MutationObserver(() => {
  const trick = document.querySelector(".trick.taken");
  if (trick) window.cardsSeen = trick.querySelectorAll("[role=img]").length;
}).observe(document.querySelector(".briscola"), { subtree: true, childList: true })"""

DRAW_DECK = """async (cards) => {
  const { drawCard } = await import("/api/v1/games/briscola/card.js");
  return cards.map(drawCard).map((card) => [card.ariaLabel, card.innerHTML]);
}"""


def place(person, name):
    return person.page.get_by_role("group", name=name, exact=True)


def choose(person, name):
    listing = person.page.get_by_role("article", name="Play Briscola")
    listing.get_by_role("button", name=name).click()


def cards_in(places):
    return places.get_by_role("img").evaluate_all("(cards) => cards.map((card) => card.ariaLabel)")


def playable(person):
    return place(person, "Your hand").locator("[aria-disabled=false]")


def hand_of(person):
    expect(playable(person)).to_have_count(3)
    return cards_in(playable(person))


def points(person, name):
    return int(place(person, name).locator("b").inner_text())


def play_out(person, tricks_done=0):
    """Play the first card of the hand by its key, to the end of the game."""
    log = person.page.get_by_role("log")
    for done in range(tricks_done, 20):
        expect(log.get_by_text("the trick:")).to_have_count(done)
        person.page.keyboard.press(playable(person).first.get_attribute("aria-keyshortcuts"))


def open_table(house, **body):
    body = {"game": "briscola", "pace": 0} | body
    return house.http.post("/tables", json=body, headers=bearer(new_guest(house)))


def test_two_clicks_deal_against_a_bot_and_a_trick_waits_to_be_seen(house, visitor):
    player = visitor(house.url, width=360, height=640)
    player.press("Greedy", "Play for 10")
    table_url = player.page.url
    expect(playable(player)).to_have_count(3)
    player.page.evaluate(WATCH_TRICKS)
    playable(player).first.click()
    expect(place(player, "Last trick").get_by_role("img")).to_have_count(2)
    assert player.page.evaluate("cardsSeen") == 2

    player.page.get_by_role("link", name="Charlie").click()
    player.press("Greedy")
    player.sees("32 cards left")
    assert player.page.url == table_url

    drawn = player.page.evaluate(DRAW_DECK, [str(card) for card in DECK])
    assert len({name for name, _ in drawn}) == len({art for _, art in drawn}) == 40
    for card, (name, _) in zip(DECK, drawn, strict=True):
        assert name.endswith(f", {card.points or 'no'} points")


def test_a_phone_plays_a_whole_game_by_keys_with_a_hint(house, visitor):
    table = open_table(house, bots=["greedy"], advisor="greedy", turn_seconds=600).json()
    player = visitor(f"{house.url}/tables/{table['id']}", width=360, height=640, motion=None)
    player.press("Sit down", "Play for 10")
    first, *kept = hand_of(player)
    player.page.keyboard.press("1")
    player.sees("32 cards left")
    assert hand_of(player)[1:] == kept
    assert first.removesuffix(", trump") in cards_in(place(player, "Last trick"))

    player.page.keyboard.press("h")
    advised = player.page.get_by_role("img", name=re.compile("advised$"))
    player.sees(f"Hint: {advised.get_attribute('aria-label').partition(',')[0]}.")
    assert_fits(player.page, IN_PLAY, [*SIZES, (820, 1180)])
    assert_accessible(player.page)
    player.press("How to play")
    player.sees("you need not follow suit")
    player.press("Done", "Log")
    player.has_in_sight(player.page.get_by_role("log"))
    player.press("Log")

    advised.locator("..").focus()
    play_out(player, tricks_done=1)
    player.sees("Play again?")
    mine, theirs = points(player, "Your points"), points(player, "Points of greedy")
    assert mine + theirs == 120
    verdict, chips = {1: ("You win", "1,010"), 0: ("A draw", "1,000"), -1: ("greedy wins", "990")}[
        (mine > 60) - (mine < 60)
    ]
    result = player.page.locator(".announcement")
    expect(result).to_contain_text(f"{verdict}{max(mine, theirs)} to {min(mine, theirs)}")
    expect(player.page.locator(".bankroll")).to_have_text(f"{chips} chips")
    expect(place(player, "Stock")).to_have_text(re.compile(r"Trumps: \w+No cards left"))
    assert_fits(player.page, [".announcement", ".scoreplate", ".deal"])
    expect(player.button("Play for 10")).to_be_focused()
    player.page.keyboard.press("Enter")
    player.sees("34 cards left")


def test_friends_meet_by_a_link_and_nobody_else_sees_a_hand(house, visitor):
    host = visitor(house.url)
    host.page.get_by_label("Your name").fill(MARKUP)
    choose(host, "Play a friend")
    link = host.page.get_by_role("dialog").get_by_label("Invite link").input_value()
    host.press("Done", "Play for 10")
    host.sees("Waiting for a second player")
    friend = visitor(link)
    friend.press("Sit down", "Play for 10")
    playable(host).first.click()
    hand = hand_of(friend)

    friend.page.reload()
    assert hand_of(friend) == hand
    assert cards_in(place(friend, f"Hand of {MARKUP}")) == BACKS[:2]
    expect(friend.page.get_by_role("log")).to_contain_text(f"{MARKUP} leads the ")
    expect(friend.page.locator("main img")).to_have_count(0)

    spectator = visitor(link)
    expect(place(spectator, "Trick").get_by_role("img")).to_have_count(1)
    assert cards_in(spectator.page.locator(".held")) == BACKS + BACKS[:2]
    for onlooker in (host, spectator):
        assert not any(card.partition(",")[0] in onlooker.page.content() for card in hand)


def test_a_person_plays_a_tournament(house, visitor):
    player = visitor(house.url, width=360, height=640)
    player.press("New tournament")
    player.page.get_by_role("combobox", name="Game").select_option("briscola")
    player.submit("Create", Rounds="1")
    player.press("Done", "Start")
    player.page.get_by_role("region", name="Join").get_by_role("link").click()
    player.press("Join", "Play for 10")
    expect(playable(player)).to_have_count(3)
    assert_fits(player.page, [*IN_PLAY, "charlie-scorecard p"], [(360, 640), (640, 360)])
    playable(player).first.click()
    player.sees("32 cards left")


def test_the_options_set_the_stake_and_the_opponent(house, visitor):
    player = visitor(house.url)
    choose(player, "Options")
    player.page.get_by_label("Opponent").select_option("random")
    player.submit("Open table", Stake="25")
    expect(player.button("Play for 25")).to_be_visible()
    expect(place(player, "Points of random")).to_be_visible()


@pytest.mark.parametrize("key", ["bots", "advisor"])
@pytest.mark.parametrize(
    ("spec", "cause"), [("greedy:depth=99", "no options here"), ("mine.py", "files cannot be")]
)
def test_a_private_table_names_neither_options_nor_files(house, key, spec, cause):
    refusal = open_table(house, **{key: [spec] if key == "bots" else spec})
    assert refusal.is_client_error
    assert cause in refusal.json()["error"]["message"]


def test_the_menu_has_every_bot_and_a_private_table_gets_the_games_advisor(house):
    menus = {menu["name"]: menu for menu in house.http.get("/games").json()["games"]}
    bots = menus["briscola"]["bots"]
    assert list(bots) == list(Briscola.bot_names())
    assert all(bots.values())
    assert open_table(house).json()["advisor"] == Briscola.default_advisor
    assert open_table(house, advisor=None).json()["advisor"] is None
