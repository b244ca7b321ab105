import pytest
from playwright.sync_api import expect


@pytest.fixture
def seated_at(house, visitor):
    return lambda table, **options: visitor(f"{house.url}/tables/{table}", **options).sit()


def test_a_side_bet_shows_its_winning_line(seated_at):
    ann = seated_at("side-bet")
    ann.press("Clear")
    expect(ann.button("Deal")).to_be_disabled()
    ann.sees("Bets here run from 5 to 500.")
    ann.press("25", "5")
    ann.page.get_by_role("button", name="Perfect Pairs").click()
    ann.press("Deal", "Stand")
    ann.has_results("Win +30")
    expect(ann.page.locator("charlie-paytables [aria-current] td")).to_have_text("25:1")
    expect(ann.seat.locator(".extra")).to_contain_text("+125")
    ann.has_chips("1,155")


def test_advice_comes_on_request_and_goes_with_the_decision(seated_at):
    ann = seated_at("advice")
    ann.press("Deal")
    expect(ann.button("Hit")).to_be_enabled()
    expect(ann.button("Split")).to_be_disabled()
    expect(ann.page.get_by_role("timer")).to_be_visible()
    expect(ann.page.get_by_text("Advice:")).to_have_count(0)
    ann.press("Advice")
    ann.sees("Advice: Double")
    ann.press("Double")
    ann.has_results("Win +10")
    expect(ann.page.get_by_text("Advice:")).to_have_count(0)


def test_insurance_can_be_taken_or_declined(seated_at):
    ann = seated_at("insurance")
    ann.press("Deal")
    ann.sees("Insure for 2.50?")
    ann.press("Insurance")
    ann.sees("Insurance +5")
    ann.sees("You break even.")
    ann.press("Deal", "No insurance")
    ann.has_chips("995")


def test_surrender_costs_half_and_leaving_frees_the_seat(seated_at, house, visitor):
    ann = seated_at("surrender")
    watcher = visitor(f"{house.url}/tables/surrender")
    ann.press("Deal", "Surrender")
    ann.has_chips("997.50")
    expect(watcher.page.locator("charlie-seat .balance")).to_have_text("997.50")
    ann.press("Leave")
    expect(ann.button("Play now")).to_be_visible()
    expect(watcher.page.locator("charlie-seat")).to_have_count(0)


def test_only_the_newer_tab_acts_until_the_older_takes_the_seat_back(seated_at, visitor):
    first = seated_at("tabs")
    first.press("Deal")
    first.has_totals("20")
    second = visitor(first.page.url, beside=first)
    expect(second.button("Stand")).to_be_enabled()
    first.sees("You are playing in another tab.")
    expect(first.button("Stand")).to_be_hidden()
    first.press("Play here", "Stand")
    second.sees("You are playing in another tab.")
    second.has_chips("1,005")


def test_a_broke_player_takes_a_fresh_stake(seated_at):
    ann = seated_at("broke")
    ann.page.get_by_role("spinbutton", name="Bet").fill("1000")
    ann.press("Deal", "Stand")
    ann.has_chips("0")
    ann.press("Take a fresh stake")
    ann.has_chips("1,000")
    expect(ann.button("Deal")).to_be_enabled()


def test_a_charlie_at_a_table_with_pauses(seated_at):
    ann = seated_at("paced", motion="no-preference")
    ann.press("Deal", "Hit", "Hit", "Hit")
    ann.has_results("Charlie +10")
    expect(ann.button("Deal")).to_be_enabled()


@pytest.mark.parametrize("width", [360, 800])
def test_seven_seats_and_four_hands_fit_the_screen(seated_at, width):
    ann = seated_at("crowded", width=width)
    ann.press("Deal", "Split", "Split", "Split")
    ann.has_totals("20", "10", "10", "10")
    ann.press("Stand", "Stand", "Stand", "Stand")
    ann.has_results("Push", "Push", "Push", "Push")
    edges = ann.page.locator(".card, .plate, button").evaluate_all(
        "nodes => nodes.map((node) => node.getBoundingClientRect()).map((r) => [r.left, r.right])"
    )
    assert all(left >= 0 and right <= width for left, right in edges)
    assert ann.page.evaluate("document.documentElement.scrollWidth") <= width
    ann.press("Leave")
    expect(ann.button("Play now")).to_be_visible()


def test_a_double_click_draws_one_card(seated_at):
    ann = seated_at("double-click")
    ann.press("Deal", "Hit")
    ann.has_totals("9")
    expect(ann.button("Hit")).to_be_enabled()
    ann.button("Hit").dispatch_event("click", {"detail": 2})
    ann.press("Stand")
    ann.has_results("Lose \N{MINUS SIGN}5")
    ann.has_totals("9")
