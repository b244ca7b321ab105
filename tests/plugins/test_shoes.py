from collections import Counter
from random import Random, SystemRandom

import pytest

from charlie import Rules
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.plugin.errors import PluginError

REGISTRY = BlackjackRegistry.discover()


def shuffled(spec, random=None, **rules):
    shoe = REGISTRY.create_shoe(spec)
    shoe.shuffle(list(DECK), Rules(decks=1, **rules), random or Random(1))
    return shoe


def test_standard_deals_each_card_once_and_asks_at_the_cut_card():
    shoe = shuffled("standard", SystemRandom())
    wants, cards = zip(*((shoe.wants_shuffle(), shoe.draw()) for _ in DECK), strict=True)
    assert sorted(cards) == sorted(DECK)
    assert wants.index(True) == 39
    assert shoe.draw() is None


def test_every_order_is_equally_likely():
    shoe, random, rules, orders = shuffled("standard"), Random(1), Rules(), Counter()
    for _ in range(24_000):
        shoe.shuffle(list(DECK[:4]), rules, random)
        orders[tuple(iter(shoe.draw, None))] += 1
    assert len(orders) == 24
    # The 99.9th percentile of chi-squared with 23 degrees of freedom.
    assert sum((count - 1000) ** 2 / 1000 for count in orders.values()) < 49.7


def test_shoes_that_shuffle_every_round():
    assert shuffled("standard", penetration=0).wants_shuffle()
    assert shuffled("continuous").wants_shuffle()


@pytest.mark.parametrize("cards", ["10 9 A", "10,9,a", '[10, 9, "A"]'])
def test_scripted_starts_over_and_ignores_shuffles(cards):
    shoe = shuffled(f"scripted:cards={cards}")
    assert not shoe.wants_shuffle()
    assert [shoe.draw() for _ in range(4)] == ["Ts", "9s", "As", "Ts"]
    assert shoe.wants_shuffle()
    shoe.shuffle(list(DECK), Rules(), Random(1))
    assert (shoe.wants_shuffle(), shoe.draw()) == (False, "9s")


@pytest.mark.parametrize(
    ("options", "cause"),
    [("", "needs the option cards"), (":cards=", "at least one"), (":cards=T X", "not a card")],
)
def test_a_bad_script(options, cause):
    with pytest.raises(PluginError, match=cause):
        REGISTRY.create_shoe(f"scripted{options}")
