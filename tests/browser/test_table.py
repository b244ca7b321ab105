"""The table's flows on a desktop and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.client import Client
from tests.support.server import Server

SIZES = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 360, "height": 740}}
TABLES = {
    "keys": ("8 6 8 T 3 T 9 2", 'pace = 0\npreset = "vegas"'),
    "insurance": ("Kh A Kh K", 'pace = 0\nside_bets = ["perfect-pairs", "21+3"]'),
    "autoplay": ("T 9 T 8", "pace = 0.5"),
    "moving": ("A 9 K 8", "pace = 1"),
    "crowded": ("K", f"pace = 0\nbots = {['dealer'] * 6}"),
    "hidden": ("K", f"pace = 1\nturn_seconds = 120\nbots = {['dealer'] * 6}"),
}
CONFIG = "".join(
    f'[[tables]]\nid = "{name}-{size}"\n{more}\n'
    f'shoe = {{ plugin = "scripted", cards = "{cards}" }}\n'
    for name, (cards, more) in TABLES.items()
    for size in SIZES
)

# Notes each named animation as it starts, and each change of the bankroll.
WATCH = """() => {
  window.story = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, options) {
    const name = this.querySelector(".triumph")?.textContent ?? options.id;
    if (name) story.push(name);
    return animate.call(this, frames, options);
  };
  const bankroll = document.querySelector(".bankroll");
  let shown = bankroll.textContent;
  new MutationObserver(() => {
    if (bankroll.textContent !== shown) story.push((shown = bankroll.textContent));
  }).observe(bankroll, { childList: true, characterData: true, subtree: true });
}"""


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tables"), CONFIG) as server:
        yield server


@pytest.fixture(params=SIZES)
def at(request, tables, visitor):
    size = request.param
    return lambda name, **options: visitor(
        f"{tables.url}/tables/{name}-{size}", **SIZES[size], **options
    )


def check(person, *buttons):
    """The state is accessible, fits the screen's width, and shows `buttons` without scrolling."""
    assert_accessible(person.page)
    person.can_reach(*buttons)


def test_a_round_by_keyboard_alone_is_announced(at):
    ann = at("keys")
    keys = ann.page.keyboard
    expect(ann.button("Sit down")).to_be_focused()
    keys.press("Enter")
    expect(ann.button("Deal")).to_be_focused()
    keys.type("21")
    expect(ann.seat.get_by_role("img", name="Bet of 35")).to_be_visible()
    check(ann, "Deal")
    keys.press("Enter")
    for key, totals in [("p", ["16"]), ("d", ["11", "8"]), ("s", ["21", "17"])]:
        ann.has_totals(*totals)
        expect(ann.button("Stand")).to_be_enabled()
        keys.press(key)
    ann.has_results("Win +70", "Lose \N{MINUS SIGN}35")
    log = ann.page.get_by_role("log")
    expect(log).to_contain_text("Hand 1 of 2: +70.")
    expect(log).to_contain_text("Dealer has 18.")
    expect(ann.button("Deal")).to_be_focused()
    bet = ann.page.get_by_role("spinbutton", name="Bet")
    keys.press("x")
    expect(bet).to_have_value("0")
    keys.press("b")
    expect(bet).to_have_value("35")


def test_insurance_and_a_side_bet_seen_by_player_and_spectator(at):
    ann, watcher = at("insurance").sit(), at("insurance")
    watcher.sees("You are watching.")
    ann.page.get_by_role("button", name="Perfect Pairs").click()
    ann.press("Deal")
    ann.sees("Insure for 2.50?")
    check(ann, "Insurance", "No insurance")
    ann.press("Insurance")
    ann.has_chips("1,125")
    expect(ann.page.locator("charlie-paytables [aria-current] td")).to_have_text("25:1")
    expect(watcher.page.get_by_role("log")).to_contain_text("Dealer has blackjack.")
    check(ann, "Deal")
    check(watcher, "Sit down")


def test_autoplay_wins_chips_and_gives_the_seat_back(at):
    ann = at("autoplay").sit()
    ann.press("Autoplay", "Start autoplay")
    expect(ann.seat.locator(".role")).to_have_text("Auto")
    expect(ann.button("Stop autoplay")).to_be_focused()
    expect(ann.page.get_by_role("log")).to_contain_text("You win")
    check(ann, "Stop autoplay")
    ann.press("Stop autoplay")
    expect(ann.seat.locator(".role")).to_have_text("You")
    expect(ann.button("Autoplay")).to_be_enabled()


def test_the_bankroll_moves_only_after_the_cards(at):
    ann = at("moving", motion="no-preference").sit()
    ann.page.evaluate(WATCH)
    ann.press("Deal")
    ann.has_chips("1,007.50")
    story = [*["deal"] * 4, "Blackjack!", "flip", "pay", "1,007.50 chips"]
    assert ann.page.evaluate("story") == story
    expect(ann.page.locator(".effects > *")).to_have_count(0)


def test_seven_seats_and_four_hands_leave_the_cards_the_buttons_and_the_trainer_in_view(at):
    ann = at("crowded").sit()
    ann.press("Deal", "Split", "Split", "Split")
    ann.has_totals("20", "10", "10", "10")
    cards = ann.dealer.locator(".cards"), ann.seat.locator("[aria-current] .cards")
    check(ann, "Hit", "Stand", "Advice", "Chart", "Count")
    ann.has_in_sight(*cards)
    ann.page.keyboard.press("a")
    ann.has_in_sight(ann.page.locator(".prices"), *cards)
    ann.page.get_by_label("Advice mode").select_option(label="Warn me")
    ann.press("Hit")
    ann.has_in_sight(ann.button("Hit anyway"), ann.button("Stand"), *cards)


def test_a_short_screen_shows_the_bet_and_a_blackjack(house, visitor):
    ann = visitor(f"{house.url}/tables/short", width=360, height=620).sit()
    ann.has_in_sight(ann.seat.locator(".plate"), ann.button("Deal"))
    dawdler = Client.seated(house, "short")
    ann.press("Deal")
    assert ann.button("Change bet").evaluate("(button) => button.scrollWidth <= button.clientWidth")
    dawdler.send("leave")
    dawdler.until("left")
    dawdler.close()
    ann.has_results("Blackjack +7.50")
    ann.has_in_sight(ann.seat.locator(".result"), ann.dealer.locator(".total"))


def test_a_tab_sent_to_the_background_catches_up_at_once(tables, visitor):
    ann = visitor(f"{tables.url}/tables/hidden-desktop", motion="no-preference").sit()
    ann.press("Deal")
    ann.page.wait_for_selector("charlie-hand .card", state="attached")
    cards, moving = ann.page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
      const felt = document.querySelector("charlie-felt");
      return [
        felt.querySelectorAll("charlie-hand .card").length,
        felt.getAnimations({ subtree: true }).length,
      ];
    }""")
    assert (cards, moving) == (16, 0)


def test_settings_are_remembered_and_corrupt_ones_ignored(tables, visitor):
    ann = visitor(f"{tables.url}/tables/hidden-phone", **SIZES["phone"])
    ann.page.evaluate("localStorage.setItem('charlie.preference.v1.speed', '{')")
    ann.sees("You are watching.")
    ann.page.keyboard.type("m?")
    expect(ann.page.get_by_label("Speed")).to_have_value("Normal")
    check(ann)
    ann.page.get_by_label("Speed").select_option("Fast")
    ann.page.get_by_label("Keyboard shortcuts").uncheck()
    ann.page.reload()
    ann.sees("You are watching.")
    ann.page.keyboard.press("m")
    expect(ann.button("Mute")).to_have_attribute("aria-pressed", "true")
    ann.press("Settings")
    expect(ann.page.get_by_label("Speed")).to_have_value("Fast")


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("export default (el, info) => (s) => { el.textContent = info.name + s?.line }", "xPair"),
        ("export default () => (stake) => { if (stake) throw new Error('no') }", "Pair9:1"),
        ("export default 3", "Pair9:1"),
        ("not javascript", "Pair9:1"),
    ],
)
def test_a_side_bets_own_view_is_used_unless_it_fails(tables, visitor, source, shown):
    page = visitor(tables.url).page
    page.route(
        "**/view.js", lambda route: route.fulfill(body=source, content_type="text/javascript")
    )
    page.evaluate("""async () => {
      const { Paytables } = await import("/static/js/table/paytables.js");
      const paytable = [{ line: "Pair", pays: "9:1" }];
      const info = { name: "x", label: "", description: "", paytable, module: "/view.js" };
      const panels = document.body.appendChild(new Paytables());
      panels.update([info], { side_bets: { x: { chips: 5, line: "Pair", net_cents: 4500 } } });
      await import("/view.js").catch(() => {});
      await new Promise((resolve) => setTimeout(resolve));
    }""")
    expect(page.locator("charlie-side-bet")).to_have_text(shown)
