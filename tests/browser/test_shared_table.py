from playwright.sync_api import expect

from tests.support.server import Server

# One round, which the shoe repeats. Seats: a bot, Ann, a bot, Bob.
CONFIG = """
[[tables]]
id = "main"
pace = 0
bet_seconds = 120
turn_seconds = 120
bots = ["b9", "n6"]
shoe = { plugin = "scripted", cards = "Ts 8h Qd Jc 6s  Kh 8c Ks 9d Td  3d Th Qs  2c" }
"""


def test_two_people_and_two_bots_play_through_a_split_a_refresh_and_a_restart(tmp_path, visitor):
    with Server(tmp_path, CONFIG) as server:
        ann = visitor(server.url).play_now("Ann")
        bob = visitor(server.url, width=360).play_now("Bob")
        expect(ann.page.locator("charlie-seat .role")).to_have_text(["Bot", "You", "Bot", ""])

        def play_a_round():
            ann.press("Deal")
            bob.press("Deal")
            ann.press("Split")
            ann.has_totals("11", "8")
            bob.sees("Ann is deciding")
            expect(bob.button("Hit")).to_be_disabled()

            ann.page.reload()
            ann.has_totals("11", "8")
            expect(ann.seat.locator("[aria-current] .total")).to_have_text("11")
            expect(ann.dealer.get_by_role("img", name="face-down card")).to_be_visible()
            ann.press("Double", "Stand")
            bob.press("Stand")
            ann.has_results("Win +10", "Push")
            bob.has_results("Win +5")
            expect(bob.dealer.locator(".total")).to_have_text("18")

        play_a_round()
        play_a_round()
        ann.has_chips("1,020")
        bob.has_chips("1,010")
        results = ["Win +5", "Win +10", "Push", "Win +5", "Win +5"]
        expect(bob.page.locator("charlie-seat .result")).to_have_text(results)

        for person in (ann, bob):
            person.expect_console_error("WebSocket connection to .* failed")
        bob.page.goto("about:blank")
        server.restart()
        # The old round leaves the felt with the new server's snapshot.
        ann.has_totals()
        ann.has_chips("1,020")
        bob.page.goto(server.url)
        bob.press("Play now")
        bob.has_chips("1,010")

        play_a_round()
        ann.has_chips("1,030")
        bob.has_chips("1,015")

    ann.sees("Connection lost. Reconnecting")
    expect(ann.button("Deal")).to_be_disabled()
