"""The main flow in Firefox, from the lobby to a payout."""

import pytest

from tests.browser.geometry import BETTING, PLAYING, SIZES, lasting_faults
from tests.support.firefox import firefox_path, firefox_tab
from tests.support.server import Server
from tests.support.tables import table

# Where to click a button, once it is enabled and takes clicks.
MIDDLE_OF = """(name) => {
  for (const button of document.querySelectorAll("button:enabled")) {
    if ((button.ariaLabel ?? button.textContent) !== name) continue;
    const { x, y, width, height } = button.getBoundingClientRect();
    const middle = [x + width / 2, y + height / 2];
    if (button.contains(document.elementFromPoint(...middle))) return middle;
  }
}"""
SHOWS = "(text) => document.body.innerText.includes(text)"
CONFIG = table("main", "8", boxes=2, bots=["basic"] * 5, side_bets=["21+3"], turn_seconds=600)


def press(tab, *names):
    for name in names:
        tab.click(*tab.wait_for(MIDDLE_OF, name))


def assert_fits(tab, selectors):
    for size in SIZES:
        tab.resize(*size)
        assert lasting_faults(tab, selectors) == [], size


@pytest.mark.skipif(not firefox_path(), reason="there is no Firefox on PATH")
def test_a_guest_bets_on_two_boxes_splits_reloads_and_is_paid(tmp_path):
    with Server(tmp_path, CONFIG) as server, firefox_tab(tmp_path) as tab:
        tab.resize(390, 844)
        tab.open(server.url)
        press(tab, "Play now", "Add a box", "25")
        assert_fits(tab, BETTING)
        press(tab, "Deal", "Split", "Split", "Split")
        tab.wait_for(SHOWS, "Box 1, hand 1 of 4: 16 against 8")
        assert_fits(tab, PLAYING)

        tab.open(f"{server.url}/tables/main")
        press(tab, "Stand", "Stand", "Stand", "Stand", "Advice")
        tab.wait_for(SHOWS, "Advice: Split")
        tab.type("s")
        tab.wait_for(SHOWS, "You win 50. Place your bet.")
        tab.wait_for(SHOWS, "1,050 chips")
        press(tab, "Leave")
        tab.wait_for(MIDDLE_OF, "Play now")
        assert tab.errors == []
