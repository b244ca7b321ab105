"""A counting system as the browser is told of it, with a hand to drill for each index."""

from collections.abc import Iterator

from charlie.blackjack.coaching.count_plays import action_at
from charlie.blackjack.coaching.drills import offered_to, two_card_hands
from charlie.blackjack.coaching.methods import TITLES, Method
from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.protocol.coach import CountingSystem, IndexHand
from charlie.blackjack.strategy.index_plays import IndexPlay

# A hand is asked at this many counts under its index, and as many from the index up.
_REACH = 2
# An offer can hide an index: 16 against a ten is surrendered at any count where that is allowed.
_WITHHELD = ((), (Action.SURRENDER,), (Action.SURRENDER, Action.DOUBLE, Action.SPLIT))


def describe(method: Method, min_bet: int, max_bet: int) -> CountingSystem:
    count = method.count
    hands = [next(_hands_for(method, play), None) for play in method.system.plays]
    if method.rules.insurance and (index := method.system.insure_at) is not None:
        insurance = (Action.INSURE, Action.DECLINE)
        hands.append(_index_hand(method, Hand.of("T 9"), Card("A"), insurance, index))
    return CountingSystem(
        title=TITLES.get(method.name, "Your count"),
        tags={card: count.tag_of(card) for card in DECK},
        initial=count.initial,
        true_count=count.true_count,
        rounding=count.rounding,
        deck_estimate=count.deck_estimate,
        deck_tolerance=method.deck_tolerance,
        decks=method.rules.decks,
        ramp=list(method.with_ramp(min_bet, max_bet).ramp.items()),
        index_hands=[hand for hand in hands if hand],
        titles=TITLES,
    )


def _hands_for(method: Method, play: IndexPlay) -> Iterator[IndexHand]:
    """Hands whose play changes at this index, those with the most offers first."""
    upcard = Card(play.upcard)
    fitting = [hand for hand in two_card_hands() if _fits(hand, play)]
    for withheld in _WITHHELD:
        for hand in sorted(fitting, key=lambda hand: hand.is_pair):
            offered = tuple(a for a in offered_to(method.rules, hand, upcard) if a not in withheld)
            if play.action in offered:
                found = _index_hand(method, hand, upcard, offered, play.index)
                if found.plays[play.index] is not found.plays[play.index - 1]:
                    yield found


def _fits(hand: Hand, play: IndexPlay) -> bool:
    if play.kind == "pair":
        return hand.is_pair and hand.cards[0].value == play.value
    return (hand.total, hand.soft) == (play.value, play.kind == "soft")


def _index_hand(
    method: Method, hand: Hand, upcard: Card, offered: tuple[Action, ...], index: int
) -> IndexHand:
    counts = range(index - _REACH, index + _REACH)
    plays = {n: action_at(method.playbook, n, hand, upcard, offered) for n in counts}
    return IndexHand(list(hand.cards), upcard, list(offered), index, plays)
