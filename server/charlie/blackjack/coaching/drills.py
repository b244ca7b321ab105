"""Hands to practise on. Whatever deals or prices one belongs on a background thread."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, islice, product
from random import Random
from typing import Any, Literal

from charlie.blackjack.coaching.grading import PastMistake
from charlie.blackjack.coaching.prices import prices
from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import DECK, Card, full_shoe
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rule_tables import offers
from charlie.blackjack.game.rules import PRESETS, Rules
from charlie.blackjack.protocol.drills import DrillHand, MissedHand
from charlie.blackjack.strategy.chart import UPCARDS, Chart
from charlie.core.errors import CharlieError, brief

Kind = Literal["pairs", "soft", "close"]

CLOSE_CALL = 0.04
"""The most that the best play of a close call beats the next by, in initial bets."""

_MOST_TRIES = 40
# These rules change neither the plays on offer to a hand nor their prices.
_NO_BEARING = ("penetration", "insurance")
_RANKS = tuple(map(Card, UPCARDS))


class BadDrill(CharlieError):
    """Cards that make no decision."""

    code = "bad_drill"


def deal(preset: str, rules: Rules, chart: Chart, kind: Kind, rng: Random) -> DrillHand:
    """A random hand of one kind."""
    candidates = _candidates(chart, kind)
    shuffled = rng.sample(candidates, len(candidates))
    playable = ((hand, upcard) for hand, upcard in shuffled if offered_to(rules, hand, upcard))
    margins = {}
    for hand, upcard in islice(playable, _MOST_TRIES):
        *_, second, first = sorted(_evs(rules, hand, upcard).values())
        margins[hand, upcard] = first - second
        if kind != "close" or first - second <= CLOSE_CALL:
            return deal_hand(preset, rules, chart, hand, upcard, rng)
    return deal_hand(preset, rules, chart, *min(margins, key=margins.__getitem__), rng)


def deal_hand(
    preset: str,
    rules: Rules,
    chart: Chart,
    hand: Hand,
    upcard: Card,
    rng: Random,
    offered: Collection[Action] = (),
) -> DrillHand:
    """A hand of these values, in fresh suits. `offered` narrows the plays that the rules offer."""
    evs = _evs(rules, hand, upcard, offered)
    shoe = rng.sample(DECK * rules.decks, len(DECK) * rules.decks)

    def draw(value: int) -> Card:
        return shoe.pop(next(i for i, card in enumerate(shoe) if card.value == value))

    cards = [draw(card.value) for card in rng.sample(hand.cards, len(hand))]
    best, by_chart = max(evs, key=evs.__getitem__), chart.action(hand, upcard, tuple(evs))
    return DrillHand(preset, rules, cards, draw(upcard.value), evs, best, by_chart, chart.to_dict())


def missed_hands(mistakes: Iterable[PastMistake]) -> list[MissedHand]:
    """Mistakes at tables, with the rules and the offers that they had, costliest first."""
    costs = defaultdict[tuple[Rules, Hand, str, tuple[Action, ...]], list[float]](list)
    for mistake in mistakes:
        turn = mistake.turn
        # Only a hand of two cards is played differently after a split.
        from_split = turn.hand.from_split and len(turn.hand) == 2
        hand = Hand.of(sorted(map(_value, turn.hand.cards)), from_split=from_split)
        rules = turn.rules.replace(**{key: getattr(Rules(), key) for key in _NO_BEARING})
        costs[rules, hand, _value(turn.upcard), turn.actions].append(mistake.cost)
    ranked = sorted(costs, key=lambda key: -sum(costs[key]))
    return [_missed_hand(*key, len(costs[key])) for key in ranked]


def _missed_hand(
    rules: Rules, hand: Hand, upcard: str, offered: tuple[Action, ...], times: int
) -> MissedHand:
    preset = _nearest_preset(rules)
    cards = " ".join(card.rank for card in hand.cards)
    narrowed = [] if offered == offered_to(rules, hand, Card(upcard)) else list(offered)
    changes = _changes(preset, rules)
    return MissedHand(preset, cards, upcard, times, changes, narrowed, hand.from_split)


def _evs(
    rules: Rules, hand: Hand, upcard: Card, narrowed: Collection[Action] = ()
) -> dict[Action, float]:
    held = Counter(card.value for card in (*hand.cards, upcard))
    in_shoe = all(count <= full_shoe(rules.decks)[value - 1] for value, count in held.items())
    allowed = offered_to(rules, hand, upcard) if in_shoe else ()
    for action in narrowed:
        if allowed and action not in allowed:
            raise BadDrill(f"{brief(str(hand))} is not offered {action} under these rules")
    offered = tuple(action for action in allowed if action in (narrowed or allowed))
    evs = prices(rules, hand, upcard, offered) if len(offered) > 1 else None
    if not evs:
        raise BadDrill(f"{brief(str(hand))} against {upcard} is no decision under these rules")
    return evs


def offered_to(rules: Rules, hand: Hand, upcard: Card) -> tuple[Action, ...]:
    """The plays that the rules offer a player who has chips to spare."""
    # The ace goes last, because a hand that starts with one would be read as a split ace.
    ranks = sorted((card.value - 1 for card in hand.cards), reverse=True)
    return offers(rules, tuple(ranks), upcard.value - 1, hands=2 if hand.from_split else 1)


@lru_cache(maxsize=3 * len(PRESETS))
def _candidates(chart: Chart, kind: Kind) -> list[tuple[Hand, Card]]:
    if kind == "close":
        return list(_near_a_border(chart))
    hands = (
        hand
        for hand in two_card_hands()
        if (hand.is_pair if kind == "pairs" else hand.soft and not hand.is_pair)
    )
    return list(product(hands, _RANKS))


def _near_a_border(chart: Chart) -> Iterator[tuple[Hand, Card]]:
    """Hands whose cell differs from a neighbour, which is where the close calls are."""
    for hand in two_card_hands():
        rows = chart.soft if hand.soft else chart.hard
        row = chart.pairs[hand.cards[0].value] if hand.is_pair else rows[hand.total]
        beside = [rows.get(hand.total + step, row) for step in (-1, 1) if not hand.is_pair]
        for column, upcard in enumerate(_RANKS):
            around = {*row[max(column - 1, 0) : column + 2], *(other[column] for other in beside)}
            if len(around) > 1:
                yield hand, upcard
    # A Charlie changes the play of long hands. One hand stands for each such row.
    for (kind, total, size), row in chart.by_cards.items():
        soft = kind == "soft"
        usual = (chart.soft if soft else chart.hard)[total]
        for hand in islice((h for h in _hands(size) if (h.soft, h.total) == (soft, total)), 1):
            yield from ((hand, up) for up, a, b in zip(_RANKS, row, usual, strict=True) if a != b)


def two_card_hands() -> Iterator[Hand]:
    return _hands(2)


def _hands(size: int) -> Iterator[Hand]:
    return map(Hand.of, combinations_with_replacement(_RANKS, size))


def _value(card: Card) -> str:
    return "T" if card.value == 10 else card.rank


def _changes(preset: str, rules: Rules) -> dict[str, Any]:
    """The rules that bear on a decision and are not the preset's."""
    usual = Rules.preset(preset).to_dict()
    return {k: v for k, v in rules.to_dict().items() if v != usual[k] and k not in _NO_BEARING}


def _nearest_preset(rules: Rules) -> str:
    def distance(name: str) -> tuple[bool, int]:
        other_game = bool(Rules.preset(name).charlie_cards) != bool(rules.charlie_cards)
        return other_game, len(_changes(name, rules))

    return min(PRESETS, key=distance)
