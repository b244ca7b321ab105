"""Guest games' history and proofs in the browser."""

import json
import os
import re
from dataclasses import asdict

import pytest
from playwright.sync_api import expect

from charlie.cli.verify_files import read_proofs
from charlie.core.deal_proofs import DealWitness, flaw_in_deal
from charlie.protocol.frames import encode_events
from tests.browser.axe import assert_accessible
from tests.browser.test_history import HOSTILE, open_history
from tests.games.test_deal_proofs import FOLD, SHOWDOWN, THREE_CARD, Briscola, Played
from tests.support import three_card
from tests.support.client import Client
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

CONFIG = NO_RATE_LIMITS + table("tricks", game="briscola", bots=["greedy"])
CONFIG += table("pair", game="three-card") + table("bot", game="three-card", bots=["caller"])
CHECK = """async (logs) => {
  const { watchDeals } = await import("/static/js/proofs/deal-check.js");
  return Promise.all(logs.map(async (log) => {
    const { witness, audit } = watchDeals(() => {});
    for (const event of log) witness.see(event);
    while (!audit.finding) await new Promise((told) => audit.addEventListener("change", told));
    return audit.finding;
  }));
}"""


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guest-history")
    path = [str(three_card.install(folder)), os.environ.get("PYTHONPATH")]
    with Server(folder, CONFIG, env={"PYTHONPATH": os.pathsep.join(filter(None, path))}) as server:
        yield server


@pytest.fixture(scope="module")
def ann(games):
    """She has played Three Card, and then Briscola. Whoever leaves is played out by silence."""
    ann, other = (Client.seated(games, "pair", name) for name in ("Ann", HOSTILE))
    for player in (ann, other):
        player.bet(20)
    turn = ann.until("decision", seat=ann.seat)["turn"]
    other.send("leave")
    ann.send("move", turn=turn, action="bet", cents=300)
    ann.until("round_ended")
    ann.send("leave")
    ann.until("left", seat=ann.seat)
    ann = Client(games, "tricks", ann.session)
    ann.sit()
    ann.bet(10)
    ann.until("match_started")
    ann.send("leave")
    ann.until("round_ended")
    return ann


def test_a_phone_replays_each_game_as_the_player_saw_it(games, ann, visitor):
    person = open_history(visitor, games, ann.session, 360, 640)
    page, dialog = person.page, person.page.get_by_role("dialog")
    points = sum(trick["points"] for trick in ann.all_of("trick_won", seat=ann.seat))
    expect(person.button("Briscola")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("listitem")).to_contain_text(re.compile(f"Greedy.*{points} points"))
    assert_accessible(page)
    page.get_by_role("button", name="Replay round").click()
    caption = dialog.locator(".replay-caption")
    expect(dialog.locator(".briscola")).to_be_visible()
    expect(caption).not_to_be_empty()
    opening = dialog.inner_text()
    person.can_reach("Back", "Play", "Step", "Close")
    page.keyboard.press("End")
    expect(dialog.locator(".final")).to_contain_text(str(points))
    page.keyboard.press("Home")
    person.press("Step")
    expect(caption).to_contain_text("leads")
    page.keyboard.press("ArrowLeft")
    assert dialog.inner_text() == opening
    assert_accessible(page)
    person.press("Close")

    with page.expect_download() as saved:
        person.press("Download records")
    assert len(json.loads(saved.value.path().read_text())["cards"].split()) == 40

    person.press("Three Card")
    page.reload()
    expect(page.get_by_role("listitem")).to_contain_text(HOSTILE)
    page.get_by_role("button", name="Replay round").click()
    person.press("Play")
    expect(caption).to_contain_text("You: bet 3")
    page.keyboard.press("End")
    expect(caption).to_contain_text("You win 1")
    expect(dialog.locator(".card.named")).to_have_count(1)
    person.press("Close", "Blackjack")
    person.sees("No rounds yet")


def test_the_page_checks_each_deal_as_the_command_does(games, visitor):
    person = visitor(f"{games.url}/tables/bot")
    person.sit().press("Buy in for 20", "Check", "Verify deal")
    person.sees("The last deal matches its commitment and the 2 cards you saw dealt.")
    with person.page.expect_download() as saved:
        person.press("Download proof")
    (proof,) = read_proofs(str(saved.value.path()), None, DealWitness())
    assert (flaw_in_deal(proof), proof.cards_checked) == (None, 2)

    rounds = [Played(Briscola), Played(THREE_CARD, FOLD), Played(THREE_CARD, SHOWDOWN)]
    views = [(played, viewer) for played in rounds for viewer in (None, 0, 1)]
    logs = [json.loads(encode_events(played.events(viewer), 1)) for played, viewer in views]
    for finding, (played, viewer) in zip(person.page.evaluate(CHECK, logs), views, strict=True):
        assert finding["flaw"] == ""
        assert finding["proof"]["seen"] == [asdict(each) for each in played.proof(viewer).seen]

    def with_changed(kind, **fields):
        return [event | fields if event["type"] == kind else event for event in logs[-1]]

    wrong_salt = [logs[-1][-2]["openings"][0] | {"salt": "00"}]
    frauds = {
        "but was sealed as": with_changed("cards", cards=[rounds[-1].cards[2]]),
        "was not opened": with_changed("deal_opened", openings=[]),
        "does not match its seal": with_changed("deal_opened", openings=wrong_salt),
        "do not hash": with_changed("deal_committed", commitment="0"),
        "did not open": [event for event in logs[-1] if event["type"] != "deal_opened"],
    }
    for cause, finding in zip(frauds, person.page.evaluate(CHECK, [*frauds.values()]), strict=True):
        assert cause in finding["flaw"]
