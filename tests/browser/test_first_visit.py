"""The lobby as a newcomer meets it, on a desktop and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible

ENTRIES = """() => ["navigation", "resource"]
  .flatMap((kind) => performance.getEntriesByType(kind))
  .map(({ name, transferSize }) => [name, transferSize])"""


def test_a_first_visit_is_light_and_stays_on_our_origin(house, visitor):
    ann = visitor(house.url)
    ann.press("Play now")
    expect(ann.button("Deal")).to_be_enabled()
    entries = ann.page.evaluate(ENTRIES)
    assert 20_000 < sum(size for _, size in entries) < 300_000
    assert [name for name, _ in entries if not name.startswith(house.url)] == []
    ann.press("Leave")
    expect(ann.button("Play now")).to_be_visible()


@pytest.mark.parametrize("width", [360, 1280])
def test_the_lobby_shows_edges_and_a_private_table_takes_any_rules(house, visitor, width):
    ann = visitor(house.url, width=width)
    ann.sees("House edge 0.40%")
    assert_accessible(ann.page)
    ann.press("Register")
    assert_accessible(ann.page)
    ann.press("Cancel", "Open a private table")
    ann.page.get_by_text("Change single rules").click()
    ann.page.get_by_role("combobox", name="Decks").select_option("2")
    ann.page.get_by_role("combobox", name="Surrender").select_option(label="early")
    assert_accessible(ann.page)
    ann.press("Open table")
    expect(ann.seat).to_be_visible()
    rules = house.http.get(ann.page.url.removeprefix(house.url)).json()["rules"]
    assert (rules["decks"], rules["surrender"], rules["hole_card"]) == (2, "early", "none")
