"""A card count: its tags, and how a running count becomes the count that is played by."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.composition import Composition, copies_in, size_of
from charlie.blackjack.game.turn import Betting, Turn
from charlie.core.errors import CharlieError, brief, unknown
from charlie.core.scalars import plain

LOWEST_COUNT, HIGHEST_COUNT = -64, 63
# Counts are summed in whole points. Tags come in halves, and a deck has an ace in 13 cards.
POINTS = 26
ROUNDINGS = ("floor", "truncate", "round")
_DECK_ESTIMATES = (0, 0.25, 0.5, 1)
_LARGEST_TAG = 20


class BadPlaybook(CharlieError, ValueError):
    """Tags, indices or a ramp that cannot be played."""

    code = "bad_playbook"


@dataclass(frozen=True, slots=True)
class Count:
    """Tags for A, 2, ... 9 and T, in halves. The running count starts at `initial`.

    With `true_count` it is divided by the decks unseen, judged to the nearest `deck_estimate`.
    `card_tags` overrides the tags of single cards. For bets alone, each ace more than its share of
    the unseen cards adds `ace_side_count` to the running count.

    >>> HI_LO.value(-3, unseen=52), HI_LO.value(-1, unseen=300), HI_LO.value(1, unseen=0)
    (-3, -1, 52)
    >>> Count(HI_LO.tags, deck_estimate=0.5, rounding="truncate").value(-7, unseen=110)
    -3
    """

    tags: Sequence[float]
    initial: float = 0
    true_count: bool = True
    card_tags: Mapping[str, float] = field(default_factory=dict, hash=False)
    deck_estimate: float = 0
    rounding: Literal["floor", "truncate", "round"] = "floor"
    ace_side_count: float = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "tags", tuple(map(plain, self.tags)))
        if len(self.tags) != 10:
            raise BadPlaybook(f"a count needs ten tags, for A, 2, ... T, not {len(self.tags)}")
        by_card = {Card(card): plain(tag) for card, tag in self.card_tags.items()}
        object.__setattr__(self, "card_tags", by_card)
        tags = (*self.tags, *by_card.values(), self.ace_side_count)
        for number, most in (*((tag, _LARGEST_TAG) for tag in tags), (self.initial, 1000)):
            if not isinstance(number, int | float) or not abs(number) <= most or number * 2 % 1:
                raise BadPlaybook(
                    f"a count takes wholes or halves from -{most} to {most}, not {brief(number)}"
                )
        if isinstance(self.deck_estimate, bool) or self.deck_estimate not in _DECK_ESTIMATES:
            raise BadPlaybook(
                "deck_estimate is in decks: 1, 0.5, 0.25, or 0 for exact, "
                f"not {brief(self.deck_estimate)}"
            )
        if self.rounding not in ROUNDINGS:
            raise BadPlaybook(unknown("rounding", self.rounding, ROUNDINGS))

    def tag_of(self, card: Card) -> float:
        return self.card_tags.get(card, self.tags[card.value - 1])

    @property
    def imbalance(self) -> float:
        """What the tags add up to over a deck."""
        return sum(map(self.tag_of, DECK))

    def points(self, *, betting: bool = False) -> dict[Card, int]:
        """What each card adds to the count for plays, or for bets, in `POINTS` to the unit."""
        side = 2 * self.ace_side_count if betting else 0
        return {c: int(POINTS * self.tag_of(c) + side * (1 - 13 * (c.value == 1))) for c in DECK}

    def first_points(self, decks: int, composition: Composition, *, betting: bool = False) -> int:
        """The points of a fresh shoe. Cards that it lacks count as seen."""
        points = int(POINTS * self.initial)
        if composition:
            held, by_card = copies_in(decks, composition), self.points(betting=betting)
            points += sum(by_card[card] * (decks - held.get(card, 0)) for card in DECK)
        return points

    def start(self, decks: int, composition: Composition) -> float:
        """The running count of a fresh shoe."""
        return self.first_points(decks, composition) / POINTS

    def running_at(self, situation: Betting | Turn) -> float:
        """The running count at a bet or a decision, without any side count."""
        fresh = self.start(situation.rules.decks, situation.composition)
        return fresh + sum(map(self.tag_of, situation.seen))

    def at(self, situation: Betting | Turn) -> int:
        """The count that a bet or a decision goes by."""
        decks, composition = situation.rules.decks, situation.composition
        betting = isinstance(situation, Betting)
        by_card = self.points(betting=betting)
        points = self.first_points(decks, composition, betting=betting)
        points += sum(by_card[card] for card in situation.seen)
        return self.value_of_points(points, size_of(decks, composition) - len(situation.seen))

    def running(self, seen: Iterable[Card]) -> float:
        return self.initial + sum(map(self.tag_of, seen))

    def value(self, running: float, unseen: int) -> int:
        """The count that bets and plays go by, from `LOWEST_COUNT` to `HIGHEST_COUNT`."""
        return self.value_of_points(13 * int(2 * running), unseen)

    def value_of_points(self, points: int, unseen: int) -> int:
        # The count is exactly `points * 2 / cards`.
        cards = self.divisor(unseen)
        if self.rounding == "floor":
            value = 2 * points // cards
        else:
            size = (4 * abs(points) + cards * (self.rounding == "round")) // (2 * cards)
            value = size if points > 0 else -size
        if LOWEST_COUNT <= value <= HIGHEST_COUNT:
            return value
        return min(max(value, LOWEST_COUNT), HIGHEST_COUNT)

    def divisor(self, unseen: int) -> int:
        """The cards that the running count is spread over: as judged, or a deck if it is not."""
        if not self.true_count:
            return 52
        if not self.deck_estimate:
            return unseen if unseen > 0 else 1
        step = int(52 * self.deck_estimate)
        return max((2 * unseen + step) // (2 * step), 1) * step

    def after(self, seen: Sequence[Card], decks: int) -> int:
        """The count once these cards of ordinary decks are seen."""
        return self.value(self.running(seen), 52 * decks - len(seen))


HI_LO = Count((-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))
