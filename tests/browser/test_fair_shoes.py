"""The browser's check of a shoe, and its patience with a house in trouble."""

import json
from dataclasses import asdict

from playwright.sync_api import expect

from charlie.cli.verify_files import read_proofs
from charlie.game.fairness import flaw_in
from charlie.game.witness import Witness
from charlie.protocol.frames import encode_events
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


def test_a_shoe_is_verified_on_a_phone(house, visitor):
    person = visitor(f"{house.url}/tables/fair", width=360, height=740).sit()
    page = person.page
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    person.press("Leave")
    page.wait_for_url(f"{house.url}/")
    page.goto(f"{house.url}/tables/fair")
    person.press("Verify shoe")
    person.sees("None yet")
    player = Client.seated(house, "fair")
    player.bet()
    while (heard := player.until("turn", "shoe_revealed"))["type"] == "turn":
        player.answer(heard, "stand" if "stand" in heard["actions"] else "decline")
    person.sees("Verified.")
    person.sees(player.until("shuffled")["commitment"])
    player.close()
    with page.expect_download() as download:
        person.press("Download proof")
    (proof,) = read_proofs(str(download.value.path()), Witness())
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


def test_it_tries_again_and_shows_a_pause(house, visitor):
    refusals, sockets = {"hello": "unavailable", "sit": "rate_limited"}, []

    def meddle(socket):
        server = socket.connect_to_server()
        sockets.append(socket)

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
    notice = person.page.locator(".notice")
    sockets[-1].send(json.dumps([{"type": "paused", "seq": 0, "reason": "the disk is full"}]))
    expect(notice).to_contain_text("The table is paused: the disk is full.")
    expect(person.button("Dismiss")).to_be_hidden()
    sockets[-1].send(json.dumps([{"type": "resumed", "seq": 0}]))
    expect(notice).to_be_hidden()
