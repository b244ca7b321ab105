from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_private_table_is_shared_by_link_and_names_stay_text(house, visitor):
    host = visitor(house.url)
    host.page.get_by_label("Your name").fill(MARKUP)
    host.press("Open a private table")
    host.page.get_by_label("n6").check()
    host.submit("Open table", **{"Table name": "<b>Ours</b>"})
    expect(host.seat).to_be_visible()

    friend = visitor(host.page.get_by_label("Invite link").input_value()).sit()
    expect(friend.page.get_by_role("heading", level=1)).to_have_text("<b>Ours</b>")
    expect(friend.page.locator("charlie-seat")).to_have_count(3)
    friend.sees(MARKUP)
    expect(friend.page.locator("main img, h1 b")).to_have_count(0)

    friend.press("Leave")
    expect(friend.page.get_by_role("article").first).to_be_visible()
    expect(friend.page.get_by_text("Ours")).to_have_count(0)


def test_a_guest_registers_logs_out_and_logs_in_to_the_same_bankroll(house, visitor):
    ann = visitor(f"{house.url}/tables/account").sit()
    ann.press("Deal")
    ann.has_results("Blackjack +7.50")
    ann.press("Register")
    ann.submit("Create account", Name="Annabel", Password="correct horse")
    ann.press("Log out", "Log in")
    expect(ann.page.locator(".bankroll")).to_be_empty()

    ann.expect_console_error("status of 401")
    ann.submit("Log in", Name="Annabel", Password="wrong horse")
    expect(ann.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("password")
    ann.submit("Log in", Password="correct horse")
    expect(ann.page.locator(".bankroll")).to_have_text("1,007.50 chips")


def test_a_token_that_the_house_does_not_know_gives_way_to_a_new_guest(house, visitor):
    ann = visitor(house.url)
    ann.expect_console_error("status of 401")
    ann.page.evaluate("localStorage.setItem('charlie.v1.token', 'stale')")
    ann.page.reload()
    ann.play_now("Ann").press("Deal", "Stand")
    ann.has_chips("1,005")


def test_a_link_to_no_table_says_so(house, visitor):
    ann = visitor(f"{house.url}/tables/nowhere")
    expect(ann.page.get_by_role("alert")).to_contain_text("table")
    ann.press("Lobby")
    expect(ann.button("Play now")).to_be_visible()


def test_a_full_table_leads_to_another_and_a_second_seat_back_to_the_first(house, visitor):
    full = f"{house.url}/tables/one-seat"
    ann = visitor(full).sit()
    bob = visitor(full).sit()
    bob.sees("That table was full")
    assert bob.page.url != full

    elsewhere = visitor(f"{house.url}/tables/first", beside=ann)
    elsewhere.press("Sit down", "Back to my seat")
    expect(elsewhere.seat).to_be_visible()
    assert elsewhere.page.url == full
