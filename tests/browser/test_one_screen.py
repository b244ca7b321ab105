"""The most crowded rounds on the smallest screens, and the site on a home screen."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.geometry import BETTING, DEALER, PLAYING, SIZES, assert_fits
from tests.support.client import Client
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

SIDE_BETS = {"perfect-pairs": 5, "21+3": 5, "super-seven": 5}
FOUR_HANDS = ["split"] * 3 + ["stand"] * 4
# Every card is an eight, so every box can split to four hands and wins two side bets.
CONFIG = NO_RATE_LIMITS + "".join(
    table(name, "8", side_bets=[*SIDE_BETS], boxes=3, preset="vegas", turn_seconds=600)
    for name in ("seats", "boxes")
)
CONFIG += table("long", "A", boxes=3, preset="classic", turn_seconds=600)
PLACES = """() => [...document.querySelectorAll(".play:not([hidden]), .table-bar button")]
  .map((node) => JSON.stringify(node.getBoundingClientRect()))"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("one-screen"), CONFIG) as running:
        yield running


def crowd(server, table_id, count):
    return [Client.seated(server, table_id, f"Wolfgang Amadeus {n}") for n in range(count)]


def split_everything(others):
    for other in others:
        other.bet(100, **SIDE_BETS)
    for other in others:
        other.play(*FOUR_HANDS)


def add_side_bets(person):
    for spot in person.page.locator(".side-spot").all():
        spot.click()


def play(person, keys):
    for key in keys:
        expect(person.button("Stand")).to_be_enabled()
        person.page.keyboard.press(key)


def places_at_each_size(page):
    places = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        places.append(page.evaluate(PLACES))
    return places


def test_seven_seats_of_four_hands_fit_with_the_trainer_open(server, visitor):
    others = crowd(server, "seats", 6)
    ann = visitor(f"{server.url}/tables/seats", width=360, height=640)
    assert_fits(ann.page, [".offers button:not([hidden])", ".offers input"])
    add_side_bets(ann.sit())
    assert_fits(ann.page, BETTING)
    ann.press("Deal")
    ann.sees("Waiting for other bets")
    split_everything(others)
    expect(ann.button("Split")).to_be_enabled()
    places = places_at_each_size(ann.page)
    play(ann, "pppsss")
    ann.sees("Hand 4 of 4")
    expect(ann.page.locator("charlie-seat charlie-hand")).to_have_count(28)
    assert_fits(ann.page, [*PLAYING, ".mine .total"])

    ann.press("Advice", "Count")
    expect(ann.page.locator(".prices")).to_be_visible()
    assert_fits(ann.page, PLAYING)
    ann.press("Chart")
    expect(ann.page.locator(".chart-tables [aria-current]")).to_be_visible()
    assert_fits(ann.page, PLAYING)
    assert places_at_each_size(ann.page) == places

    ann.page.set_viewport_size({"width": 360, "height": 640})
    assert_accessible(ann.page)
    ann.press("Chart", "Count")
    ann.page.get_by_role("group", name="Wolfgang Amadeus 2").click()
    sheet = ann.page.get_by_role("dialog", name="Seat")
    expect(sheet.locator(".card:visible")).to_have_count(8)
    expect(sheet).to_contain_text("Perfect Pairs")
    assert_accessible(ann.page)
    ann.press("Done")
    ann.button("Enlarge your hands").press("Enter")
    expect(sheet.get_by_role("group", name="Your seat")).to_be_visible()
    ann.press("Done", "Stand")
    ann.sees("Place your bet.")
    assert_fits(ann.page, [*BETTING, *DEALER, ".mine .total"])


def test_three_boxes_of_four_hands_fit_beside_four_more_players(server, visitor):
    others = crowd(server, "boxes", 4)
    ann = visitor(f"{server.url}/tables/boxes", width=640, height=360).sit()
    for _ in range(2):
        add_side_bets(ann)
        ann.press("Add a box")
    add_side_bets(ann)
    assert_fits(ann.page, [*BETTING, ".choose-box"])
    assert_accessible(ann.page)
    ann.press("Deal")
    ann.sees("Waiting for other bets")
    split_everything(others)
    play(ann, "pppssss" * 2 + "pppsss")
    ann.sees("Box 3, hand 4 of 4")
    assert_fits(ann.page, PLAYING)
    ann.press("Chart")
    assert_fits(ann.page, PLAYING)
    ann.press("Stand")
    ann.sees("Place your bet.")
    assert_fits(ann.page, [*BETTING, *DEALER, ".choose-box"])


def test_a_long_soft_hand_fits_on_the_last_box(server, visitor):
    ann = visitor(f"{server.url}/tables/long", width=360, height=640).sit()
    ann.press("Add a box", "Add a box", "Deal", *["No insurance"] * 3)
    play(ann, "ss" + "h" * 8)
    ann.sees("Box 3: Soft 20 against ace")
    assert_fits(ann.page, PLAYING)


def test_the_manifest_and_its_icons_are_served(server, visitor):
    page = visitor(server.url).page
    answer = server.http.get(page.locator("link[rel=manifest]").evaluate("(link) => link.href"))
    assert answer.headers["content-type"] == "application/manifest+json"
    manifest = answer.json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    icons = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
    icons[page.locator("link[rel=apple-touch-icon]").get_attribute("href")] = "180x180"
    assert {"192x192", "512x512"} <= set(icons.values())
    for path, size in icons.items():
        width, height = Image.open(io.BytesIO(server.http.get(server.url + path).content)).size
        assert f"{width}x{height}" == size
