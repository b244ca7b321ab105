"""A learner's play as a chart, which the solver can grade and the kernel can run."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.offers import DOUBLE_TOTALS
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.strategy.chart import UPCARDS, Chart

Situation = tuple[Hand, Card, tuple[Action, ...]]

# The kernel tells hands apart up to this many cards; longer ones use their total's own row.
_MOST_CARDS = 7
_HIT_OR_STAND = (Action.HIT, Action.STAND)
_LETTERS = dict(
    zip((*_HIT_OR_STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER), "HSDPR", strict=True)
)


def chart_from(choose: Callable[[list[Situation]], Sequence[Action]], rules: Rules) -> Chart:
    """Ask `choose`, in one call, about each total by number of cards and each pair."""
    questions: list[tuple[tuple[Any, ...], Hand, tuple[Action, ...]]] = []
    for key, hand in _examples().items():
        if rules.charlie_cards and len(hand) >= rules.charlie_cards:
            continue
        if key[0] == "pair" and rules.max_hands == 1:
            continue
        if hand.total == 21 and not (hand.soft and rules.charlie_cards):
            continue
        plain = (*_HIT_OR_STAND, Action.SPLIT) if key[0] == "pair" else _HIT_OR_STAND
        questions += [(key, hand, _offered(hand, plain, rules)), (key, hand, plain)]
    situations = [(hand, Card(up), offered) for _, hand, offered in questions for up in UPCARDS]
    letters = [_LETTERS[action] for action in choose(situations)]

    tables: dict[str, dict[Any, list[str]]] = defaultdict(dict)
    for index in range(0, len(questions), 2):
        key, start = questions[index][0], index * 10
        best, fallback = letters[start : start + 10], letters[start + 10 : start + 20]
        row = [_code(*pair) for pair in zip(best, fallback, strict=True)]
        if len(key) == 2 or key[2] == 2:
            tables[key[0]][key[1]] = row
        else:
            tables["by_cards"][key] = row
    return Chart.of(tables["hard"], tables["soft"], tables["pair"], tables["by_cards"])


def _offered(hand: Hand, plain: tuple[Action, ...], rules: Rules) -> tuple[Action, ...]:
    if len(hand) > 2:
        return plain
    doubles = rules.double_on == "any" or hand.total in DOUBLE_TOTALS[rules.double_on]
    surrenders = rules.surrender != "none" and not hand.from_split
    return (*plain[:2], *[Action.DOUBLE] * doubles, *plain[2:], *[Action.SURRENDER] * surrenders)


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
