import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

WIDTHS = (1280, 360)
SHOES = {"advice": "6 6 5 T 9 T", "warn": "6 6 5 T 9 T", "chart": "2 6 3 T 4 T"}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    tables = [
        table(f"{name}-{width}", cards, advisor="basic", turn_seconds=300)
        for name, cards in SHOES.items()
        for width in WIDTHS
    ]
    tables += [
        table(f"charlie-{width}", "2 A 3 9 4 8 2", preset="charlie", advisor="basic")
        for width in WIDTHS
    ]
    tables.append(table("two-tabs", SHOES["warn"], advisor="basic"))
    tables.append(table("unanswered", SHOES["warn"], advisor="basic"))
    tables.append(table("sixteen", "7 T 5 T 4", preset="classic", advisor="basic"))
    tables.append(table("reloaded", SHOES["warn"], advisor="basic", turn_seconds=300))
    with Server(tmp_path_factory.mktemp("school"), NO_RATE_LIMITS + "".join(tables)) as server:
        server.http.get("/drills/hand", timeout=180)  # Compiles the solver.
        yield server


@pytest.fixture(params=WIDTHS)
def seated_at(request, school, visitor):
    width = request.param
    return lambda name: visitor(f"{school.url}/tables/{name}-{width}", width=width).sit()


def choose_mode(person, mode):
    person.page.get_by_label("Advice mode").select_option(label=mode)


def test_advice_waits_to_be_asked_for_and_the_mode_is_remembered(seated_at):
    ann = seated_at("advice")
    ann.press("Deal")
    expect(ann.button("Advice")).to_be_enabled()
    expect(ann.page.locator(".trainer-advice")).to_be_empty()
    ann.page.keyboard.press("a")
    ann.sees("Advice: Double")
    expect(ann.page.locator(".prices li")).to_contain_text(["Double +0.6", "Hit +0.3", "Stand"])
    choose_mode(ann, "No advice")
    expect(ann.page.locator(".trainer-advice")).to_be_empty()
    ann.page.reload()
    expect(ann.page.get_by_label("Advice mode")).to_have_value("off")
    expect(ann.button("Advice")).to_be_hidden()


def test_a_warning_prices_the_mistake_and_leaves_the_choice(seated_at):
    ann = seated_at("warn")
    choose_mode(ann, "Warn me")
    ann.press("Deal", "Advice")
    ann.sees("Advice: Double")
    ann.press("Stand")
    ann.sees("Stand costs 4.17 chips on average.")
    assert_accessible(ann.page)
    ann.button("Double instead").dispatch_event("click", {"detail": 2})
    ann.press("Stand anyway")
    ann.has_results("Win +5")


def test_the_chart_follows_the_hand_and_the_count_the_cards_shown(seated_at):
    ann = seated_at("chart")
    ann.press("Deal")
    expect(ann.button("Hit")).to_be_enabled()
    count, row = ann.page.locator(".count"), ann.page.locator(".chart-tables .marked")
    expect(count).to_be_hidden()
    ann.page.keyboard.press("k")
    expect(count).to_contain_text("Running +3 · True 0")  # Not the ten in the hole.
    ann.page.keyboard.press("c")
    expect(row.locator("th")).to_have_text("5")
    ann.press("Hit")
    expect(row.locator("th")).to_have_text("9")
    expect(row.locator("[aria-current]")).to_have_text("Dh")
    expect(row.locator("[aria-current]")).to_be_in_viewport()
    expect(count).to_contain_text("Running +4")
    assert_accessible(ann.page)
    ann.press("Close the chart")
    expect(row).to_be_hidden()


def test_a_charlie_table_warns_of_insurance_and_charts_by_number_of_cards(seated_at):
    ann = seated_at("charlie")
    choose_mode(ann, "Warn me")
    ann.press("Deal", "Advice")
    ann.sees("Advice: No insurance")
    ann.press("Insurance")
    # Half of 5 chips, at 2:1 on the 96 tens among 309 unseen cards.
    ann.sees(f"Insurance costs {2.5 * (1 - 3 * 96 / 309):.2f} chips on average.")
    ann.can_reach("No insurance instead", "Insurance anyway")
    assert_accessible(ann.page)
    ann.press("No insurance instead", "Chart", "Hit")
    ann.has_totals("9")
    ann.press("Hit")
    lit = ann.page.get_by_role("table", name="Hard totals of 4 cards").locator(".marked")
    expect(lit.locator("th")).to_have_text("17")
    expect(lit.locator("[aria-current]")).to_have_text("H")  # With fewer cards, 17 stands.
    ann.has_in_sight(lit.locator("[aria-current]"))
    ann.press("Hit")
    ann.has_results("Charlie +10")
    ann.has_chips("1,010")


def test_a_warning_dies_with_its_turn(school, visitor):
    ann = visitor(f"{school.url}/tables/two-tabs").sit()
    choose_mode(ann, "Warn me")
    ann.press("Deal", "Advice")
    ann.sees("Advice: Double")
    ann.press("Hit")
    expect(ann.button("Double instead")).to_be_focused()
    other_tab = visitor(ann.page.url, beside=ann)
    other_tab.press("Advice")
    other_tab.sees("Advice: Double")
    expect(ann.button("Hit anyway")).to_have_count(0)
    other_tab.press("Stand", "Double instead")
    other_tab.has_totals("20")


def test_a_silent_advisor_does_not_block_play(school, visitor):
    ann = visitor(f"{school.url}/tables/unanswered").sit()
    ann.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            if (!text.includes("advise")) send.call(this, text);
        };
    }""")
    choose_mode(ann, "Warn me")
    ann.press("Deal", "Stand")
    ann.has_results("Win +5")
    ann.sees("Stand was not checked: the advisor did not answer in time.")


def test_a_play_that_is_priced_no_worse_is_not_held(school, visitor):
    ann = visitor(f"{school.url}/tables/sixteen").sit()
    choose_mode(ann, "Warn me")
    ann.press("Deal", "Hit")
    ann.has_totals("16")
    ann.press("Advice")
    ann.sees("Advice: Hit")
    ann.press("Stand")
    ann.has_results("Lose \N{MINUS SIGN}5")
    ann.sees("The advisor said Hit, but Stand was priced no worse.")


def test_the_open_panels_outlast_a_reload(school, visitor):
    ann = visitor(f"{school.url}/tables/reloaded").sit()
    ann.press("Deal", "Advice", "Count", "Chart")
    ann.page.reload()
    ann.sees("Advice: Double")
    ann.sees("Running +3")
    expect(ann.page.locator(".chart-tables [aria-current]")).to_have_text("Dh")
    ann.press("Count", "Close the chart")
    ann.page.reload()
    expect(ann.button("Hit")).to_be_enabled()
    expect(ann.page.locator(".count:visible, .chart-panel:visible")).to_have_count(0)
