"""What a Briscola bot knows when it must play, and the class that it subclasses."""

from abc import abstractmethod
from dataclasses import dataclass
from random import Random

from charlie.games import GameBot, GameTurn, Moved
from charlie_briscola.cards import Card
from charlie_briscola.events import TrickWon, TrumpTurned


@dataclass(frozen=True, slots=True)
class Turn:
    """One decision. `trump` is the turned card, and `led` is `None` when leading.

    `played` has the cards of the finished tricks in order, and `won` says of each trick whether
    this player took it. `points` is one's own, then the other's. `cards_left` counts the stock with
    the turned card. Use `random`, and a seed repeats a run.
    """

    hand: tuple[Card, ...]
    trump: Card
    led: Card | None
    played: tuple[Card, ...]
    won: tuple[bool, ...]
    points: tuple[int, int]
    cards_left: int
    random: Random


class Bot(GameBot):
    """A Briscola player. Each seat gets its own instance. Only `play` is required."""

    @abstractmethod
    def play(self, turn: Turn) -> Card | str:
        """A card of `turn.hand`."""


def turn_from(turn: GameTurn) -> Turn:
    """The Briscola turn that follows from the events that a seat was sent."""
    played: list[str] = []
    won, points, led = [], [0, 0], None
    for event in turn.log:
        if isinstance(event, Moved):
            led = event.action
        elif isinstance(event, TrickWon):
            played += event.cards
            won.append(event.seat == turn.seat)
            points[not won[-1]] += event.points
            led, cards_left = None, event.cards_left
        elif isinstance(event, TrumpTurned):
            trump, cards_left = event.card, event.cards_left
    return Turn(
        hand=tuple(map(Card.parse, turn.actions)),
        trump=Card.parse(trump),
        led=None if led is None else Card.parse(led),
        played=tuple(map(Card.parse, played)),
        won=tuple(won),
        points=(points[0], points[1]),
        cards_left=cards_left,
        random=turn.random,
    )
