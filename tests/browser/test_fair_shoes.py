"""The browser's check of a shoe, and its patience with a house in trouble."""

import json
from dataclasses import asdict

import pytest

from charlie.blackjack.game.fairness import flaw_in
from charlie.blackjack.game.witness import Witness
from charlie.cli.verify_files import read_proofs
from charlie.core.deal_proofs import DealWitness
from charlie.protocol.frames import encode_events
from tests.browser.axe import assert_accessible
from tests.support.client import Client
from tests.support.sealed import published

WITNESS = """async (frame) => {
  const { Witness } = await import("/static/js/game/witness.js");
  const { flawIn } = await import("/static/js/game/fairness.js");
  const witness = new Witness(), found = [];
  witness.join(1, { commitment: null, cards_dealt: 0, cards_in_shoe: 0, phase: "idle" });
  for (const event of JSON.parse(frame)) {
    witness.see(event);
    if (event.type === "shoe_revealed") found.push([witness.proof, await flawIn(witness.proof)]);
  }
  return JSON.stringify(found);
}"""


def finish_a_shoe(player):
    player.bet()
    while (heard := player.until("turn", "shoe_revealed"))["type"] == "turn":
        player.answer(heard, "stand" if "stand" in heard["actions"] else "decline")
    return heard


def test_a_shoe_is_verified_on_a_phone(house, visitor):
    person = visitor(f"{house.url}/tables/fair", width=360, height=740).sit()
    page = person.page
    person.can_reach("Autoplay", "Verify shoe", "Leave")
    assert page.get_by_role("heading", name="Five-Card Charlie").evaluate(
        "(title) => title.scrollHeight <= title.clientHeight + 1"
        " && title.scrollWidth <= title.clientWidth"
    )
    person.press("Leave")
    page.wait_for_url(f"{house.url}/")
    page.goto(f"{house.url}/tables/fair")
    person.press("Verify shoe")
    person.sees("Nothing to check yet")
    player = Client.seated(house, "fair")
    finish_a_shoe(player)
    person.sees("✓ Verified")
    assert_accessible(page)
    person.sees(player.until("shuffled")["commitment"])
    player.close()
    with page.expect_download() as download:
        person.press("Download proof")
    (proof,) = read_proofs(str(download.value.path()), Witness(), DealWitness())
    assert (flaw_in(proof), len(proof.dealt)) == (None, len(player.all_of("card_dealt")))

    page.evaluate("Object.defineProperty(crypto, 'subtle', { value: undefined })")
    person.press("Done", "Verify shoe")
    person.sees("cannot check the hash over plain HTTP")

    tampered = published()
    reveals = [event for event in tampered if event.type == "shoe_revealed"]
    reveals[1].salt += "0"
    reveals[2].cards[0] = reveals[2].cards[1]
    next(event for event in tampered if event.type == "hole_revealed").card = reveals[0].cards[0]
    proofs = filter(None, map(Witness().see, tampered))
    ours = [[{"version": 1, **asdict(proof)}, flaw_in(proof) or ""] for proof in proofs]
    assert [bool(flaw) for _, flaw in ours[:3]] + [ours[-1][1]] == [True, True, True, ""]
    page.reload()
    assert json.loads(page.evaluate(WITNESS, encode_events(tampered, 1))) == ours


@pytest.mark.parametrize(
    ("spoiled", "cause"),
    [
        ({"salt": "0"}, "The salt and the order do not hash to the commitment."),
        ({"type": "unknown"}, "The table played on without revealing this shoe's order."),
    ],
)
def test_a_failure_is_announced_unasked_and_outlasts_later_shoes(house, visitor, spoiled, cause):
    changes = [spoiled]

    def spoil_first_reveal(socket):
        def pass_on(frame):
            messages = json.loads(frame)
            for message in messages:
                if message["type"] == "shoe_revealed" and changes:
                    message |= changes.pop()
            socket.send(json.dumps(messages))

        socket.connect_to_server().on_message(pass_on)

    person = visitor("about:blank")
    person.page.route_web_socket("**/ws", spoil_first_reveal)
    person.page.goto(f"{house.url}/tables/rigged")
    person.sees("You are watching.")
    player = Client.seated(house, "rigged")
    first = finish_a_shoe(player)
    person.sees("A shoe failed its check.")
    player.until("betting_opened")
    finish_a_shoe(player)
    person.press("Verify shoe")
    person.sees(player.until("shuffled")["commitment"])
    player.send("leave")
    player.until("left")
    player.close()
    person.sees(cause)
    person.sees(first["commitment"])
    assert_accessible(person.page)


def test_a_refused_hello_and_a_refused_seat_are_tried_again(house, visitor):
    refusals = {"hello": "unavailable", "sit": "rate_limited"}

    def meddle(socket):
        server = socket.connect_to_server()

        def pass_on(text):
            if code := refusals.pop(json.loads(text)["type"], None):
                socket.send(json.dumps([{"type": "error", "code": code, "message": "not yet"}]))
            else:
                server.send(text)

        socket.on_message(pass_on)

    person = visitor("about:blank")
    person.page.route_web_socket("**/ws", meddle)
    person.page.goto(f"{house.url}/tables/busy")
    person.sit()
    assert not refusals
