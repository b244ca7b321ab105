"""The table's controls under double taps, dead connections, reloads and an older browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.person import Person
from tests.support.client import Client, bearer, new_guest
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

PHONE = {"width": 360, "height": 740}
WIN, PUSH, BUST = "T 9 K 8", "T T T T", "T 9 K 8 K"

# While `dead`, nothing passes either way. `drop()` ends that as a network does: by closing.
FAULTY_NETWORK = """
window.dead = false;
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", (message) => dead && message.stopImmediatePropagation());
    window.drop = () => {
      dead = false;
      this.close();
    };
  }
  send(text) {
    if (!dead) super.send(text);
  }
};
"""
WITHOUT_POPOVERS = """
for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"]) {
  delete HTMLElement.prototype[name];
}
for (const name of ["matches", "closest", "querySelector", "querySelectorAll"]) {
  const real = Element.prototype[name];
  Element.prototype[name] = function (selector) {
    if (selector.includes(":popover-open")) throw new DOMException(selector, "SyntaxError");
    return real.call(this, selector);
  };
}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = NO_RATE_LIMITS + "".join(
        table(name, WIN, bet_seconds=3600)
        for name in ("late-tap", "clear", "lost", "old", "elsewhere", "named", "asleep", "awake")
    )
    config += table("taps", BUST) + table("push", PUSH)
    config += table("broke", "T T 7 T", max_bet=1000) + table("pause", WIN, pace=0.5)
    config += table("missed", WIN, bet_seconds=0.1) + table("left", WIN)
    config += table("reload", WIN, side_bets=["21+3"])
    with Server(tmp_path_factory.mktemp("controls"), config) as running:
        yield running


@pytest.fixture
def seated_at(server, visitor):
    def seat(table_id, script="", **options):
        person = visitor("about:blank", **options)
        person.page.add_init_script(script)
        person.page.goto(f"{server.url}/tables/{table_id}")
        return person.sit()

    return seat


def bet_of(person):
    return person.page.get_by_role("spinbutton", name="Bet")


def session_of(person):
    return {"token": person.page.evaluate("localStorage['charlie.v1.token']")}


def middle_of(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_time(person):
    """However slow the machine, what follows happens within the same moment."""
    person.page.clock.pause_at(person.page.evaluate("Date.now() / 1000") + 2)


def test_the_second_tap_on_hit_presses_nothing_that_takes_its_place(server, browser):
    with browser.new_context(viewport=PHONE, has_touch=True, reduced_motion="reduce") as context:
        context.clock.install()
        ann = Person(context.new_page(), f"{server.url}/tables/taps").sit()
        ann.press("Deal")
        expect(ann.button("Hit")).to_be_enabled()
        stop_time(ann)
        ann.page.touchscreen.tap(*middle_of(ann.button("Hit")))
        ann.has_chips("995")
        expect(ann.button("Deal")).to_be_enabled()
        for name in ("100", "Deal", "Clear"):
            ann.page.touchscreen.tap(*middle_of(ann.button(name)))
        expect(bet_of(ann)).to_have_value("5")
        ann.page.clock.resume()
        ann.button("100").dblclick()
        expect(bet_of(ann)).to_have_value("205")
        ann.has_chips("995")


def test_a_tap_meant_for_a_chip_makes_no_play_when_the_deal_comes_first(server, visitor):
    bob = Client.seated(server, "late-tap")
    ann = visitor("about:blank")
    ann.page.clock.install()
    ann.page.goto(f"{server.url}/tables/late-tap")
    ann.sit().press("Deal")
    expect(ann.button("Change bet")).to_be_visible()
    stop_time(ann)
    bob.send("sit_out")
    expect(ann.button("Hit")).to_be_enabled()
    ann.page.mouse.click(*middle_of(ann.button("Hit")))
    ann.page.keyboard.press("s")
    assert bob.until("played")["action"] == "stand"


def test_a_double_click_takes_one_fresh_stake_without_an_error(seated_at):
    ann = seated_at("broke")
    bet_of(ann).fill("1000")
    ann.press("Deal", "Stand")
    asked = []
    ann.page.on("request", lambda request: asked.append(request.url))
    ann.button("Take a fresh stake").evaluate("(button) => { button.click(); button.click(); }")
    ann.has_chips("1,000")
    assert sum(url.endswith("/restake") for url in asked) == 1
    expect(ann.page.locator(".notice:visible")).to_have_count(0)


def test_clear_says_that_the_bet_stands_and_sit_out_withdraws_it(server, seated_at):
    ann, bob = seated_at("clear", **PHONE), Client.seated(server, "clear")
    ann.press("Deal")
    expect(ann.button("Change bet")).to_be_visible()
    ann.press("Clear")
    ann.sees("Your bet of 5 stands. Change it, or sit out.")
    ann.can_reach("Sit out")
    assert_accessible(ann.page)
    ann.press("Sit out")
    ann.sees("You are sitting out.")
    bob.bet()
    assert [hand["seat"] for hand in bob.until("round_started")["hands"]] == [bob.seat]


def test_someone_who_missed_a_bet_can_come_back_during_a_round(server, seated_at):
    ann, bob = seated_at("missed"), Client.seated(server, "missed")
    bob.bet()
    expect(ann.seat.locator(".role")).to_have_text("Away")
    ann.sees("is deciding")
    ann.press("I'm back")
    expect(ann.seat.locator(".role")).to_have_text("You")
    bob.until("away", away=False)


def test_enter_in_the_pause_after_a_round_bets_on_the_next(seated_at):
    ann = seated_at("pause")
    ann.page.evaluate("""() => new MutationObserver((_, observer) => {
      if (document.querySelector("charlie-table").dataset.phase !== "settled") return;
      observer.disconnect();
      const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true });
      document.querySelector("charlie-dock").dispatchEvent(enter);
    }).observe(document.body, { subtree: true, attributeFilter: ["data-phase"] })""")
    ann.press("Deal", "Stand")
    expect(ann.page.locator("charlie-table")).to_have_attribute("data-round", "2")


def test_a_bet_or_a_play_on_a_dead_connection_is_reported(seated_at):
    ann = seated_at("lost", FAULTY_NETWORK)
    ann.page.evaluate("dead = true")
    ann.press("Deal")
    ann.sees("Placing your bet…")
    ann.page.evaluate("drop()")
    ann.sees("the bet that you made was not placed")
    ann.press("Deal")
    expect(ann.button("Stand")).to_be_enabled()
    ann.page.evaluate("dead = true")
    ann.press("Stand")
    ann.page.evaluate("drop()")
    ann.sees("your play was not made")


def test_a_push_during_a_cut_is_told_from_a_bet_that_was_never_dealt_to(server, seated_at):
    ann = seated_at("push", FAULTY_NETWORK)
    ann.press("Deal")
    expect(ann.button("Stand")).to_be_enabled()
    ann.page.evaluate("dead = true")
    phone = Client(server, "push", session_of(ann))
    phone.answer(phone.snapshot["state"]["turn"], "stand")
    phone.until("betting_opened")
    ann.page.evaluate("drop()")
    ann.sees("While the connection was down, you broke even.")

    ann.page.evaluate("dead = true")
    ann.press("Deal")
    ann.page.evaluate("drop()")
    ann.sees("the bet that you made was not placed")


@pytest.mark.parametrize(
    "waking",
    [
        "document.dispatchEvent(new Event('visibilitychange'))",
        "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))",
        "dispatchEvent(new Event('online'))",
    ],
)
def test_waking_replaces_a_dead_socket_and_cuts_a_back_off_short(server, visitor, waking):
    ann = visitor("about:blank")
    ann.page.clock.install()
    ann.page.add_init_script(FAULTY_NETWORK)
    ann.page.goto(f"{server.url}/tables/asleep")
    ann.sit()
    stop_time(ann)
    ann.page.evaluate("dead = true")
    bob = Client.seated(server, "asleep", "Bob")
    ann.page.evaluate(f"{{ {waking}; dead = false; }}")
    ann.page.clock.run_for(1000)
    expect(ann.page.get_by_role("group", name="Bob")).to_be_visible()

    ann.page.evaluate("drop()")
    ann.sees("Connection lost")
    bob.send("leave")
    ann.page.evaluate(waking)
    expect(ann.page.get_by_role("group", name="Bob")).to_have_count(0)
    ann.button("Leave").evaluate("(button) => button.click()")
    expect(ann.button("Play now")).to_be_visible()


def test_waking_keeps_a_socket_that_is_alive(server, visitor):
    ann = visitor("about:blank")
    sockets = []
    ann.page.on("websocket", lambda socket: sockets.append(socket))
    ann.page.clock.install()
    ann.page.goto(f"{server.url}/tables/awake")
    ann.sit().press("Deal")
    expect(ann.button("Stand")).to_be_enabled()
    opened = len(sockets)
    stop_time(ann)
    ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    ann.page.keyboard.press("s")
    ann.has_results("Win +5")
    ann.page.clock.run_for(2000)
    expect(ann.page.locator(".notice:visible")).to_have_count(0)
    assert len(sockets) == opened


def test_a_reload_keeps_the_bet_and_the_rebet(seated_at):
    ann = seated_at("reload")
    side_bet = ann.page.get_by_role("button", name="21+3")
    ann.press("25")
    side_bet.click()
    ann.press("Deal", "Stand", "Clear", "100")
    ann.page.reload()
    expect(bet_of(ann)).to_have_value("100")
    ann.press("Rebet")
    expect(bet_of(ann)).to_have_value("30")
    expect(side_bet).to_have_text("21+3 5")


def test_the_header_follows_a_hand_that_was_left_for_another_page(server, seated_at):
    ann = seated_at("left")
    ann.press("Deal")
    expect(ann.button("Stand")).to_be_enabled()
    ann.page.get_by_role("link", name="Charlie").click()
    expect(ann.button("Play now")).to_be_visible()
    Client(server, "left", session_of(ann)).send("leave")
    expect(ann.page.locator(".bankroll")).to_have_text("1,005 chips")


def test_everyone_sees_the_name_that_a_seated_guest_registers(server, seated_at, visitor):
    ann, watcher = seated_at("named"), visitor(f"{server.url}/tables/named")
    expect(watcher.page.locator("charlie-seat .name")).to_contain_text("Guest")
    ann.press("Register")
    ann.submit("Create account", Name="Ann", Password="correct horse")
    for person in (ann, watcher):
        expect(person.page.locator("charlie-seat .name")).to_have_text("Ann")


def test_a_friend_in_a_hand_elsewhere_moves_to_a_table_full_of_bots(server, seated_at, visitor):
    body = {"bots": ["dealer"] * 6}
    invited = server.http.post("/tables", json=body, headers=bearer(new_guest(server))).json()["id"]
    owner = Client.seated(server, invited)
    ann = seated_at("elsewhere", **PHONE)
    ann.press("Deal")
    expect(ann.button("Stand")).to_be_enabled()
    tab = visitor(f"{server.url}/tables/{invited}", beside=ann)
    tab.press("Sit down")
    tab.sees("You already have a seat at")
    tab.can_reach("Move here", "Back to my seat")
    assert tab.page.locator(".notice:visible").bounding_box()["height"] < 200
    assert_accessible(tab.page)
    tab.press("Move here")
    tab.has_chips("1,005")
    assert owner.until("seated")["balance_cents"] == 100_500
    expect(ann.seat).to_have_count(0)


def test_a_browser_without_popovers_plays_and_shows_the_chart(seated_at):
    ann = seated_at("old", WITHOUT_POPOVERS)
    chart = ann.page.get_by_role("region", name="Strategy chart")
    expect(chart).to_be_hidden()
    ann.press("Deal", "Chart")
    expect(chart).to_be_in_viewport()
    ann.press("Close the chart", "Stand")
    ann.has_chips("1,005")
    ann.press("Autoplay")
    expect(ann.page.get_by_role("option", selected=True).last).to_have_text("Basic strategy")
