"""The coach at a table, the drills by a counting system, and progress that follows the account."""

import json
import re
from math import floor

import pytest
from playwright.sync_api import expect

from charlie.blackjack.strategy.counts import HI_LO, ROUNDINGS, Count
from tests.browser.axe import assert_accessible
from tests.support.client import bearer
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

PHONES = [(360, 640), (640, 360)]
# A round of low cards, worth +7 in Hi-Lo and +6.5 in Halves, and then 16 against a ten.
SIXTEEN = "2 3 4 5 6 2 3  T T 6 6 T"
FITS = """() => [...document.querySelectorAll("charlie-trainer :is(button, input, select, .tray)")]
  .filter((node) => node.checkVisibility())
  .filter((node) => {
    const own = node.getBoundingClientRect();
    const box = node.closest("charlie-trainer").getBoundingClientRect();
    const inside = own.top >= box.top - 1 && own.bottom <= box.bottom + 1
      && own.left >= box.left - 1 && own.right <= box.right + 1;
    return !inside || Math.min(own.width, own.height) < 43.5;
  })
  .map((node) => node.outerHTML)
  .concat(document.documentElement.scrollHeight > innerHeight ? ["the page scrolls"] : [])"""


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    names = ["360", "640", "warned", "file", "guest"]
    terms = {"preset": "single-deck", "advisor": "basic", "turn_seconds": 300}
    tables = "".join(table(name, SIXTEEN, **terms) for name in names)
    tables += table("boxes", "T T 6 T T T T", boxes=3, **terms)
    with Server(tmp_path_factory.mktemp("coach"), NO_RATE_LIMITS + tables) as server:
        server.http.get("/drills/hand", timeout=180)  # Compiles the solver.
        yield server


def choose(person, opener="Coach", **choices):
    person.press(opener)
    dialog = person.page.get_by_role("dialog")
    dialog.get_by_label("Coach me at the table").check()
    for label, choice in choices.items():
        dialog.get_by_role("combobox", name=label).select_option(label=choice)
    return dialog


def save(person):
    person.press("Save")
    expect(person.page.get_by_role("dialog")).to_have_count(0)


def give(person, label, number):
    person.page.get_by_role("spinbutton", name=label).fill(str(number))
    person.press("Check")


def token_of(person):
    return {"token": person.page.evaluate("localStorage.getItem('charlie.v1.token')")}


@pytest.mark.parametrize(("width", "height"), PHONES)
def test_the_coach_asks_marks_and_reports_on_a_phone(school, visitor, width, height):
    ann = visitor(f"{school.url}/tables/{width}", width=width, height=height).sit()
    page, remarks = ann.page, ann.page.locator(".coach-remarks")
    assert not page.evaluate(
        "performance.getEntries().some(({ name }) => /coach\\.\\w+$/.test(name))"
    )
    choose(ann, Ask="Every round")
    assert_accessible(page)
    save(ann)
    ann.press("Deal")
    expect(remarks).to_have_text("✓ Bet.")
    assert page.evaluate(FITS) == []
    ann.press("Stand")
    quiz = page.get_by_role("group", name="The coach asks")
    expect(quiz).to_contain_text("✗ Hi-Lo says Hit. What is the running count?")
    expect(page.locator(".coach [role=status]")).to_be_empty()
    ann.press("Higher", "Higher", "Check")
    expect(quiz).to_contain_text(re.compile(r"Running count \+7, not \+2\. Cost: \d"))
    expect(page.get_by_role("img", name="A discard tray for 1 deck, 13% full")).to_be_visible()
    assert page.evaluate(FITS) == []
    assert_accessible(page)
    give(ann, "Decks left", 1)
    give(ann, "True count", 7)
    expect(remarks).to_contain_text("✓ True count +7.")
    ann.press("Deal", "Hit")
    expect(remarks).to_contain_text("✗ The ramp bets 40 at +7.")
    expect(remarks).to_contain_text("✗ Hi-Lo says Stand at +6 (index 0).")
    page.goto(f"{school.url}/history")
    for kind, tally in {
        "Counting": "1 wrong of 3",
        "Betting": "1 wrong of 2",
        "Playing": "2 wrong of 2",
    }.items():
        expect(page.get_by_role("group", name=f"{kind} errors")).to_contain_text(tally)
    page.get_by_text("Errors over time").click()
    assert_accessible(page)


def test_an_index_play_is_not_warned_of_and_a_shown_count_is_not_asked_for(school, visitor):
    ann = visitor(f"{school.url}/tables/warned").sit()
    choose(ann, System="Wong Halves", Ask="Every round")
    save(ann)
    ann.press("Count", "Deal", "Stand")
    ann.sees("Wong Halves · Running +6.5 · True +6 · 1 deck unseen")
    expect(ann.button("Ask me")).to_be_disabled()
    ann.page.get_by_label("Advice mode").select_option(label="Warn me")
    ann.press("Deal", "Advice")
    ann.sees("At this count Wong Halves says Stand.")
    ann.press("Stand")
    ann.sees("✓ Stand (index")


def test_every_box_is_marked(school, visitor):
    ann = visitor(f"{school.url}/tables/boxes", width=360, height=640).sit()
    choose(ann)
    save(ann)
    ann.page.keyboard.press("+")
    ann.press("Deal", "Stand", "Hit")
    remarks = ann.page.locator(".coach-remarks")
    expect(remarks).to_have_text(
        "✓ Bet. ✓ Stand (index +4). ✗ Hi-Lo says Stand at \N{MINUS SIGN}3 (index +4)."
    )


def test_a_count_file_is_checked_kept_and_counted_by(school, visitor):
    ann = visitor(f"{school.url}/tables/file").sit()
    ann.expect_console_error("status of 422")
    dialog = choose(ann, System="My count file", Ramp="My own steps")

    def pick(text):
        file = {"name": "<b>.toml", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        dialog.get_by_label("Count file (TOML").set_input_files(file)

    pick("version = 1\ntags = { 5 = 0.3 }")
    ann.sees("The file <b>.toml cannot be used: the tag of '5' must be a whole or half")
    pick('version = 1\ncount = "running"\ninitial = -3\ntags = { 5 = 1.5 }')
    ann.sees("Starts at \N{MINUS SIGN}3 and goes by the running count")
    save(ann)
    ann.page.reload()
    ann.press("Deal", "Stand", "Ask me", "Higher", "Higher", "Higher", "Check")
    ann.sees("✓ Running count \N{MINUS SIGN}1.5.")
    expect(ann.button("Ask me")).to_be_visible()


def test_the_browser_converts_counts_as_the_house_does(school, visitor):
    cases = [
        (rounding, step, halves / 2, cards)
        for rounding in ROUNDINGS
        for step in (0.25, 0.5, 1)
        for halves in range(-21, 22, 3)
        for cards in (5, 13, 39, 78, 104, 130, 299)
    ]
    converted = visitor(f"{school.url}/history").page.evaluate(
        """async (cases) => {
            const { judgedDecks, trueCount } = await import("/static/js/coach/system.js");
            return cases.map(([rounding, deck_estimate, running, cards]) =>
                trueCount({ rounding }, running, 52 * judgedDecks({ deck_estimate }, cards)));
        }""",
        cases,
    )
    assert converted == [
        Count(HI_LO.tags, rounding=rounding, deck_estimate=step).value(running, cards)
        for rounding, step, running, cards in cases
    ]


def test_a_visitor_drills_by_a_chosen_system(school, visitor):
    ann = visitor(f"{school.url}/drill#indices", width=360, height=640)
    page = ann.page
    choose(ann, "Change system", System="Zen")
    save(ann)
    expect(page.locator(".drill-system b")).to_have_text("Zen")
    count = int(
        page.locator(".drill-count").inner_text().split()[-1].replace("\N{MINUS SIGN}", "-")
    )
    page.locator(".drill-plays button").first.click()
    told = page.locator(".drill-feedback").inner_text().replace("\N{MINUS SIGN}", "-")
    due, above, index, under = re.search(
        r"is (.+)\s+(.+) from (\S+) up\. (.+) under", told
    ).groups()
    assert due == (above if count >= int(index) else under)
    assert_accessible(page)

    ann.press("Decks")
    full = int(re.search(r"(\d+)% full", page.locator(".tray").get_attribute("aria-label"))[1])
    give(ann, "Decks left", round(12 * (1 - full / 100)) / 2)
    ann.sees("Right. About")
    assert_accessible(page)

    ann.press("True count")
    asked = page.get_by_text("What is the true count").inner_text().replace("\N{MINUS SIGN}", "-")
    running, decks = map(float, re.search(r"Running (\S+) with (\S+)", asked).groups())
    give(ann, "True count", floor(running / decks))
    ann.sees("Right. The true count is")

    ann.press("Countdown")
    page.get_by_label("At a time").select_option("4")
    ann.press("Start")
    ranks = []
    for _ in range(13):
        ranks += page.locator("charlie-drill [aria-live]").text_content().split(", ")
        ann.press("Next")
    zen = {"ace": -1, "2": 1, "3": 1, "4": 2, "5": 2, "6": 2, "7": 1, "8": 0, "9": 0}
    assert len(ranks) == 49
    give(ann, "Running count", sum(zen.get(rank, -2) for rank in ranks))
    ann.sees("Your best time with the right count")
    assert_accessible(page)


def test_two_tabs_keep_each_other_s_misses_and_a_new_guest_takes_them_all(school, visitor):
    ann = visitor(f"{school.url}/history")
    released = {
        "preset": "vegas",
        "cards": "9 9",
        "upcard": "7",
        "step": 1,
        "due": 9,
        "atTables": 0,
    }
    ann.page.evaluate(
        """(held) => {
            localStorage.setItem("charlie.preference.v1.drill.reviews.visitor", held);
            localStorage.setItem("charlie.preference.v1.drill.strategy.best", "12");
            localStorage.setItem("charlie.v1.coach.settings", '{"system": "ko"}');
        }""",
        json.dumps({"answered": 4, "reviews": [released]}),
    )
    tabs = [ann, visitor(f"{school.url}/history", beside=ann)]
    for tab, cards in zip(tabs, ("8 8", "A A"), strict=True):
        url = f"{school.url}/api/v1/drills/hand?upcard=6&cards={cards}"
        tab.page.route(re.compile("kind="), lambda route, _, url=url: route.continue_(url=url))
        tab.page.goto(f"{school.url}/drill")
        expect(tab.button("Split")).to_be_enabled()
    for missed, tab in enumerate(tabs, start=1):
        tab.press("Stand")
        tab.sees(f"To review: {missed}.")
    ann.page.goto(f"{school.url}/tables/guest")
    ann.sit()
    ann.page.wait_for_function(
        "() => !Object.keys(localStorage).some((key) => /drill|settings/.test(key))"
    )
    headers = bearer(token_of(ann))
    schedule = school.http.post("/drills/schedule", json={}, headers=headers).json()
    assert [each["cards"] for each in schedule["reviews"]] == ["9 9", "8 8", "A A"]
    assert schedule["bests"]["strategy"] == 12
    assert school.http.get("/me/coach", headers=headers).json()["system"] == "ko"
