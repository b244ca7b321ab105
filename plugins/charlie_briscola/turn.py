"""What a Briscola bot knows when it must play, and the class that it subclasses."""

from abc import abstractmethod
from dataclasses import dataclass
from random import Random

from charlie import CharlieError
from charlie.games import GameBot, GameTurn, Moved
from charlie_briscola.cards import BY_NAME, DECK, HAND_SIZE, Card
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

    @classmethod
    def of(
        cls, hand: str, trump: str, led: str | None = None, played: str = "", *, seed: int = 0
    ) -> "Turn":
        """A turn for a test. The score and the stock follow from the cards that were `played`.

        >>> turn = Turn.of("Ab 2c 7d", trump="5s", played="3c Ac")
        >>> turn.points, turn.cards_left
        ((21, 0), 32)
        """
        held, gone, on_table = (
            tuple(map(Card.parse, text.replace(",", " ").split()))
            for text in (hand, played, led or "")
        )
        turned, seen = Card.parse(trump), [*held, *gone, *on_table]
        if not 1 <= len(held) <= HAND_SIZE or len(gone) % 2 or len(on_table) > 1:
            raise CharlieError("a turn has 1 to 3 cards in hand, at most one led, and whole tricks")
        if twice := [card for card in seen if seen.count(card) > 1]:
            raise CharlieError(f"{twice[0]} is in this turn twice")
        # Whoever leads took the trick before, so the winners can be found from the last backwards.
        won, points, took_it = [], [0, 0], not on_table
        for first, second in reversed([*zip(gone[::2], gone[1::2], strict=True)]):
            won.append(took_it)
            points[not took_it] += first.points + second.points
            took_it ^= second.beats(first, turned.suit)
        return cls(
            hand=held,
            trump=turned,
            led=on_table[0] if on_table else None,
            played=gone,
            won=tuple(reversed(won)),
            points=(points[0], points[1]),
            cards_left=max(len(DECK) - 2 * HAND_SIZE - len(gone), 0),
            random=Random(seed),
        )


class Bot(GameBot):
    """A Briscola player. Each seat gets its own instance. Only `play` is required."""

    @abstractmethod
    def play(self, turn: Turn) -> Card | str:
        """A card of `turn.hand`."""


def turn_from(turn: GameTurn) -> Turn:
    """The Briscola turn that follows from the events that a seat was sent."""
    log, seat = turn.log, turn.seat
    turned = next(event for event in log if type(event) is TrumpTurned)
    tricks = [event for event in log if type(event) is TrickWon]
    latest = next((event for event in reversed(log) if type(event) in (Moved, TrickWon)), None)
    played: list[Card] = []
    won, points = [], [0, 0]
    for trick in tricks:
        played += (BY_NAME[trick.cards[0]], BY_NAME[trick.cards[1]])
        won.append(trick.seat == seat)
        points[trick.seat != seat] += trick.points
    return Turn(
        hand=tuple([BY_NAME[name] for name in turn.actions]),
        trump=BY_NAME[turned.card],
        led=BY_NAME[latest.action] if isinstance(latest, Moved) else None,
        played=tuple(played),
        won=tuple(won),
        points=(points[0], points[1]),
        cards_left=(tricks[-1] if tricks else turned).cards_left,
        random=turn.random,
    )
