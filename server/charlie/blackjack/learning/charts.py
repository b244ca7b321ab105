"""A learner's play as a chart, which the solver can grade and the kernel can run."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import repeat
from typing import Any

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rule_tables import offers
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.strategy.chart import UPCARDS, Chart

Situation = tuple[Hand, Card, tuple[Action, ...]]

# The kernel tells hands apart up to this many cards; longer ones use their total's own row.
_MOST_CARDS = 7
_HIT_OR_STAND = (Action.HIT, Action.STAND)
_FALLBACKS = (*_HIT_OR_STAND, Action.SPLIT)
_LETTERS = dict(
    zip((*_HIT_OR_STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER), "HSDPR", strict=True)
)


def chart_from(choose: Callable[[list[Situation]], Sequence[Action]], rules: Rules) -> Chart:
    """Ask `choose`, in one call, about each total by number of cards and each pair."""
    keys = []
    situations: list[Situation] = []
    for key, hand in _examples().items():
        offered = [_offered(hand, Card(up), rules, key[0] == "pair") for up in UPCARDS]
        if offered[0] and (key[0] != "pair" or Action.SPLIT in offered[0]):
            keys.append(key)
            # The second ten questions find what a double or a surrender falls back on.
            offered += [tuple(a for a in each if a in _FALLBACKS) for each in offered]
            situations += zip(repeat(hand), map(Card, [*UPCARDS] * 2), offered)
    letters = [_LETTERS[action] for action in choose(situations)]

    tables: dict[str, dict[Any, list[str]]] = defaultdict(dict)
    for index, key in enumerate(keys):
        start = index * 20
        best, fallback = letters[start : start + 10], letters[start + 10 : start + 20]
        row = [_code(*pair) for pair in zip(best, fallback, strict=True)]
        if len(key) == 2 or key[2] == 2:
            tables[key[0]][key[1]] = row
        else:
            tables["by_cards"][key] = row
    return Chart.of(tables["hard"], tables["soft"], tables["pair"], tables["by_cards"])


def _offered(hand: Hand, upcard: Card, rules: Rules, as_pair: bool) -> tuple[Action, ...]:
    """The plays that a row chooses among. Only a pair's row splits."""
    ranks, up = tuple(card.value - 1 for card in hand.cards), upcard.value - 1
    # A two-card 21 has a choice only as a split ten that drew an ace.
    offered = (
        offers(rules, (9, 0), up, hands=2)
        if hand.total == 21 and len(hand) == 2
        else offers(rules, ranks, up)
    )
    left_out = {Action.SPLIT: not as_pair, Action.SURRENDER: hand.from_split}
    return tuple(action for action in offered if not left_out.get(action))


def _code(best: str, fallback: str) -> str:
    if best == "D":
        return "Ds" if fallback == "S" else "Dh"
    return best + fallback.lower() if best == "R" else best


@cache
def _examples() -> dict[tuple[Any, ...], Hand]:
    """A hand for each row: the pairs, and each total with each number of cards."""
    examples: dict[tuple[Any, ...], Hand] = {}
    hands = [Hand.of(rank) for rank in UPCARDS]
    for cards in range(2, _MOST_CARDS + 1):
        longer = (Hand.of([*hand.cards, rank]) for hand in hands for rank in UPCARDS)
        found: dict[tuple[Any, ...], Hand] = {}
        # Pairs come first, so that they stand for a total only where nothing else makes it.
        for hand in sorted(longer, key=lambda hand: not hand.is_pair):
            if hand.is_pair:
                examples["pair", hand.cards[0].value] = hand
            if not hand.is_bust:
                key = ("soft" if hand.soft else "hard", hand.total, cards)
                # Two cards have a choice on 21, or cannot be split as a pair, only after a split.
                split = hand.is_blackjack or hand.is_pair
                found[key] = Hand.of(hand.cards, from_split=split)
        examples |= found
        hands = list(found.values())
    return examples
