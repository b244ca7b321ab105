"""Tournaments in the browser: the organiser, an entrant's phone and the projector."""

import csv
import json
import re
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.geometry import DEALER, assert_fits
from tests.support.client import balance_of, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import table
from tests.support.tournaments import Tournament, play_round

PHONE = {"width": 360, "height": 640}
PROJECTOR = {"width": 1280, "height": 720}
MARKUP = "<img src=x onerror=alert(1)>"
REFUSED = "status of 4"
HOUSE_IS_DOWN = "ERR_CONNECTION|ERR_EMPTY_RESPONSE|ERR_SOCKET|WebSocket|status of 503"
SCORECARD = ["charlie-scorecard p", ".prompt"]
OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((node) => {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  const at = (y) => node.contains(document.elementFromPoint((left + right) / 2, y));
  return !at(top + 2) || !at(bottom - 2) || right > innerWidth;
}).map((node) => node.textContent || node.alt)"""

# It is still in mid-tournament when the house crashes, however slowly the test runs.
PATIENT_BOT = """
import time
from pathlib import Path

import charlie

class Patient(charlie.Bot):
    bets = 0

    def bet(self, betting):
        self.bets += 1
        while self.bets > 1 and not Path(__file__).with_name("go on").exists():
            time.sleep(0.05)
        return 10

    def play(self, turn):
        return "stand"
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = "[limits]\nentrants = 60\n" + table("main")
    with Server(tmp_path_factory.mktemp("tournaments"), config) as running:
        yield running
        assert "Traceback" not in running.log


def page_of(cup, which=""):
    return f"{cup.server.url}{cup.path}{which}"


def rows(person):
    return person.page.get_by_role("list", name="Standings").get_by_role("listitem")


def scorecard(person):
    return person.page.get_by_role("group", name="Tournament")


def join(person, name):
    person.page.get_by_label("Your name").fill(name)
    person.press("Join")


def stand_to_the_end(person, played):
    """Finish the round in play, and wait until the scorecard reads `played`."""
    over = scorecard(person).get_by_text(played)
    plays = person.page.locator(".play:is(.stand, .decline):enabled:visible")
    while not over.count():
        expect(over.or_(plays)).to_be_visible()
        if plays.count():
            person.page.keyboard.press(plays.get_attribute("aria-keyshortcuts"))


def downloaded(person, button):
    with person.page.expect_download() as download:
        person.press(button)
    return Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()


def assert_projects(person, *selectors):
    """On either projector the page does not scroll, and shows all of `selectors`."""
    for width, height in ((1920, 1080), (1280, 720)):
        person.page.set_viewport_size({"width": width, "height": height})
        assert person.page.evaluate("document.documentElement.scrollHeight") == height
        for selector in selectors:
            assert person.page.locator(selector).count()
            assert person.page.evaluate(OUT_OF_SIGHT, selector) == []


def test_bots_and_a_phone_play_through_a_crash_to_the_final_page(server, visitor, tmp_path):
    cup = Tournament(server, name="Week 3", rounds=3, chips=500, seed=3, turn_seconds=600)
    (tmp_path / "patient.py").write_text(PATIENT_BOT)
    bots = [cup.bot("basic"), cup.bot(tmp_path / "patient.py", "--name", "Patient")]
    try:
        screen = visitor(page_of(cup, "/watch"), **PROJECTOR)
        ann = visitor(page_of(cup), **PHONE)
        ann.sees("500 chips each")
        assert_accessible(ann.page)
        join(ann, "Ann")
        ann.sees("The tournament has not started.")
        expect(ann.button("Deal")).to_be_hidden()
        expect(ann.page.locator(".notice:visible")).to_have_count(0)
        expect(rows(screen)).to_have_count(3, timeout=120_000)
        for control in ("Start", "Pause", "End"):
            expect(screen.button(control)).to_have_count(0)

        cup.post("start")
        expect(scorecard(ann)).to_contain_text("Round 1 of 3")
        expect(ann.button("Deal")).to_be_enabled()
        assert_fits(ann.page, [*SCORECARD, ".rack button", ".deal"])
        ann.press("Deal")
        stand_to_the_end(ann, "Round 2 of 3")
        ann.press("Deal")
        expect(ann.button("Stand")).to_be_enabled()
        assert_fits(ann.page, [*SCORECARD, *DEALER, ".play:not([hidden])"])
        assert_accessible(ann.page)
        for aid in ("Autoplay", "Invite", "Sit out", "Advice", "Chart", "Count", "Verify shoe"):
            expect(ann.button(aid)).to_be_hidden()
        hand = ann.seat.locator(".card").evaluate_all("(all) => all.map((c) => c.ariaLabel)")

        expect(rows(screen).filter(has_text="Patient").locator(".rounds")).to_have_text("1")
        for person in (ann, screen):
            person.expect_console_error(HOUSE_IS_DOWN)
        server.stop(signal.SIGKILL)
        try:
            screen.sees("The house cannot be reached. Trying again…")
            expect(rows(screen)).to_have_count(3)
        finally:
            server.start()
        (tmp_path / "go on").touch()
        ann.sees("A round that did not finish is dealt again.")
        expect(scorecard(ann)).to_contain_text("Round 2 of 3")
        ann.press("Deal")
        expect(ann.button("Stand")).to_be_enabled()
        assert (
            ann.seat.locator(".card").evaluate_all("(all) => all.map((c) => c.ariaLabel)") == hand
        )
        stand_to_the_end(ann, "Round 3 of 3")
        ann.press("Deal")
        stand_to_the_end(ann, "Played 3 of 3")

        for bot in bots:
            said, _ = bot.communicate(timeout=120)
            assert bot.returncode == 0, said
    finally:
        for bot in bots:
            bot.kill()

    final = cup.wait_until(lambda status: status["graded"])["standings"]
    assert [each["rounds"] for each in final] == [3, 3, 3]
    own = cup.standings()["Ann"]
    ann.sees("The tournament is over.")
    expect(scorecard(ann)).to_contain_text(f"{own['chips']} tournament chips")
    expect(scorecard(ann)).to_contain_text(re.compile(f"{own['rank']}.. of 3"))
    expect(ann.page.locator(".bankroll")).to_be_hidden()
    ann.press("Leave")
    ann.sees(f"of 3 with {own['chips']} chips")
    expect(ann.page.locator(".bankroll")).to_have_text("1,000 chips")
    token = ann.page.evaluate("localStorage['charlie.v1.token']")
    assert balance_of(server, {"token": token}) == 100_000

    expect(screen.page.get_by_role("img", name="The skill and luck of 3 entrants")).to_be_visible()
    expect(screen.page.locator(".notice:visible")).to_have_count(0)
    expect(rows(screen).locator("bdi")).to_have_text([each["name"] for each in final])
    expect(rows(screen).locator(".chips")).to_have_text([str(each["chips"]) for each in final])
    assert_accessible(screen.page)
    results = list(csv.DictReader(downloaded(screen, "Download CSV")))
    assert [row["name"] for row in results] == [each["name"] for each in final]
    rows(screen).filter(has_text="Ann").get_by_role("button").click()
    expect(screen.button("Remove")).to_have_count(0)
    records = [json.loads(line) for line in downloaded(screen, "Download rounds")]
    assert len(records) == 3


def test_an_organiser_makes_a_tournament_and_steers_it(server, visitor):
    boss = visitor(server.url, **PROJECTOR)
    boss.expect_console_error(REFUSED)
    boss.press("New tournament")
    boss.sees("someone with a second entry could look ahead")
    assert_accessible(boss.page)
    boss.page.get_by_label("Separate shoes").check()
    boss.submit("Create", Name=MARKUP, Rounds="7", Chips="2")
    boss.sees("Chips: 2 do not cover the minimum bet of 5.")
    boss.submit("Create", Chips="300")
    link = boss.page.get_by_label("Link to join").input_value()
    expect(boss.page.get_by_label("Link to watch")).to_have_value(boss.page.url)
    boss.press("Done")
    cup = Tournament.existing(server, link.rpartition("/")[2])
    made = cup.status()
    assert [made[key] for key in ("rounds", "chips", "separate_shoes")] == [7, 300, True]
    expect(boss.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(boss.page.get_by_role("region", name="Join")).to_contain_text("Phones cannot reach")

    bob = visitor(link, **PHONE)
    join(bob, MARKUP)
    expect(rows(boss).locator("bdi")).to_have_text([MARKUP])
    boss.press("Start")
    bob.press("Deal")
    stand_to_the_end(bob, "Round 2 of 7")
    boss.press("Pause")
    bob.sees("The organiser has paused play.")
    assert_fits(bob.page, [*SCORECARD, ".offers button:not([hidden])"])
    assert_accessible(boss.page)
    bob.press("Standings")
    expect(rows(bob)).to_have_attribute("aria-current", "true")
    assert_accessible(bob.page)
    boss.press("Resume")
    bob.page.goto(link)
    bob.press("Back to my table")
    expect(bob.button("Deal")).to_be_enabled()
    expect(scorecard(bob)).to_contain_text("Round 2 of 7")

    rows(boss).get_by_role("button").click()
    boss.press("Remove", "Remove entrant")
    boss.sees("Nobody has joined yet.")
    bob.sees("The organiser has removed this entry.")
    bob.press("Leave")
    bob.sees("The organiser has removed you from this tournament.")
    expect(bob.button("Join")).to_be_hidden()

    boss.press("End", "Cancel")
    assert not cup.status()["finished"]
    boss.press("End", "End tournament")
    boss.sees("Nobody entered.")
    boss.page.get_by_role("link", name="Lobby").click()
    expect(boss.page.get_by_role("article", name=MARKUP)).to_contain_text("Finished")


def test_sixty_fit_a_projector_and_the_join_page_says_why_it_refuses(server, visitor):
    cup = Tournament(server, rounds=2, seed=3)
    entrants = [cup.enter(f"Student with a long name {number}") for number in range(59)]
    late = visitor(page_of(cup), **PHONE)
    late.expect_console_error(REFUSED)
    join(late, "student with a long name 7")
    late.sees("Another entrant is called")
    cup.post("entrants", new_guest(server, "Last")).raise_for_status()
    join(late, "Late")
    late.sees("This tournament has all the 60 entrants it can take.")

    screen = visitor(page_of(cup, "/watch"), **PROJECTOR)
    expect(rows(screen)).to_have_count(60)
    screen.page.wait_for_function("document.querySelector('.invitation img').naturalWidth")
    assert_projects(screen, "li", ".invitation :is(img, a, p)", "footer.muted")
    cup.post("start")
    for number, entrant in enumerate(entrants):
        entrant.until("resumed")
        play_round(entrant, 5 + number, hits=number % 2)
        entrant.close()
    expect(screen.page.get_by_role("img", name="The chips of 59 entrants")).to_be_visible()
    assert_projects(screen, "li", ".invitation :is(img, a, p)", ".race")

    # Grading so few rounds is over before the page could be seen to wait for it.
    def ungraded(route):
        route.fulfill(json=route.fetch().json() | {"graded": False})

    screen.page.route("**/*race=true", ungraded)
    cup.post("end")
    screen.sees("Pricing the decisions…")
    expect(screen.button("Download CSV")).to_be_disabled()
    screen.page.unroute_all(behavior="wait")
    expect(screen.page.get_by_role("img", name="The skill and luck of 59")).to_be_visible()
    assert_projects(screen, "li", ".chart", ".winners")

    late.sees("This tournament is over, and takes no more entries.")
    for page in ("", "/watch"):
        late.page.goto(f"{server.url}/tournaments/t-nothing{page}")
        late.sees("No such tournament")


def test_a_broke_entrant_gets_no_fresh_stake_and_nobody_else_sees_the_table(server, visitor):
    cup = Tournament(server, chips=5, seed=3)
    # With another entrant still to play, the tournament goes on.
    cup.post("entrants", new_guest(server, "Bob")).raise_for_status()
    cup.post("start")
    ann = visitor(page_of(cup), **PHONE)
    join(ann, "Ann")
    ann.press("Deal")
    ann.has_totals("20")
    ann.press("Hit")
    expect(scorecard(ann)).to_contain_text("Played 1 of 100")
    ann.sees("Your chips no longer cover a bet.")
    expect(ann.button("Take a fresh stake")).to_be_hidden()
    session = {"token": ann.page.evaluate("localStorage['charlie.v1.token']")}
    assert server.http.get("/me/rounds", headers=bearer(session)).json()["rounds"] == []
    visitor(ann.page.url).sees("Only its entrant can see a tournament's table.")


def test_only_an_address_of_this_computer_is_warned_of(server, visitor):
    own = ["localhost:8000", "127.0.1.1", "[::1]:8000", "0.0.0.0:8000", "house.localhost"]
    others = ["192.0.2.7:8000", "127.example.org", "localhost.example.org", "[2001:db8::1]"]
    warned = visitor(server.url).page.evaluate(
        """async (hosts) => {
          const { reachWarning } = await import("/static/js/tournament/links.js");
          return hosts.filter((host) => !reachWarning(`http://${host}/`).hidden);
        }""",
        own + others,
    )
    assert warned == own
