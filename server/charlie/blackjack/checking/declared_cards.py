"""Checking that a shoe deals the cards that it declares."""

from collections import Counter
from random import Random
from statistics import fmean, stdev

from charlie.blackjack.game.cards import DECK, RANKS, SUITS, Card
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.plugins.base import Shoe
from charlie.blackjack.plugins.pack import cards_of

_SHUFFLES = 60
# A shoe that deals this many times its size is taken to put its cards back.
_ENDLESS = 3
# A gap must pass both bounds, so that neither chance nor a burned card is reported.
_STANDARD_ERRORS = 6
_LEAST_GAP_IN_CARDS = 0.25

_GROUPS: dict[str, list[Card]] = {
    **{f"of the rank {rank}": [card for card in DECK if card.rank == rank] for rank in RANKS},
    "worth ten": [card for card in DECK if card.value == 10],
    **{f"of the suit {suit}": [card for card in DECK if card.suit == suit] for suit in SUITS},
    **{f"that are {card}": [card] for card in DECK},
}


def undeclared_cards(shoe: Shoe, rules: Rules, random: Random) -> str | None:
    """How the cards dealt over many shuffles differ from those declared; `None` if they do not."""
    declared = cards_of(shoe, rules)
    deals = [_deal_out(shoe, declared, rules, random) for _ in range(_SHUFFLES)]
    size, due = len(declared), Counter(declared)
    for name, cards in _GROUPS.items():
        share = sum(due[card] for card in cards) / size
        counts = [sum(deal[card] for card in cards) for deal in deals]
        gaps = [count - share * deal.total() for count, deal in zip(counts, deals, strict=True)]
        noise = _STANDARD_ERRORS * stdev(gaps) / _SHUFFLES**0.5
        if abs(fmean(gaps)) > noise + _LEAST_GAP_IN_CARDS:
            seen = sum(counts) / sum(deal.total() for deal in deals)
            return f"cards {name} are {seen:.1%} of those dealt, but {share:.1%} of those declared"
    dealt = deals[0].total()
    always_the_same = all(deal == deals[0] for deal in deals)
    if dealt != size and dealt < _ENDLESS * size and (always_the_same or dealt > size):
        return f"it holds {dealt:,} cards, but {size:,} are declared"
    return None


def _deal_out(shoe: Shoe, declared: list[Card], rules: Rules, random: Random) -> Counter[Card]:
    """Shuffle, and deal on past the cut card until the shoe is empty."""
    shoe.shuffle(list(declared), rules, random)
    dealt: Counter[Card] = Counter()
    for _ in range(_ENDLESS * len(declared)):
        try:
            card = shoe.draw()
        except Exception:
            # No table draws far past the cut card, so a shoe need not be ready for that.
            if shoe.wants_shuffle():
                break
            raise
        if card is None:
            break
        dealt[card] += 1
    return dealt
