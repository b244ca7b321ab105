"""The proofs of guest games' deals, made by real tables without a house."""

import json
from dataclasses import asdict, replace
from hashlib import sha256
from random import Random

import pytest
from typer.testing import CliRunner

from charlie.cli.main import app
from charlie.core.deal_proofs import DealWitness, flaw_in_deal
from charlie.core.events import seen_by
from charlie.core.match_events import CardsHeld, DealCommitted, DealOpened
from charlie.core.match_view import MatchView
from charlie.core.money import Bet
from charlie.core.moves import Move
from charlie.core.seen_rounds import SeatReplay
from charlie.core.session import Session
from charlie.protocol.frames import encode_events
from charlie_briscola.game import Briscola
from tests.support.three_card import game_with

VIEWERS = (None, 0, 1)
FOLD, SHOWDOWN = [Move("bet", 100), "fold"], ["check", "check"]
THREE_CARD = game_with()
DEAL = "yield games.held_face_down(seat, [card])"


class Played:
    """One round between seats 0 and 1. Without `moves`, they are random."""

    def __init__(self, game_class, moves=None, seed=1):
        table = game_class.configure("game", {}, None).open_table(None, Random(seed))
        script, random, self.told = iter(moves or ()), Random(seed), []
        round_ = Session(table.dealing).play_round(
            [table.stake(seat, Bet(10), 1000) for seat in (0, 1)],
            lambda round_: next(script) if moves else random.choice(round_.turn.actions),
            lambda told: self.told.extend(table.before_telling(told)),
        )
        self.cards, self.record = [str(card) for card in round_.cards], table.record(round_)

    def events(self, viewer):
        return [seen_by(viewer, each) for each in self.told]

    def proof(self, viewer):
        (proof,) = proofs_from(self.events(viewer))
        return proof

    def opened(self, viewer):
        proof = self.proof(viewer)
        assert flaw_in_deal(proof) is None
        return {each.place: each.card for each in proof.openings}

    def held(self, seat):
        hands = [e.cards for e in self.events(seat) if isinstance(e, CardsHeld) and e.seat == seat]
        return {card for hand in hands for card in hand}


def proofs_from(events, witness=None):
    return list(filter(None, map((witness or DealWitness()).see, events)))


@pytest.fixture
def verify(tmp_path):
    def run(text, *options):
        (tmp_path / "in.json").write_text(text)
        return CliRunner().invoke(app, ["verify", str(tmp_path / "in.json"), *options])

    return run


@pytest.mark.parametrize("seed", range(8))
def test_briscola_opens_a_seats_own_cards_and_the_turned_one_and_no_other(seed):
    played = Played(Briscola, seed=seed)
    turned = played.cards[6]
    assert played.opened(None) == {7: turned}
    for seat in (0, 1):
        opened = played.opened(seat)
        assert set(opened.values()) == played.held(seat) | {turned}
        assert all(played.cards[place - 1] == opened[place] for place in opened if place > 6)
        assert played.proof(seat).cards_checked == len(opened)


def test_a_folded_card_stays_sealed_and_a_showdown_is_opened_to_all():
    folded, shown = Played(THREE_CARD, FOLD), Played(THREE_CARD, SHOWDOWN)
    first, second, _ = folded.cards
    assert [folded.opened(viewer) for viewer in VIEWERS] == [{}, {1: first}, {2: second}]
    assert [shown.opened(viewer) for viewer in VIEWERS] == [{1: first, 2: second}] * 3


def test_a_repeated_card_opens_only_the_copy_that_was_seen():
    played = Played(game_with(("deck = DECK", 'deck = ("K",) * 3')), FOLD)
    assert played.opened(0) == {1: "K"}
    assert len(set(played.proof(0).seals)) == 2


def test_a_card_that_all_but_its_holder_see_is_not_opened_to_its_holder():
    blind = "yield games.Secret(seat, games.CardsHeld(seat, [None]), games.CardsHeld(seat, [card]))"
    played = Played(game_with((DEAL, blind)), FOLD)
    assert f'"{played.cards[0]}"' not in encode_events(played.events(0), 1)


def test_a_game_that_breaks_its_promise_of_order_fails_but_gives_no_card_away():
    changes = [
        ("deck = DECK", 'deck = DECK + ("A",); deals_in_order = True'),
        ("self.bet = 0", "self.bet, self.last = 0, cards[-1]"),
        ("self.bet = move.cents", "yield games.held_face_up(None, [self.last])"),
    ]
    played = Played(game_with(*changes), FOLD)
    assert "was not opened" in flaw_in_deal(played.proof(None))
    assert played.proof(None).openings == []


def test_the_commitment_comes_before_any_card_and_salts_owe_nothing_to_the_seed():
    played, again = Played(Briscola), Played(Briscola)
    assert [each.type for each in played.events(0)[:3]] == [
        "match_started",
        "deal_committed",
        "cards",
    ]
    assert played.cards == again.cards
    assert not set(played.proof(0).seals) & set(again.proof(0).seals)
    proof = played.proof(0)
    assert len({each.salt for each in proof.openings}) == len(proof.openings)
    first = proof.openings[0]
    assert proof.seals[0] == sha256(f"{first.salt}:{first.card}".encode()).hexdigest()
    assert proof.commitment == sha256(" ".join(proof.seals).encode()).hexdigest()


def test_a_house_that_deals_another_card_of_the_same_deck_is_caught():
    played = Played(THREE_CARD, SHOWDOWN)
    first, second, spare = played.cards
    for true, dealt in ((first, spare), (second, spare), (first, second)):
        events = [
            CardsHeld(e.seat, [dealt]) if isinstance(e, CardsHeld) and e.cards == [true] else e
            for e in played.events(0)
        ]
        (proof,) = proofs_from(events)
        assert f"was dealt as {dealt}, but was sealed as {true}" in flaw_in_deal(proof)


def test_tampering_with_a_proof_is_a_mismatch():
    proof = Played(Briscola).proof(0)
    first, *others = proof.openings
    joined = [" ".join(proof.seals[:2]), *proof.seals[2:]]
    for change, cause in [
        ({"seals": proof.seals[::-1]}, "do not hash"),
        ({"seals": joined, "places": 39}, "do not hash"),
        ({"openings": [replace(first, card="\ud800"), *others]}, "does not match its seal"),
        ({"openings": [replace(first, place=0), *others]}, "does not match its seal"),
        ({"openings": others}, "was not opened"),
    ]:
        assert cause in flaw_in_deal(replace(proof, **change))


def test_an_early_opening_or_a_late_commitment_passes_nothing():
    events = Played(Briscola).events(None)
    start, commitment, *rest = events
    assert proofs_from([start, *rest[:3], commitment, *rest[3:]]) == []
    empty = replace(events[-2], openings=[])
    (proof,) = proofs_from([start, commitment, empty, *rest[:-2], rest[-1]])
    assert "was not opened" in flaw_in_deal(proof)


def test_a_witness_carries_on_after_a_lost_connection():
    events, witness = Played(Briscola).events(0), DealWitness()
    over = MatchView("betting", log=events[:-1])
    assert witness.join(over) is None
    assert witness.join(MatchView("playing", log=events[:30])) is None
    assert witness.join(MatchView("playing", log=events[:60])) is None
    assert flaw_in_deal(witness.join(over)) is None
    assert witness.unrevealed == witness.withheld == []
    witness.join(MatchView("playing", log=events[:30]))
    witness.join(MatchView())
    assert (witness.unrevealed, witness.withheld) == ([events[1].commitment], [])


def test_verify_checks_proofs_and_logs(verify):
    played = Played(Briscola)
    events, proof = played.events(0), {"version": 1, **asdict(played.proof(0))}
    for text in (json.dumps(proof, indent=2), encode_events(events, 1)):
        report = json.loads(verify(text, "--json").stdout)
        assert report["verified"]
        assert report["deals"][0]["cards_checked"] == len(played.opened(0))
    tampered = verify(json.dumps(proof | {"openings": []}))
    assert (tampered.exit_code, "does NOT match" in tampered.stdout) == (1, True)
    withheld = verify(encode_events([e for e in events if not isinstance(e, DealOpened)], 1))
    assert (withheld.exit_code, "FAILS" in withheld.stdout) == (1, True)
    newer = [replace(e, version=2) if isinstance(e, DealCommitted) else e for e in events]
    for text, cause in [
        (json.dumps(proof | {"version": 2}), "only version 1"),
        (encode_events(newer, 1), "only version 1"),
        (json.dumps(proof | {"seals": 3}), "seals"),
    ]:
        assert cause in str(verify(text).exception)


@pytest.mark.parametrize("seed", range(4))
def test_a_downloaded_record_does_not_tell_when_the_other_drew_a_card(seed):
    played = Played(Briscola, seed=seed)
    cards, outcome = SeatReplay(Briscola, played.record, 0).playable_cards()
    assert outcome == played.record["expect"]
    theirs = played.held(1) - {played.cards[6]}
    listed, plays = cards.split(), played.record["plays"].split()
    assert [card for card in listed if card in theirs] == [card for card in plays if card in theirs]
    assert listed != played.cards
    assert all(a == b for a, b in zip(listed, played.cards, strict=True) if b not in theirs)
