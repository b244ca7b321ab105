"""A whole strategy as tables: a chart, a count, index plays and a bet ramp."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import MAX_BOXES
from charlie.blackjack.strategy.chart import Chart, check_is_chart
from charlie.blackjack.strategy.counts import HI_LO, HIGHEST_COUNT, LOWEST_COUNT, BadPlaybook, Count
from charlie.core.errors import brief


@dataclass(frozen=True, slots=True)
class Playbook:
    """All that a bot does. A bot that hands one over runs on the compiled kernel.

    `charts_from` and `ramp` map a count to what applies from that count up. Below them all it is
    `chart`, and the ramp's lowest step. The ramp is in chips, where 0 sits out; an empty one
    bets the minimum. Insurance is taken from the count `insure_at`.

    `boxes` maps counts to the boxes bet on, and is one below them. The bot joins a shoe at the
    count `enter_at`, and stays until the count is under `leave_below`. It places a run's side bets
    from the count `side_bets_from`, and makes a `mistake` on `error_rate` of its plays.
    """

    chart: Chart
    count: Count = HI_LO
    charts_from: Mapping[int, Chart] = field(default_factory=dict)
    ramp: Mapping[int, int] = field(default_factory=dict)
    insure_at: int | None = None
    boxes: Mapping[int, int] = field(default_factory=dict)
    enter_at: int | None = None
    leave_below: int | None = None
    side_bets_from: int | None = None
    error_rate: float = 0

    def __post_init__(self) -> None:
        for name in ("charts_from", "ramp", "boxes"):
            if not isinstance(steps := getattr(self, name), Mapping):
                raise BadPlaybook(f"{name} is a mapping with counts for keys, not {brief(steps)}")
        for chart in (self.chart, *self.charts_from.values()):
            check_is_chart(chart)
        if not isinstance(self.count, Count):
            raise BadPlaybook(f"count is a charlie.Count, not {brief(self.count)}")
        single = (self.insure_at, self.enter_at, self.leave_below, self.side_bets_from)
        named = [count for count in single if count is not None]
        for count in (*self.charts_from, *self.ramp, *self.boxes, *named):
            if type(count) is not int or not LOWEST_COUNT <= count <= HIGHEST_COUNT:
                raise BadPlaybook(
                    f"a count is a whole number from {LOWEST_COUNT} to {HIGHEST_COUNT}, "
                    f"not {brief(count)}"
                )
        for chips in self.ramp.values():
            if type(chips) is not int or chips < 0:
                raise BadPlaybook(f"a ramp bets whole chips, not {brief(chips)}")
        check_habits(self.boxes, self.enter_at, self.leave_below, self.error_rate)
        for name in ("charts_from", "ramp", "boxes"):
            object.__setattr__(self, name, dict(sorted(getattr(self, name).items())))

    def chart_at(self, count: int) -> Chart:
        return [self.chart, *self.charts_from.values()][bisect_right([*self.charts_from], count)]

    def bet_at(self, count: int, min_bet: int) -> int:
        steps = [*self.ramp.values()] or [min_bet]
        return steps[max(bisect_right([*self.ramp], count) - 1, 0)]

    def insures_at(self, count: int) -> bool:
        return self.insure_at is not None and count >= self.insure_at

    def boxes_at(self, count: int) -> int:
        return [1, *self.boxes.values()][bisect_right([*self.boxes], count)]

    @property
    def usual_chart(self) -> Chart:
        """The chart halfway through a shoe that has dealt average cards."""
        return self.chart_at(0 if self.count.true_count else round(self.count.initial / 2))

    @property
    def most_boxes(self) -> int:
        return max(self.boxes.values(), default=1)

    @property
    def may_sit_out(self) -> bool:
        return 0 in self.ramp.values() or (self.enter_at, self.leave_below) != (None, None)

    def is_in_shoe(self, count: int, was_in: bool | None) -> bool:
        """Whether the bot is at the table for a round. `was_in` is `None` in a new shoe."""
        if self.enter_at is None and self.leave_below is None:
            return True
        if was_in or (was_in is None and self.enter_at is None):
            return self.leave_below is None or count >= self.leave_below
        return self.enter_at is not None and count >= self.enter_at


def check_habits(
    boxes: Mapping[int, object], enter_at: int | None, leave_below: int | None, error_rate: object
) -> None:
    """Raise `BadPlaybook` unless these fields of a playbook can be played."""
    for number in boxes.values():
        if type(number) is not int or not 1 <= number <= MAX_BOXES:
            raise BadPlaybook(f"a player bets on 1 to {MAX_BOXES} boxes, not {brief(number)}")
    if enter_at is not None and leave_below is not None and leave_below > enter_at:
        raise BadPlaybook(f"leave_below ({leave_below}) cannot be above enter_at ({enter_at})")
    is_number = isinstance(error_rate, int | float) and not isinstance(error_rate, bool)
    if not (is_number and 0 <= error_rate <= 1):  # type: ignore[operator]
        raise BadPlaybook(
            f"error_rate is a share from 0 to 1, such as 0.01, not {brief(error_rate)}"
        )


def mistake(right: Action, hand: Hand, offered: tuple[Action, ...]) -> Action:
    """The slip that a person makes: the plain play for a bolder one, or the other plain play.

    Nobody stands on less than 12 or draws to a made hand, so those plays are never wrong.
    """
    may_hit = Action.HIT in offered and hand.total < (19 if hand.soft else 17)
    if right is Action.HIT:
        return Action.STAND if hand.total >= (17 if hand.soft else 12) else right
    return Action.HIT if may_hit else Action.STAND
