"""A whole strategy as tables: a chart, a count, index plays and a bet ramp."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from charlie.blackjack.game.cards import Card, full_shoe
from charlie.blackjack.game.composition import Composition, size_of, value_counts
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.strategy.chart import Chart, check_is_chart
from charlie.core.errors import CharlieError, brief
from charlie.core.scalars import plain

LOWEST_COUNT, HIGHEST_COUNT = -64, 63
_LARGEST_TAG = 20


class BadPlaybook(CharlieError, ValueError):
    """Tags, indices or a ramp that cannot be played."""

    code = "bad_playbook"


@dataclass(frozen=True, slots=True)
class Count:
    """Tags for A, 2, ... 9 and T, in halves. The running count starts at `initial`.

    With `true_count` it is divided by the decks unseen. Either way it is floored.

    >>> HI_LO.value(-3, unseen=52), HI_LO.value(-1, unseen=300), HI_LO.value(1, unseen=0)
    (-3, -1, 52)
    """

    tags: Sequence[float]
    initial: float = 0
    true_count: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "tags", tuple(map(plain, self.tags)))
        if len(self.tags) != 10:
            raise BadPlaybook(f"a count needs ten tags, for A, 2, ... T, not {len(self.tags)}")
        for number, most in (*((tag, _LARGEST_TAG) for tag in self.tags), (self.initial, 1000)):
            if not isinstance(number, int | float) or not abs(number) <= most or number * 2 % 1:
                raise BadPlaybook(
                    f"a count takes wholes or halves from -{most} to {most}, not {brief(number)}"
                )

    def start(self, decks: int, composition: Composition) -> float:
        """The running count of a fresh shoe. Cards that it lacks count as seen."""
        held = zip(self.tags, full_shoe(decks), value_counts(decks, composition), strict=True)
        return self.initial + sum(tag * (ordinary - actual) for tag, ordinary, actual in held)

    def running_at(self, situation: Betting | Turn) -> float:
        """The running count at a bet or a decision."""
        fresh = self.start(situation.rules.decks, situation.composition)
        return fresh + sum([self.tags[card.value - 1] for card in situation.seen])

    def at(self, situation: Betting | Turn) -> int:
        """The count that a bet or a decision goes by."""
        size = size_of(situation.rules.decks, situation.composition)
        return self.value(self.running_at(situation), size - len(situation.seen))

    def running(self, seen: Iterable[Card]) -> float:
        tags = self.tags
        return self.initial + sum([tags[card.value - 1] for card in seen])

    def value(self, running: float, unseen: int) -> int:
        """The count that bets and plays go by, from `LOWEST_COUNT` to `HIGHEST_COUNT`."""
        halves = int(2 * running)
        value = halves * 26 // (unseen if unseen > 0 else 1) if self.true_count else halves // 2
        if LOWEST_COUNT <= value <= HIGHEST_COUNT:
            return value
        return min(max(value, LOWEST_COUNT), HIGHEST_COUNT)

    def after(self, seen: Sequence[Card], decks: int) -> int:
        """The count once these cards of ordinary decks are seen."""
        return self.value(self.running(seen), 52 * decks - len(seen))


HI_LO = Count((-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))


@dataclass(frozen=True, slots=True)
class Playbook:
    """All that a bot does. A bot that hands one over runs on the compiled kernel.

    `charts_from` and `ramp` map a count to what applies from that count up. Below them all it is
    `chart`, and the ramp's lowest step. The ramp is in chips, where 0 sits out; an empty one
    bets the minimum. Insurance is taken from the count `insure_at`.
    """

    chart: Chart
    count: Count = HI_LO
    charts_from: Mapping[int, Chart] = field(default_factory=dict)
    ramp: Mapping[int, int] = field(default_factory=dict)
    insure_at: int | None = None

    def __post_init__(self) -> None:
        for name in ("charts_from", "ramp"):
            if not isinstance(steps := getattr(self, name), Mapping):
                raise BadPlaybook(f"{name} is a mapping with counts for keys, not {brief(steps)}")
        for chart in (self.chart, *self.charts_from.values()):
            check_is_chart(chart)
        if not isinstance(self.count, Count):
            raise BadPlaybook(f"count is a charlie.Count, not {brief(self.count)}")
        insurance = [] if self.insure_at is None else [self.insure_at]
        for count in (*self.charts_from, *self.ramp, *insurance):
            if type(count) is not int or not LOWEST_COUNT <= count <= HIGHEST_COUNT:
                raise BadPlaybook(
                    f"a count is a whole number from {LOWEST_COUNT} to {HIGHEST_COUNT}, "
                    f"not {brief(count)}"
                )
        for chips in self.ramp.values():
            if type(chips) is not int or chips < 0:
                raise BadPlaybook(f"a ramp bets whole chips, not {brief(chips)}")
        for name in ("charts_from", "ramp"):
            object.__setattr__(self, name, dict(sorted(getattr(self, name).items())))

    def chart_at(self, count: int) -> Chart:
        return [self.chart, *self.charts_from.values()][bisect_right([*self.charts_from], count)]

    def bet_at(self, count: int, min_bet: int) -> int:
        steps = [*self.ramp.values()] or [min_bet]
        return steps[max(bisect_right([*self.ramp], count) - 1, 0)]

    def insures_at(self, count: int) -> bool:
        return self.insure_at is not None and count >= self.insure_at
