"""The manual's game, installed from outside, in the browser."""

import json
import os
import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.geometry import assert_fits
from tests.support import three_card
from tests.support.client import bearer, new_guest
from tests.support.manual import blocks
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

MARKUP = "<img src=x onerror=alert(1)>"
VIEW = next(b.text for b in blocks("add-a-game.md") if "export default" in b.text)
VARIANTS = """
from dataclasses import dataclass
from pathlib import Path

WEB = Path(__file__).parent / "web"

@dataclass(slots=True)
class AnteTaken(games.Event):
    type = "ante_taken"
    seat: int
    pot_cents: int

class LoudHand(Hand):
    def deal(self):
        yield AnteTaken(self.first, 200)
        yield games.held_face_up(None, ["<i>"])
        yield from super().deal()

class Drawn(ThreeCard):
    browser_folder = WEB / "drawn"

class Faulty(ThreeCard):
    browser_folder = WEB / "faulty"
    keeps_stacks = False
    events = (AnteTaken,)

    def start(self, players, cards):
        return LoudHand(self.settings, players, cards)

@charlie.hookimpl
def charlie_games():
    return {"three-card": ThreeCard, "drawn": Drawn, "faulty": Faulty}
"""
FAULTY_VIEW = """
export const drawsActions = true;
export default (element) => (view, event) => {
  element.textContent = "So far so good";
  if (event?.type === "cards") throw new Error("no cards, please");
};
"""
THREE = {"game": "three-card"}
CONFIG = NO_RATE_LIMITS + table("bot", **THREE, bots=["caller"], advisor="bluffer:bluffs=0")
CONFIG += table("main") + table("pair", **THREE)
CONFIG += "".join(table(game, game=game, bots=["caller"]) for game in ("drawn", "faulty"))


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guest-games")
    views = {"web/drawn/view.js": VIEW, "web/faulty/view.js": FAULTY_VIEW}
    site = three_card.install(folder, three_card.SOURCE + VARIANTS, views)
    path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    with Server(folder, CONFIG, env={"PYTHONPATH": path}) as server:
        yield server


def card_of(seat):
    return seat.get_by_role("img").get_attribute("aria-label")


def log_of(person):
    return person.page.get_by_role("log")


def test_from_the_lobby_a_phone_plays_a_bot_and_the_result_outlasts_the_next_deal(games, visitor):
    ann = visitor(games.url, width=360, height=640)
    listing = ann.page.get_by_role("article", name="bot")
    expect(listing).to_contain_text("Three Card2 players · Stake 20 · Max bet 5")
    listing.get_by_role("button", name="Sit down").click()
    ann.press("Buy in for 20", "Hint")
    ann.sees("Hint: Bet. 5 chips." if card_of(ann.seat) == "K" else "Hint: Check.")
    ann.can_reach("Check", "Bet", "Sit out", "Leave")
    ann.has_in_sight(ann.seat.get_by_role("img"), log_of(ann))
    assert_accessible(ann.page)
    assert_fits(ann.page, [".card", ".plate", ".bankroll", ".play", ".match-log", ".hint"])

    amount = ann.page.get_by_label("Bet amount", exact=True)
    amount.fill("6")
    ann.press("Bet")
    assert "5" in amount.evaluate("(box) => box.validationMessage")
    amount.fill("3")
    ann.press("Bet")
    expect(log_of(ann)).to_contain_text(re.compile("You: bet 3caller: call.*higher card.*Round 2"))
    result = ann.page.locator(".match-results")
    ann.has_in_sight(result)
    won = result.inner_text() == "Round 1: You win 4 · caller loses 4"
    assert won or result.inner_text() == "Round 1: You lose 4 · caller wins 4"
    expect(ann.seat).to_contain_text("Stack 24" if won else "Stack 16")
    expect(ann.page.locator(".bankroll")).to_have_text("1,004 chips" if won else "996 chips")

    ann.press("Sit out", "Check")
    ann.sees("You are sitting out.")
    ann.press("Leave", "Play now")
    expect(ann.button("Deal")).to_be_visible()


def test_two_people_keep_their_cards_secret_through_a_reload(games, visitor):
    ann = visitor(f"{games.url}/tables/pair")
    ann.page.get_by_label("Your name").fill(MARKUP)
    ann.sit().press("Buy in for 20")
    ann.sees("Waiting for 1 more player")
    bob = visitor(f"{games.url}/tables/pair").sit()
    bob.press("Buy in for 20")
    ann.press("Bet")
    expect(bob.button("Fold")).to_be_visible()
    hers, his = card_of(ann.seat), card_of(bob.seat)

    bob.page.reload()
    expect(log_of(bob).locator("p")).to_have_text(
        ["Round 1", f"You hold {his}", f"{MARKUP}: bet 1"]
    )
    assert card_of(bob.seat) == his
    assert card_of(bob.page.get_by_role("group", name=MARKUP)) == "face-down card"
    assert_accessible(bob.page)
    bob.press("Fold")
    for person, other_card in ((ann, his), (bob, hers)):
        expect(log_of(person)).to_contain_text("Round 2")
        assert other_card not in log_of(person).inner_text().partition("Round 2")[0].split()
        expect(person.page.locator("main img")).to_have_count(0)
    ann.sees("Round 1: You win 1")

    second_tab = visitor(ann.page.url, beside=ann)
    expect(second_tab.seat).to_be_visible()
    ann.sees("You are playing in another tab.")


def test_the_manuals_module_draws_the_table_and_makes_moves(games, visitor):
    ann = visitor(f"{games.url}/tables/drawn")
    ann.press("Sit down", "Buy in for 20")
    own_view = ann.page.locator("charlie-module-view")
    expect(own_view).to_contain_text(re.compile("Your card is [JQK]"))
    expect(ann.seat).to_be_hidden()
    expect(ann.button("Check")).to_have_count(0)
    own_view.get_by_role("button", name="bet").click()
    expect(log_of(ann)).to_contain_text("You: bet 1caller: call")


def test_a_module_that_fails_gives_way_to_the_default_view(games, visitor):
    ann = visitor(f"{games.url}/tables/faulty")
    ann.sees("So far so good")
    ann.press("Sit down", "Play for 20")
    expect(log_of(ann)).to_contain_text(": ante taken (pot 2)On the table: <i>")
    assert card_of(ann.page.get_by_role("group", name="The table's cards")) == "<i>"
    ann.press("Check")
    # Without lasting stacks, the finished round stays on show until the player asks for another.
    expect(ann.button("Play for 20")).to_be_visible()
    expect(ann.seat).to_contain_text(re.compile("[+\u2212]1"))
    assert card_of(ann.page.get_by_role("group", name="caller")) in "JQK"


def test_an_owner_finds_a_private_table_of_a_guest_game_in_the_lobby(games, visitor):
    session = new_guest(games)
    games.http.post("/tables", json=THREE | {"name": "Ours"}, headers=bearer(session))
    ann = visitor(games.url)
    ann.page.evaluate(f"localStorage.setItem('charlie.v1.token', {json.dumps(session['token'])})")
    ann.page.reload()
    listing = ann.page.get_by_role("article", name="Ours")
    expect(listing).to_contain_text("Three Card")
    listing.get_by_role("button", name="Watch").click()
    ann.sees("Waiting for 2 more players")
    expect(ann.page.get_by_label("Invite link")).to_have_value(ann.page.url)


def test_a_tournament_of_a_guest_game_is_made_played_and_ranked(games, visitor):
    ann = visitor(games.url, width=360, height=640)
    ann.press("New tournament")
    ann.page.get_by_label("Game").select_option("three-card")
    ann.page.get_by_label("Opponent").select_option("caller")
    ann.submit("Create", Stake="30", Rounds="1")
    ann.press("Done", "Start")
    ann.page.get_by_role("region", name="Join").get_by_role("link").click()
    ann.sees("Against caller")
    ann.press("Join", "Play for 30")
    expect(ann.page.get_by_role("group", name="Tournament")).to_contain_text("Round 1 of 1")
    expect(ann.button("Check")).to_be_visible()
    assert_fits(ann.page, [".card", ".plate", ".play", "charlie-scorecard p"])
    ann.press("Check", "Standings")
    ann.sees(re.compile("wins with (999|1,001) chips"))
    expect(ann.button("Download CSV")).to_be_enabled()
    expect(ann.page.get_by_role("region", name="Skill and luck")).to_be_hidden()
