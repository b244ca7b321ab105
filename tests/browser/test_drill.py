import re
from math import floor

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

WIDTHS = (1280, 360)
pytestmark = pytest.mark.parametrize("width", WIDTHS)


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    tables = "".join(table(f"eleven-{width}", "6 6 5 T 9 T") for width in WIDTHS)
    tables += "".join(
        table(f"split-{width}", "8 6 8 T 3 T T", preset="single-deck") for width in WIDTHS
    )
    with Server(tmp_path_factory.mktemp("drill"), NO_RATE_LIMITS + tables) as server:
        server.http.get("/drills/hand", timeout=180)  # Compiles the solver.
        yield server


def looks_right(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)


def answer(person, key):
    expect(person.button("Stand")).to_be_enabled()
    person.page.keyboard.press(key)
    expect(person.button("Next hand")).to_be_focused()


def test_a_missed_hand_is_explained_and_comes_back_after_a_reload(school, visitor, width):
    ann = visitor(f"{school.url}/drill", width=width)
    expect(ann.button("Stand")).to_be_enabled()
    script = iter(["8 8", "T T", "T 9"])
    url = f"{school.url}/api/v1/drills/hand?upcard=6&cards="
    ann.page.route(re.compile("kind="), lambda route: route.continue_(url=url + next(script)))
    ann.page.get_by_label("Close calls").uncheck()
    expect(ann.button("Split")).to_be_enabled()
    ann.press("Stand")
    ann.sees("The play is Split")
    ann.sees(re.compile(r"Stand costs \d+\.\d\d chips"))
    expect(ann.page.locator(".chart-tables [aria-current]")).to_have_text("P")
    looks_right(ann.page)
    for _ in range(2):
        ann.page.keyboard.press("Enter")
        answer(ann, "s")
        ann.sees("Right: Stand")
    expect(ann.page.locator(".score dd")).to_have_text(["2", "2", "2/3", "67%"])
    ann.page.reload()
    ann.sees("You missed this before")
    expect(ann.page.get_by_label("Close calls")).not_to_be_checked()
    answer(ann, "p")
    ann.sees("Right: Split")


def test_a_mistake_at_a_table_comes_up_first(school, visitor, width):
    ann = visitor(f"{school.url}/tables/eleven-{width}", width=width).sit()
    ann.press("Deal", "Stand")
    ann.has_results("Win +5")
    ann.page.goto(f"{school.url}/drill")
    ann.sees("You missed this at a table")
    answer(ann, "d")
    ann.sees("Right: Double")


def test_a_mistake_comes_back_with_its_offers_even_if_the_first_release_stored_it(
    school, visitor, width
):
    ann = visitor(f"{school.url}/tables/split-{width}", width=width).sit()
    ann.press("Deal", "Split")
    ann.has_totals("11", "8")
    ann.press("Stand")
    ann.has_totals("11", "18")
    ann.press("Stand")
    ann.has_results("Win +5", "Win +5")
    stored = {"preset": "single-deck", "upcard": "6", "step": 0, "due": 0}
    reviews = [stored | {"cards": "3 8", "atTables": 1}, stored | {"cards": "9 T", "atTables": 0}]
    ann.page.evaluate(
        """async (reviews) => {
            const { session } = await import("/static/js/net/session.js");
            const key = `charlie.preference.v1.drill.reviews.${session.player.player_id}`;
            localStorage.setItem(key, JSON.stringify({ answered: 0, reviews }));
        }""",
        reviews,
    )
    ann.page.goto(f"{school.url}/drill")
    ann.sees("You missed this at a table · Single-deck rules · After a split")
    ann.sees("To review: 1.")
    expect(ann.button("Double")).to_be_disabled()
    answer(ann, "h")
    ann.sees("Right: Hit")
    looks_right(ann.page)
    ann.page.get_by_role("combobox", name="Rules").select_option("single-deck")
    ann.sees("You missed this before")
    ann.sees("To review: 2.")


def test_counting_at_ones_own_pace_and_against_the_clock(school, visitor, width):
    ann = visitor(f"{school.url}/drill#counting", width=width)
    page = ann.page
    for label, choice in {"Speed": "0", "At a time": "4", "In all": "10"}.items():
        page.get_by_label(label).select_option(choice)
    ann.press("Start")
    ranks = []
    for _ in range(3):
        ranks += page.locator("charlie-drill [aria-live]").text_content().split(", ")
        ann.press("Next")
    assert len(ranks) == 10
    running = sum(1 if rank in "23456" else 0 if rank in "789" else -1 for rank in ranks)
    page.get_by_label("Running count").fill(str(running))
    ann.press("Check")
    ann.sees("Right. The running count is")
    looks_right(page)
    decks = float(re.search(r"([\d.]+) deck", page.locator(".drill-question").inner_text())[1])
    page.get_by_label("True count").fill(str(floor(running / decks)))
    page.keyboard.press("Enter")
    ann.sees("Right. The true count is")

    page.get_by_label("Speed").select_option("350")
    ann.press("Go again")
    page.get_by_label("Running count").fill("11")
    ann.press("Check")
    ann.sees("No. The running count is")
    expect(page.locator(".score dd")).to_have_text(["0", "2", "2/3", "67%"])
