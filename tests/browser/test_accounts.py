"""One account across a browser's tabs, names, and the owner's side of private tables."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.client import bearer
from tests.support.server import Server
from tests.support.tables import table

PASSWORD = "correct horse"
LIMITS = """
[private_tables]
max_bet = 200
side_bets = ["21+3"]
rules = { blackjack_pays = ["3:2", "6:5"], charlie_cards = 0, surrender = ["none", "late"] }
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    config = LIMITS + "".join(table(name, "T T T 8") for name in ("first", "tabs", "shared"))
    with Server(tmp_path_factory.mktemp("accounts"), config) as running:
        yield running


def register(person, name):
    person.press("Register")
    person.submit("Create account", Name=name, Password=PASSWORD)
    expect(person.button("Log out")).to_be_visible()


def shows_account(person, name):
    expect(person.page.locator(".account-name")).to_have_text(name)


def test_tabs_follow_the_account_and_logging_out_ends_play_in_all(server, visitor):
    playing = visitor(f"{server.url}/tables/tabs").sit()
    guest = {"token": playing.page.evaluate("localStorage['charlie.v1.token']")}
    other = visitor(server.url, beside=playing)
    playing.press("Register")
    register(other, "Ann")
    shows_account(playing, "Ann")
    expect(playing.page.get_by_role("dialog")).to_have_count(0)
    playing.press("Deal", "Stand")
    playing.has_chips("1,005")

    for tab in (playing, other):
        tab.expect_console_error("status of 401")
    other.press("Log out")
    playing.sees("You are watching.")
    expect(playing.button("Log in")).to_be_visible()
    expect(playing.button("Deal")).to_be_hidden()

    other.press("Log in")
    other.submit("Log in", Name="Ann", Password=PASSWORD)
    shows_account(playing, "Ann")
    assert server.http.get("/me", headers=bearer(guest)).status_code == 401


def test_a_tab_that_missed_the_news_does_not_register_a_second_account(server, visitor):
    bea = visitor(server.url).play_now("Bea")
    guest = {"token": bea.page.evaluate("localStorage['charlie.v1.token']")}
    login = {"name": "Bea", "password": PASSWORD}
    bea.press("Register")
    server.http.post("/accounts", json=login, headers=bearer(guest)).raise_for_status()
    bea.submit("Create account", Name="Beatrice", Password=PASSWORD)
    expect(bea.button("Log out")).to_be_visible()
    shows_account(bea, "Bea")
    assert server.http.post("/sessions", json=login | {"name": "Beatrice"}).status_code == 401


def test_a_tab_that_follows_a_new_guest_leaves_the_seat_to_the_tab_in_use(server, visitor):
    watching = visitor(f"{server.url}/tables/shared")
    playing = visitor(f"{server.url}/tables/shared", beside=watching).sit()
    expect(watching.page.locator(".bankroll")).to_have_text("1,000 chips")
    playing.press("Deal", "Stand")
    playing.has_chips("1,005")


def test_logging_out_everywhere_ends_other_browsers_sessions(server, visitor):
    cy = visitor(server.url, width=360, height=740)
    register(cy, "Cy")
    elsewhere = server.http.post("/sessions", json={"name": "Cy", "password": PASSWORD}).json()
    cy.can_reach("Log out", "Log out everywhere")
    assert_accessible(cy.page)
    cy.press("Log out everywhere")
    cy.submit("Log out everywhere")
    expect(cy.button("Log in")).to_be_visible()
    assert server.http.get("/me", headers=bearer(elsewhere)).status_code == 401


def test_a_failed_request_for_the_account_is_tried_again(server, visitor):
    dee = visitor(server.url)
    register(dee, "Dee")
    dee.expect_console_error("ERR_FAILED")
    dee.page.route("**/api/v1/me", lambda it: it.abort())
    dee.page.reload()
    dee.sees("Loading your account")
    expect(dee.button("Register")).to_be_hidden()
    dee.page.unroute("**/api/v1/me")
    shows_account(dee, "Dee")


def test_an_owner_finds_a_table_again_and_a_friend_gives_a_name(server, visitor):
    owner = visitor(server.url)
    register(owner, "Eve")
    owner.press("Open a private table")
    owner.submit("Open table", **{"Table name": "Friday"})
    link = owner.page.get_by_label("Invite link").input_value()
    owner.press("Leave")
    listing = owner.page.get_by_role("article", name="Friday")
    expect(listing).to_be_visible()
    assert_accessible(owner.page)
    listing.get_by_role("button", name="Sit down").click()
    expect(owner.seat).to_be_visible()
    assert owner.page.url == link

    friend = visitor(link)
    friend.expect_console_error("status of 409")
    friend.page.get_by_label("Your name").fill("EVE")
    friend.press("Sit down")
    friend.sees("A registered player has the name")
    friend.page.get_by_label("Your name").fill("Flo")
    friend.sit()
    expect(owner.page.locator("charlie-seat", has_text="Flo")).to_be_visible()


def test_the_form_offers_what_is_allowed_in_its_own_words(server, visitor):
    gus = visitor(server.url)
    gus.expect_console_error("status of 422")
    gus.press("Open a private table")
    form = gus.page.get_by_role("dialog")
    presets = ["Classic", "Vegas", "European", "Single deck"]
    expect(form.locator("[name=preset] option")).to_have_text(presets)
    expect(form.locator("[name=blackjack_pays] option")).to_have_text(["3:2", "6:5"])
    expect(form.locator("[name=side_bets] label")).to_have_text(["21+3"])
    expect(form.get_by_label("Maximum bet")).to_have_value("200")
    expect(form.get_by_role("checkbox", name="Hi-Lo counter")).to_be_visible()
    gus.sees("Advises the play on the solved chart")

    form.locator("[name=preset]").select_option("vegas")
    form.get_by_text("Change single rules").click()
    form.get_by_label("Surrender").select_option(label="late")
    form.get_by_label("Hole card").select_option(label="none")
    expect(form.get_by_label("Surrender")).to_have_value('"late"')

    gus.submit("Open table", **{"Minimum bet": "50", "Maximum bet": "10"})
    expect(form.get_by_role("alert")).to_have_text("Minimum bet (50) is above Maximum bet (10).")
    gus.submit("Open table", **{"Minimum bet": "5", "Table name": "x" * 41})
    expect(form.get_by_role("alert")).to_have_text("Table name: at most 40 characters.")
    for box in form.locator("[name=bots] input").all()[:7]:
        box.check()
    gus.submit("Open table", **{"Table name": "Ours"})
    expect(form.get_by_role("alert")).to_contain_text("Bots should have at most 6")
    worded = gus.page.evaluate(
        """async (texts) => {
          const { inFormWords } = await import("/static/js/ui/form-words.js");
          return texts.map((text) => inFormWords(text, document.querySelector("dialog")));
        }""",
        ["Shoe.3: Input should be 0; decks must be 1.", "The name 'min_bet' is taken."],
    )
    assert worded == ["Shoe 4 should be 0; Decks must be 1.", "The name 'min_bet' is taken."]
