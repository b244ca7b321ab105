"""What holds for every round, under any rules and with one to seven seats."""

import json
import pickle
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from charlie import Action, Card, Outcome, events
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.game.records import record_of, result_of
from charlie.blackjack.game.view import TableView
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.replay import replay_record
from charlie.core.errors import IllegalAction
from charlie.protocol.frames import encode_events
from tests.support.rounds import (
    RICH_CENTS,
    Table,
    any_cards,
    any_random,
    any_rules,
    any_seats,
    lively_choice,
)

REGISTRY = BlackjackRegistry.discover()
SNAPSHOT = TypeAdapter(TableView)
any_round = given(any_rules(), any_seats, any_cards(), any_random)


def played_table(rules, seats, cards, random):
    table = Table(rules, seats, cards)
    table.deal()
    table.play_out(random)
    table.settle(REGISTRY)
    return table


def paid(stake_cents, odds):
    won, staked = map(int, odds.split(":"))
    return stake_cents * won // staked


@any_round
def test_chips_are_conserved(rules, seats, cards, random):
    table = played_table(rules, seats, cards, random)
    dealer = table.view.dealer.face_up()
    for stake, seat in zip(table.round.stakes, table.view.seats, strict=True):
        plays = Counter(
            e.action for e in table.events if isinstance(e, events.Played) and e.seat == seat.seat
        )
        on_hands = (1 + plays["split"] + plays["double"]) * stake.chips * 100
        insurance = plays["insure"] * stake.chips * 50
        at_risk = on_hands + insurance + sum(stake.side_bets.values()) * 100
        assert sum(hand.stake_cents for hand in seat.hands) == on_hands
        assert -stake.net_cents <= at_risk <= (stake.bankroll_cents or RICH_CENTS)

        net = insurance * (2 if dealer.is_blackjack else -1)
        net += sum(side_bet.net_cents for side_bet in seat.side_bets.values())
        losers = [hand for hand in seat.hands if hand.outcome in (Outcome.LOSE, Outcome.BUST)]
        if losers and dealer.is_blackjack and rules.dealer_blackjack_takes == "original":
            net += sum(hand.stake_cents for hand in losers) - stake.chips * 100
        for hand in seat.hands:
            net += {
                Outcome.BLACKJACK: paid(hand.stake_cents, rules.blackjack_pays),
                Outcome.CHARLIE: paid(hand.stake_cents, rules.charlie_pays),
                Outcome.WIN: hand.stake_cents,
                Outcome.PUSH: 0,
                Outcome.SURRENDER: -stake.chips
                * (100 if dealer.is_blackjack and rules.surrender == "late" else 50),
                Outcome.LOSE: -hand.stake_cents,
                Outcome.BUST: -hand.stake_cents,
            }[hand.outcome]
        assert type(stake.net_cents) is int
        assert stake.net_cents == net == seat.balance_cents - (stake.bankroll_cents or RICH_CENTS)


@any_round
def test_cards_are_conserved(rules, seats, cards, random):
    table = played_table(rules, seats, cards, random)
    hands = [table.view.dealer, *(hand for seat in table.view.seats for hand in seat.hands)]
    on_felt = Counter(card for hand in hands for card in hand.cards)
    assert table.round.cards + table.shoe.cards == cards
    assert on_felt == Counter(table.round.cards) == Counter(table.view.seen)
    assert len({hand.hand_id for hand in hands}) == len(hands)
    assert all(len(seat.hands) <= rules.max_hands for seat in table.view.seats)
    table.pack.discard(table.round)
    assert Counter(table.pack.discards) == on_felt


def may_play(turn):
    """The plays that the rules allow, worked out from what the player sees."""
    rules, hand = turn.rules, turn.hand
    has_money = len(hand) == 2 and turn.bankroll_cents >= turn.bet * 100
    split_ace = hand.from_split and hand.cards[0].rank == "A"
    may_draw = rules.hit_split_aces or not split_ace
    lowest = {"9-11": 9, "10-11": 10}.get(rules.double_on)
    allowed = {
        Action.STAND: True,
        Action.HIT: may_draw,
        Action.DOUBLE: has_money
        and may_draw
        and (rules.double_after_split or not hand.from_split)
        and (lowest is None or (not hand.soft and lowest <= hand.total <= 11)),
        Action.SPLIT: has_money
        and hand.is_pair
        and len(turn.hands) < rules.max_hands
        and (rules.resplit_aces or not split_ace),
        Action.SURRENDER: rules.surrender != "none"
        and (rules.surrender, turn.upcard.rank) != ("early-ten", "A")
        and len(hand) == 2
        and not hand.from_split,
    }
    return {action for action, is_allowed in allowed.items() if is_allowed}


@any_round
def test_exactly_the_legal_affordable_plays_are_offered(rules, seats, cards, random):
    table = Table(rules, seats, cards)
    table.deal()
    while table.round.turn:
        turn = table.round.turn_for(random)
        if Action.INSURE in turn.actions:
            assert rules.insurance and turn.upcard.rank == "A"
            assert turn.bankroll_cents >= turn.bet * 50
        else:
            assert set(turn.actions) == may_play(turn) != {Action.STAND}
            assert not turn.hand.is_blackjack
            assert turn.hand.total < 21 or (turn.hand.soft and rules.charlie_cards)
        table.play(lively_choice(turn.actions, random))


@settings(max_examples=50)
@any_round
def test_a_refusal_changes_nothing(rules, seats, cards, random):
    table = Table(rules, seats, cards)
    table.deal()
    while True:
        round_, before = table.round, pickle.dumps(table.round)
        offered = round_.turn.actions if round_.turn else ()
        for choice in [*Action, "", "fold", None, 1, ["hit"]]:
            if choice not in offered:
                with pytest.raises(IllegalAction):
                    round_.play(choice)
        for command in (round_.deal, round_.settle) if offered else (round_.deal,):
            with pytest.raises(IllegalAction):
                command()
        assert pickle.dumps(round_) == before
        if not offered:
            break
        table.play(lively_choice(offered, random))
    table.settle(REGISTRY)
    with pytest.raises(IllegalAction):
        table.settle(REGISTRY)


def all_that_is_public(table, batch):
    """Events, frames, a rejoiner's snapshot at each event, and what bots and advisors are asked."""
    rejoiner, snapshots = TableView(), []
    for index, event in enumerate(table.events):
        rejoiner.apply(event)
        if index >= len(table.events) - len(batch):
            snapshots.append(SNAPSHOT.dump_json(rejoiner))
        if isinstance(event, events.HoleRevealed):
            batch, snapshots = batch[: batch.index(event)], snapshots[:-1]
            return batch, encode_events(batch, 1), snapshots, "revealed"
    turns = table.round.turn_for(Random(0)), table.view.turn_for(table.rules, Random(0))
    return batch, encode_events(batch, 1), snapshots, pickle.dumps(turns)


@given(any_rules(), any_seats, any_cards(), any_random, st.sampled_from(DECK))
def test_the_hole_card_shows_nowhere_before_the_reveal(rules, seats, cards, random, other):
    surrender = "none" if rules.surrender == "none" else "late"
    rules = rules.replace(hole_card="peek", surrender=surrender)
    upcard, hole = cards[len(seats)], 2 * len(seats) + 1
    if other == cards[hole]:
        other = DECK[DECK.index(other) - 1]
    tables = [
        Table(rules, seats, [*cards[:hole], card, *cards[hole + 1 :]])
        for card in (cards[hole], other)
    ]
    blackjacks = [{upcard.value, card.value} == {1, 10} for card in (cards[hole], other)]
    batches = [table.deal() for table in tables]
    while True:
        one, two = map(all_that_is_public, tables, batches)
        if (one[-1] == "revealed") != (two[-1] == "revealed"):
            # Only the peek may part them, and only by revealing a blackjack after any insurance.
            assert blackjacks == [one[-1] == "revealed", two[-1] == "revealed"]
            ended, going = (one, two) if blackjacks[0] else (two, one)
            assert going[0][:-1] == ended[0] and going[2][:-1] == ended[2]
            assert Action.INSURE not in going[0][-1].actions
            return
        assert one == two
        if one[-1] == "revealed":
            return
        action = lively_choice(tables[0].round.turn.actions, random)
        batches = [table.play(action) for table in tables]


@settings(max_examples=40)
@given(any_rules(), any_seats, st.integers(0, 2**32))
def test_a_bot_gets_the_same_turn_from_the_round_and_from_events(rules, seats, seed):
    random = Random(seed)
    table = Table(rules.replace(decks=1), seats, seed=seed)
    for _ in range(6):
        for seat, (_, bankroll, _) in zip(table.view.seats, seats, strict=True):
            table.announce([events.Restaked(seat.seat, bankroll or RICH_CENTS)])
        table.deal()
        while offer := table.round.turn:
            direct = table.round.turn_for(random)
            viewed = table.view.turn_for(table.rules, random)
            if seats[offer.seat][1] is None:
                viewed.bankroll_cents = direct.bankroll_cents
            assert Counter(direct.seen) == Counter(viewed.seen)
            assert replace(direct, seen=()) == replace(viewed, seen=())
            assert table.view.cards_in_shoe == len(table.shoe.cards)
            table.play(lively_choice(offer.actions, random))
        if not table.round.voided:
            table.settle(REGISTRY)
        table.pack.discard(table.round)
        if not table.round.voided:
            assert Counter(table.pack.discards + table.shoe.cards) == Counter(DECK)
    numbers = [event.turn for event in table.events if isinstance(event, events.TurnOffered)]
    assert numbers == sorted(set(numbers))


@any_round
def test_a_round_replays_from_its_record(rules, seats, cards, random):
    round_ = played_table(rules, seats, cards, random).round
    record = json.loads(json.dumps(record_of(round_)))
    replayed = replay_record(record, REGISTRY)
    assert result_of(replayed) == result_of(round_) == record["expect"]
    assert record_of(replayed) == record
    assert all(type(card) is Card for card in replayed.cards)
