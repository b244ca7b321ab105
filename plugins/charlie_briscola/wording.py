"""Briscola in words: the cards' names, each trick, and the table before a play."""

from collections.abc import Mapping, Sequence

from charlie.games import Event, SeatSettled
from charlie_briscola.cards import ALL_POINTS, Card
from charlie_briscola.events import TrickWon, TrumpTurned
from charlie_briscola.turn import Turn

_RANK_WORDS = ("ace", "two", "three", "four", "five", "six", "seven", "jack", "knight", "king")
_RANKS = dict(zip("A234567JNK", _RANK_WORDS, strict=True))
_SUITS = {"b": "batons", "c": "cups", "d": "coins", "s": "swords"}


def name_of(card: Card) -> str:
    """A card in words.

    >>> name_of(Card.parse("Nd"))
    'knight of coins'
    """
    return f"{_RANKS[card.rank]} of {_SUITS[card.suit]}"


def line_for(event: Event, names: Mapping[int, str], log: Sequence[Event]) -> str | None:
    """A line for each of Briscola's own events, and for a seat's result."""
    if isinstance(event, TrumpTurned):
        card = Card.parse(event.card)
        return f"The {name_of(card)} is turned up, so {_SUITS[card.suit]} are trumps."
    if isinstance(event, TrickWon):
        return f"Trick to {names[event.seat]}, for {event.points} points."
    if isinstance(event, SeatSettled):
        won = (each for each in log if isinstance(each, TrickWon) and each.seat == event.seat)
        points, half = sum(trick.points for trick in won), ALL_POINTS // 2
        outcome = "a win" if points > half else "a draw" if points == half else "a loss"
        return f"{names[event.seat]}: {points} points, {outcome}."
    return None


def table_in_words(turn: Turn, opponent: str) -> list[str]:
    """All that a player can see: the trick, the trumps, the stock, the score and the hand."""

    def described(card: Card) -> str:
        notes = [f"{card.points} points"] * bool(card.points)
        notes += ["trump"] * (card.suit == turn.trump.suit)
        return f"{card} {name_of(card)}" + (f" ({', '.join(notes)})" if notes else "")

    stock = f"{turn.cards_left}, ending with the {name_of(turn.trump)}" if turn.cards_left else 0
    own, others = turn.points
    return [
        f"Trumps: {_SUITS[turn.trump.suit]}. Stock: {stock}. "
        f"Score: you {own}, {opponent} {others}.",
        *([f"To beat: {described(turn.led)}"] if turn.led else []),
        *([f"Your hand: {', '.join(map(described, turn.hand))}"] if turn.hand else []),
    ]
