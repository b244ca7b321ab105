"""Commitments, reveals and `charlie verify`."""

import json
import subprocess
import sys
from dataclasses import asdict
from hashlib import sha256
from random import Random

import pytest

from charlie import events
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.game.fairness import commitment_of, flaw_in
from charlie.blackjack.game.witness import Witness
from charlie.blackjack.plugins.pack import order_of
from charlie.plugin.errors import PluginError
from charlie.protocol.frames import encode_events
from charlie_plugins.shoes import ContinuousShoe, ScriptedShoe, StandardShoe
from tests.support.client import Client
from tests.support.sealed import DEEP, published, view_after
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

OUTSIDE_SHOE = """
import charlie

class Mine(charlie.Shoe):
    def shuffle(self, cards, rules, random):
        self.cards = random.sample(cards, len(cards))

    def order(self):
        return self.cards[::-1]

    def draw(self):
        return self.cards.pop()

    def wants_shuffle(self):
        return True
"""


def proofs_in(heard, witness=None):
    return list(filter(None, map((witness or Witness()).see, heard)))


@pytest.fixture
def verify(command, tmp_path):
    def run(*arguments, text=None):
        if text is not None:
            (tmp_path / "input").write_bytes(text if isinstance(text, bytes) else text.encode())
            arguments = (tmp_path / "input", *arguments)
        status, out, err = command("verify", *arguments)
        return status, out + err

    return run


@pytest.fixture
def proof():
    return {"version": 1, **asdict(proofs_in(published(2))[0])}


def test_asking_for_the_order_does_not_change_the_deal():
    asked, unasked = StandardShoe(), StandardShoe()
    for seed in (1, 2):
        for shoe in (asked, unasked):
            shoe.shuffle(list(DECK * 8), DEEP, Random(seed))
        assert asked.order() == list(iter(asked.draw, None)) == list(iter(unasked.draw, None))


def test_committing_is_optional_and_an_order_must_be_cards():
    shoe = ScriptedShoe("T 9 8")
    heard = published(3, shoe)
    assert {e.commitment for e in heard if e.type in ("shuffled", "shoe_revealed")} == {None}
    shoe.order = list(DECK)
    assert order_of(shoe) is None
    shoe.order = lambda: ["As"]
    with pytest.raises(PluginError, match="order is a list of"):
        order_of(shoe)


@pytest.mark.parametrize("void", [False, True])
def test_every_shoe_is_revealed_once_and_never_early(void):
    heard = published(void=void)
    reveals = [event for event in heard if event.type == "shoe_revealed"]
    shuffles = [event for event in heard if event.type == "shuffled"]
    assert any(shuffle.discards_only for shuffle in shuffles)
    assert [each.commitment for each in reveals] == [each.commitment for each in shuffles]
    assert len({reveal.salt for reveal in reveals}) == len(reveals)
    for reveal in reveals:
        text = f"{reveal.salt}:{' '.join(reveal.cards)}"
        assert sha256(text.encode()).hexdigest() == reveal.commitment
        assert len(bytes.fromhex(reveal.salt)) >= 16
        before = heard[: heard.index(reveal)]
        assert view_after(before).phase == "settled"
        assert reveal.salt not in encode_events(before, 1) + repr(view_after(before))
    current, revealed = None, set()
    for event in heard:
        if event.type == "shuffled":
            current = event.commitment
        elif event.type == "shoe_revealed":
            revealed.add(event.commitment)
        assert event.type != "card_dealt" or current not in revealed


@pytest.mark.parametrize("shoe", [StandardShoe, ContinuousShoe])
def test_every_card_is_checked_in_its_place(shoe):
    heard = published(shoe=shoe())
    proofs = proofs_in(heard)
    assert {flaw_in(proof) for proof in proofs} == {None}
    assert sum(len(p.dealt) for p in proofs) == sum(e.type == "card_dealt" for e in heard)
    assert all(proof.discards for proof in proofs if proof.discards_only)


def test_a_witness_may_come_at_any_moment():
    heard = published(6)
    assert any(event.type == "shuffled" and event.discards_only for event in heard)
    for start in range(8, len(heard) - 1):
        if heard[start - 1].type != "shoe_revealed":
            witness = Witness()
            witness.join(1, view_after(heard[:start]))
            assert {flaw_in(proof) for proof in proofs_in(heard[start:], witness)} == {None}
            assert witness.withheld == []


def test_other_cards_than_the_discards_are_caught():
    proof = next(proof for proof in proofs_in(published()) if proof.discards_only)
    proof.order[-1] = next(card for card in DECK if card not in proof.order)
    proof.commitment = commitment_of(proof.salt, proof.order)
    assert "the order holds" in flaw_in(proof)


def test_a_proof_is_verified_however_it_is_laid_out(verify, proof):
    code, said = verify("--json", text=json.dumps(proof, indent=2).encode("utf-16"))
    assert (code, json.loads(said)["verified"]) == (0, True)
    assert verify(text=json.dumps(proof | {"decks": 1.0}))[0] == 0


@pytest.mark.parametrize("tampered", ["salt", "order", "card", "position", "decks"])
def test_tampering_is_a_mismatch(verify, proof, tampered):
    order, expected = proof["order"], "do not hash to the commitment"
    if tampered == "salt":
        proof["salt"] += "0"
    elif tampered == "order":
        order[-2:] = order[-1], order[-2]
    elif tampered == "card":
        proof["dealt"][4]["card"] = proof["dealt"][9]["card"] = order[0]
        expected = f"card 5 was dealt as {order[0]}, but the order has {order[4]} there"
    elif tampered == "position":
        proof["dealt"][0]["position"], expected = 53, "has no card there"
    else:
        order[-1], expected = order[0], "the order holds"
        proof["commitment"] = commitment_of(proof["salt"], order)
    code, said = verify(text=json.dumps(proof))
    assert code == 1
    assert expected in said


def test_a_log_shows_a_swapped_hole_card(verify):
    heard = published()
    assert verify(text=encode_events(heard, 1))[0] == 0
    hole = next(event for event in heard if event.type == "hole_revealed")
    hole.card = next(card for card in DECK if card != hole.card)
    code, said = verify(text=encode_events(heard, 1))
    assert code == 1
    assert f"card 16 was dealt as {hole.card}" in said


def test_withholding_any_reveal_fails(verify):
    heard = published(6)
    for reveal in [event for event in heard if event.type == "shoe_revealed"]:
        log = [event for event in heard if event is not reveal] + [events.Shuffled(52)]
        code, said = verify("--json", text=encode_events(log, 1))
        verdict = json.loads(said)
        assert (code, verdict["verified"], verdict["withheld"]) == (1, False, [reveal.commitment])
    code, said = verify(text=encode_events([e for e in heard if e.type != "shoe_revealed"], 1))
    assert (code, "play went on without its reveal" in said) == (1, True)


def test_a_reveal_that_may_have_come_during_a_lost_connection_is_only_unchecked():
    heard, witness = published(6), Witness()
    first = next(event for event in heard if event.type == "shoe_revealed")
    back = heard.index(first) + 10
    proofs_in(heard[:20], witness)
    witness.join(1, view_after(heard[:back]))
    assert {flaw_in(proof) for proof in proofs_in(heard[back:], witness)} == {None}
    assert (witness.unrevealed, witness.withheld) == ([first.commitment], [])


def test_bad_input_names_its_cause(verify, proof, tmp_path):
    for text, cause in [
        ("", "holds no proof"),
        ("\nnonsense", "line 2: this is not JSON"),
        ('{\n"version": 1,\n}\n', "line 3: this is not JSON"),
        (b"ab\xff\xfe", "is not text"),
        ("[" * 100_000, "line 1"),
        ("7", "neither a proof"),
        ('{"type": "shuffled"}', "cards: Field required"),
        (json.dumps(proof | {"version": 2}), "only version 1"),
        (json.dumps(proof | {"order": ["Zz"]}), "order.0"),
        (json.dumps(proof | {"decks": "1"}), "decks"),
        (json.dumps(proof | {"decks": True}), "decks"),
        (json.dumps(proof | {"discards_only": "yes"}), "discards_only"),
        (json.dumps(proof | {"salt": "\ud800"}), "line 1"),
    ]:
        code, said = verify(text=text)
        assert (code, cause in said) == (2, True), said
    assert verify()[0] == verify(tmp_path / "none")[0] == verify("x", "--shoes", 1)[0] == 2


def test_a_live_table_is_watched_and_its_last_shoe_revealed_at_closing(verify, tmp_path):
    (tmp_path / "mine.py").write_text(OUTSIDE_SHOE)
    config = NO_RATE_LIMITS + table("scripted", "T") + table("standard")
    with Server(tmp_path, config + table("outside", shoe=str(tmp_path / "mine.py"))) as server:
        player, saved = Client.seated(server, "outside"), tmp_path / "proofs.jsonl"
        command = [sys.executable, "-m", "charlie", "verify", "--url", server.url]
        command += ["--table", "outside", "--shoes", "2", "--save", saved]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as watcher:
            assert "Watching" in watcher.stderr.readline()
            player.until("betting_opened")
            for _ in range(2):
                player.bet()
                while (heard := player.until("turn", "betting_opened"))["type"] == "turn":
                    player.answer(heard, "stand" if "stand" in heard["actions"] else "decline")
            assert watcher.wait(30) == 0
        for text in (saved.read_text(), "\n".join(map(json.dumps, player.heard))):
            code, said = verify(text=text)
            assert (code, said.count("is verified")) == (0, 2)
        code, said = verify("--url", server.url, "--table", "scripted")
        assert (code, "commits to no order" in said) == (2, True)
        last = Client(server, "standard")
    commitment = last.snapshot["state"]["commitment"] or last.until("shuffled")["commitment"]
    assert last.until("shoe_revealed")["commitment"] == commitment
