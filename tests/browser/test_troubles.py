"""What a player is told, and can do, when the house stalls, dies, is full or ends a session."""

import signal
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.client import Client, bearer
from tests.support.disasters import frozen
from tests.support.server import Server
from tests.support.tables import table

PHONE = {"width": 360, "height": 740}
WINNING = "T T T 8"
REFUSED_SOCKET = "WebSocket connection to .* failed"
SESSION_ENDED = "Your session has ended."


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    tables = ["paused", "restarted", "frozen", "revoked", "replaced"]
    config = "".join(table(name, WINNING) for name in tables)
    with Server(tmp_path_factory.mktemp("troubles"), config) as running:
        yield running


def notice(person):
    return person.page.locator(".notice:visible")


def deal(person):
    person.press("Deal")
    expect(person.button("Stand")).to_be_enabled()


def session_of(person):
    return {"token": person.page.evaluate("localStorage['charlie.v1.token']")}


def revoke(server, session):
    server.http.delete("/sessions/current", headers=bearer(session)).raise_for_status()


def test_a_paused_table_stops_its_clock_and_offers_no_play(server, visitor):
    ann = visitor(f"{server.url}/tables/paused", **PHONE).sit()
    deal(ann)
    with closing(sqlite3.connect(server.folder / "charlie.db")) as ledger:
        ledger.execute("BEGIN IMMEDIATE")
        ann.press("Stand")
        expect(notice(ann)).to_contain_text("The table is paused")
        expect(ann.page.get_by_role("timer")).to_be_hidden()
        ann.page.reload()
        ann.sees("Waiting for the house")
        expect(ann.button("Hit")).to_be_disabled()
        expect(ann.button("Dismiss")).to_be_hidden()
        assert_accessible(ann.page)
    ann.has_chips("1,005")
    expect(notice(ann)).to_be_hidden()


def test_a_round_lost_to_a_crash_or_a_restart_is_explained(server, visitor):
    ann = visitor("about:blank", **PHONE)
    ann.expect_console_error(REFUSED_SOCKET)
    # Chromium fetches the tab's icon when it likes, which may be while the house is down.
    icon = server.http.get(f"{server.url}/static/icon.svg").content
    ann.page.route("**/icon.svg", lambda it: it.fulfill(body=icon, content_type="image/svg+xml"))
    ann.page.goto(f"{server.url}/tables/restarted")
    deal(ann.sit())
    server.stop(signal.SIGKILL)
    try:
        ann.sees("Connection lost. Reconnecting…")
        ann.can_reach("Lobby", "Log in")
        assert_accessible(ann.page)
    finally:
        server.start()
    ann.sees("Your round was interrupted. Your bankroll is unchanged.")
    deal(ann)
    expect(notice(ann)).to_be_hidden()
    server.restart()
    expect(ann.button("Deal")).to_be_enabled()
    ann.sees("The round is void: the house is closing. Every stake is returned.")
    ann.has_chips("1,000")


def test_a_silent_house_counts_as_lost_and_missed_results_are_told(server, visitor):
    ann = visitor("about:blank")
    ann.expect_console_error(REFUSED_SOCKET)
    ann.page.clock.install()
    ann.page.goto(f"{server.url}/tables/frozen")
    deal(ann.sit())
    with frozen(server):
        ann.page.clock.fast_forward(41_000)  # The turn clock runs out, and nothing follows.
        ann.sees("Connection lost")
    expect(ann.button("Stand")).to_be_enabled()
    expect(notice(ann)).to_be_hidden()

    with frozen(server):
        ann.press("Stand")
        ann.page.clock.pause_at(ann.page.evaluate("Date.now() / 1000") + 11)
        ann.sees("Connection lost")
    watcher = Client(server, "frozen")
    if watcher.snapshot["state"]["phase"] == "playing":
        watcher.until("betting_opened")
    watcher.close()
    ann.page.clock.resume()
    ann.sees("While the connection was down, you won 5.")
    ann.has_chips("1,005")


def test_an_ended_session_says_so_on_every_page_and_blocks_nothing(server, visitor):
    ann = visitor(f"{server.url}/tables/revoked", **PHONE).sit()
    ann.expect_console_error("status of 401")
    revoke(server, session_of(ann))
    expect(notice(ann)).to_contain_text(SESSION_ENDED)
    ann.can_reach("Log in", "Sit down")
    assert_accessible(ann.page)
    ann.sit().press("Leave")
    expect(notice(ann)).to_be_hidden()

    ann.press("Open a private table")
    revoke(server, session_of(ann))
    ann.can_reach("Open table")
    ann.press("Open table")
    expect(ann.page.get_by_role("dialog")).to_contain_text(SESSION_ENDED)
    ann.press("Open table", "Leave")

    expect(ann.button("Play now")).to_be_visible()
    revoke(server, session_of(ann))
    ann.press("Play now")
    expect(notice(ann)).to_contain_text(SESSION_ENDED)
    expect(ann.page.get_by_label("Your name")).to_be_visible()
    ann.press("Dismiss")
    expect(notice(ann)).to_be_hidden()


def test_the_end_of_an_old_session_spares_the_one_that_replaced_it(server, visitor):
    ann = visitor(f"{server.url}/tables/replaced").sit()
    old = session_of(ann)
    other_tab = visitor(server.url, beside=ann)
    other_tab.press("Register")
    other_tab.submit("Create account", Name="Ann", Password="correct horse")
    expect(other_tab.button("Log out")).to_be_visible()
    new = session_of(other_tab)
    revoke(server, old)
    expect(ann.button("Log out")).to_be_visible()
    assert session_of(ann) == new != old
    ann.press("Log out")
    ann.sees("You are watching.")
    expect(notice(ann)).to_be_hidden()


def test_refusals_by_limits_give_their_cause(tmp_path, visitor):
    limits = "[limits]\nconnections = 1\nsignups_per_minute = 1\n"
    with Server(tmp_path, limits + "".join(table(f"t{n}") for n in range(4))) as server:
        first = Client.seated(server, "t0")
        ann = visitor(server.url, **PHONE)
        ann.expect_console_error("status of 429")
        ann.button("Sit down").nth(3).click()
        expect(ann.page.get_by_text("Too many sign-ups")).to_be_in_viewport(ratio=1)
        ann.button("Watch").first.click()
        ann.sees("The house has all the connections it can take. Trying again…")
        first.close()
        ann.sees("You are watching.")
        expect(notice(ann)).to_be_hidden()
        ann.press("Lobby")
