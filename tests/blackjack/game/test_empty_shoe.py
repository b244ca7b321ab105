"""A one-deck shoe that seven seats empty within a round."""

from collections import Counter
from random import Random

import pytest

from charlie import Action, Rules, events
from charlie.blackjack.game.cards import DECK
from charlie.core.errors import IllegalAction
from tests.support.rounds import Table

RULES = Rules(decks=1, penetration=0.95)
SEATS = [(10, 100_000, {})] * 7


def cards_on_felt(view):
    hands = [view.dealer, *(hand for seat in view.seats for hand in seat.hands)]
    return [card for hand in hands for card in hand.cards if card]


def mid_round_shuffles(table):
    return [e for e in table.events if isinstance(e, events.Shuffled) and e.discards_only]


@pytest.mark.parametrize("seed", range(12))
def test_only_the_discards_are_shuffled_and_the_felt_stays_seen(seed):
    table, random = Table(RULES, SEATS, seed=seed), Random(seed)
    while not mid_round_shuffles(table):
        discards = list(table.pack.discards)
        table.deal()
        while table.round.turn:
            if mid_round_shuffles(table):
                seen = table.round.turn_for(random).seen
                assert Counter(seen) == Counter(cards_on_felt(table.view))
            table.play(table.round.turn.actions[1])
        table.settle()
        table.pack.discard(table.round)

    assert mid_round_shuffles(table) == [events.Shuffled(len(discards), discards_only=True)]
    assert table.shoe.handed[-1] == discards
    assert len(set(table.round.cards)) == len(table.round.cards)
    assert Counter(table.view.seen) == Counter(cards_on_felt(table.view))
    assert Counter(table.view.seen + table.shoe.cards) == Counter(DECK)
    assert table.pack.shuffle_if_due() == events.Shuffled(52)


def test_with_no_discards_the_round_is_void_and_the_stakes_go_back():
    # Each seat is dealt a pair and splits all it can, which takes more than the one deck.
    pairs = ["2", "3", "4", "5", "6", "7", "8"]
    first = [r + "s" for r in pairs] + ["9s"] + [r + "h" for r in pairs] + ["9h"]
    cards = sorted(DECK, key=lambda c: (first.index(c) if c in first else 99, c.value))
    table = Table(RULES, SEATS, cards)
    table.deal()
    while offer := table.round.turn:
        table.play(Action.SPLIT if Action.SPLIT in offer.actions else Action.HIT)

    assert len(table.round.cards) == 52
    assert table.events[-1] == events.RoundVoided(1, "the shoe ran out of cards")
    assert not mid_round_shuffles(table)
    assert [stake.net_cents for stake in table.round.stakes] == [0] * 7
    assert [seat.free_cents() for seat in table.view.seats] == [100_000] * 7
    with pytest.raises(IllegalAction):
        table.settle()

    table.pack.discard(table.round)
    table.deal()
    assert (table.round.number, table.round.voided, len(table.shoe.cards)) == (2, False, 36)


@pytest.mark.parametrize("count", [0, 1, 15])
def test_a_shoe_too_short_for_the_deal_voids_the_round(count):
    table = Table(RULES, SEATS, DECK[:count])
    assert isinstance(table.deal()[-1], events.RoundVoided)
    assert table.round.turn is None
