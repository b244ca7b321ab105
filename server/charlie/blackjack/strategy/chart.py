"""A strategy chart, and the legal play that it gives."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Literal, TypeVar

from charlie.blackjack.game.actions import Action, silent_action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.strategy.chart_html import chart_html
from charlie.blackjack.strategy.chart_rows import PAIR_NAMES as PAIR_NAMES
from charlie.blackjack.strategy.chart_rows import UPCARDS as UPCARDS
from charlie.blackjack.strategy.chart_rows import CardsKey as CardsKey
from charlie.blackjack.strategy.chart_rows import Row as Row
from charlie.blackjack.strategy.chart_rows import row_label as row_label
from charlie.core.errors import CharlieError, brief, unknown

CODES: Mapping[str, tuple[Action, ...]] = {
    "H": (Action.HIT,),
    "S": (Action.STAND,),
    "P": (Action.SPLIT,),
    "Dh": (Action.DOUBLE, Action.HIT),
    "Ds": (Action.DOUBLE, Action.STAND),
    "Rh": (Action.SURRENDER, Action.HIT),
    "Rs": (Action.SURRENDER, Action.STAND),
    "Rp": (Action.SURRENDER, Action.SPLIT),
}

_Key = TypeVar("_Key")
_Choices = tuple[tuple[Action, ...], ...]

_HIT_ROW, _STAND_ROW = ("H",) * len(UPCARDS), ("S",) * len(UPCARDS)
_HARD_TOTALS, _SOFT_TOTALS, _PAIR_VALUES = range(4, 22), range(12, 22), range(1, 11)
_USUAL_HARD = dict.fromkeys(range(4, 9), _HIT_ROW) | dict.fromkeys(range(18, 22), _STAND_ROW)
_USUAL_SOFT = {12: _HIT_ROW, 20: _STAND_ROW, 21: _STAND_ROW}


class BadChart(CharlieError, ValueError):
    """A chart with a gap, a row for no hand, or an unknown code."""

    code = "bad_chart"


@dataclass(frozen=True, slots=True)
class Chart:
    """Rows of codes, one for each of `UPCARDS`. Build one with `Chart.of`.

    `hard` and `soft` are keyed by total, and `pairs` by card value (an ace is 1). A row of
    `by_cards`, keyed like `("hard", 16, 4)`, overrides its total's for hands of that many cards.
    """

    hard: Mapping[int, Row]
    soft: Mapping[int, Row]
    pairs: Mapping[int, Row]
    by_cards: Mapping[CardsKey, Row]
    _totals: dict[tuple[bool, int, int], _Choices] = field(init=False, repr=False, compare=False)
    _pairs: dict[int, _Choices] = field(init=False, repr=False, compare=False)

    @classmethod
    def of(
        cls,
        hard: Mapping[int, str | Iterable[str]],
        soft: Mapping[int, str | Iterable[str]],
        pairs: Mapping[int, str | Iterable[str]] | None = None,
        by_cards: Mapping[CardsKey, str | Iterable[str]] | None = None,
    ) -> "Chart":
        """A chart from rows of codes or of text, such as "H H S S S H H H H H".

        The rows that printed charts leave out are filled in: hit hard 4 to 8 and soft 12, and stand
        from hard 18 and soft 20. A pair without a row is played by its total.
        """
        return cls(
            _USUAL_HARD | _rows(hard),
            _USUAL_SOFT | _rows(soft),
            _rows(pairs or {}),
            _rows(by_cards or {}),
        )

    def __post_init__(self) -> None:
        for name in ("hard", "soft", "pairs", "by_cards"):
            rows = dict(sorted(getattr(self, name).items()))
            object.__setattr__(self, name, MappingProxyType(rows))
        self._check()
        self._normalise()
        totals: dict[tuple[bool, int, int], _Choices] = {}
        for soft, rows in ((False, dict(self.hard)), (True, dict(self.soft))):
            for total, row in rows.items():
                totals |= dict.fromkeys([(soft, total, n) for n in range(22)], _choices(row))
        for (kind, total, cards), row in self.by_cards.items():
            totals[kind == "soft", total, cards] = _choices(row)
        object.__setattr__(self, "_totals", totals)
        object.__setattr__(self, "_pairs", {v: _choices(row) for v, row in self.pairs.items()})

    def __reduce__(self) -> tuple[Any, ...]:
        return Chart, (dict(self.hard), dict(self.soft), dict(self.pairs), dict(self.by_cards))

    def __hash__(self) -> int:
        return hash((*self.hard.values(), *self.soft.values(), *self.pairs.items()))

    def _repr_html_(self) -> str:
        """The chart as a notebook draws it."""
        return chart_html(self)

    def action(self, hand: Hand, upcard: Card, offered: tuple[Action, ...]) -> Action:
        """The chart's play, which is always one of `offered`. Insurance is declined."""
        cards, column = hand.cards, upcard.value - 2  # An ace gives -1, the last column.
        if _SPLIT in offered and (row := self._pairs.get(cards[0].value)):
            for action in row[column]:
                if action in offered:
                    return action
        for action in self._totals[hand.soft, hand.total, len(cards)][column]:
            if action in offered:
                return action
        return silent_action(offered)

    def cell(self, hand: Hand, upcard: Card, offered: tuple[Action, ...]) -> tuple[str, str]:
        """The row's label and the upcard of the cell that `action` follows."""
        value, column = hand.cards[0].value, upcard.value - 2
        if _SPLIT in offered:
            return row_label("pair", value), UPCARDS[column]
        key: CardsKey = ("soft" if hand.soft else "hard", hand.total, len(hand.cards))
        return row_label(*key) if key in self.by_cards else row_label(*key[:2]), UPCARDS[column]

    def printed_totals(self, kind: str) -> dict[int, Row]:
        """Hard 5 to 20 or soft 13 to 20, and the other totals where they are not as usual."""
        rows, usual = (self.soft, _USUAL_SOFT) if kind == "soft" else (self.hard, _USUAL_HARD)
        edges = (min(rows), max(rows))
        return {n: row for n, row in rows.items() if n not in edges or row != usual[n]}

    def to_dict(self) -> dict[str, Any]:
        """The chart as JSON values: table, then row, then upcard, then code."""
        data: dict[str, Any] = {
            kind: {str(total): _cells(row) for total, row in self.printed_totals(kind).items()}
            for kind in ("hard", "soft")
        }
        data["pairs"] = {name: _cells(self.pairs[value]) for value, name in PAIR_NAMES.items()}
        for kind, total, cards in sorted(self.by_cards, key=lambda key: (key[2], key)):
            tables = data.setdefault("by_cards", {})
            table = tables.setdefault(str(cards), {"hard": {}, "soft": {}})[kind]
            table[str(total)] = _cells(self.by_cards[kind, total, cards])
        return data

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Chart":
        """The reverse of `to_dict`. Other keys are ignored."""
        values = {name: value for value, name in PAIR_NAMES.items()}

        def rows(table: Mapping[str, Any], key: Callable[[str], int] = int) -> dict[int, Row]:
            return {key(name): tuple(row[up] for up in UPCARDS) for name, row in table.items()}

        try:
            return cls.of(
                rows(data["hard"]),
                rows(data["soft"]),
                rows(data.get("pairs", {}), values.__getitem__),
                {
                    (kind, total, int(cards)): row
                    for cards, tables in data.get("by_cards", {}).items()
                    for kind, table in tables.items()
                    for total, row in rows(table).items()
                },
            )
        except BadChart:
            raise
        except KeyError as error:
            raise BadChart(f"the chart has a missing or unknown key: {error}") from None
        except (AttributeError, TypeError, ValueError) as error:
            raise BadChart(f"this is not a chart of tables, rows and upcards: {error}") from None

    def _normalise(self) -> None:
        """Spell out every pair and drop idle overrides, so that equal strategies compare equal."""
        totals = {"hard": self.hard, "soft": self.soft}
        by_cards = {k: row for k, row in self.by_cards.items() if row != totals[k[0]][k[1]]}
        pairs = {}
        for value in _PAIR_VALUES:
            kind, total = pair_total(value)
            unsplit = by_cards.get((kind, total, 2), totals[kind][total])
            pairs[value] = self.pairs.get(value, unsplit)
        object.__setattr__(self, "by_cards", MappingProxyType(by_cards))
        object.__setattr__(self, "pairs", MappingProxyType(pairs))

    def _check(self) -> None:
        totals = {"hard": _HARD_TOTALS, "soft": _SOFT_TOTALS}
        for kind, rows in (("hard", self.hard), ("soft", self.soft)):
            for total in totals[kind]:
                if total not in rows:
                    raise BadChart(f"the chart has no row for {kind} {total}")
            for total, row in rows.items():
                _check_row(f"{kind} {total}", row, total in totals[kind])
        for value, row in self.pairs.items():
            _check_row(f"pair {value}", row, value in _PAIR_VALUES, may_split=True)
        for (kind, total, cards), row in self.by_cards.items():
            possible = total in totals.get(kind, ()) and cards >= 2
            _check_row(f"{kind} {total} ({cards} cards)", row, possible)


_SPLIT = Action.SPLIT


def pair_total(value: int) -> tuple[Literal["hard", "soft"], int]:
    """The total that a pair makes when it is not split."""
    return ("soft", 12) if value == 1 else ("hard", 2 * value)


def _cells(row: Row) -> dict[str, str]:
    return dict(zip(UPCARDS, row, strict=True))


def _rows(rows: Mapping[_Key, str | Iterable[str]]) -> dict[_Key, Row]:
    return {key: tuple(row.split() if isinstance(row, str) else row) for key, row in rows.items()}


def _choices(row: Row) -> _Choices:
    return tuple(CODES[code] for code in row)


def _check_row(label: str, row: Row, possible: bool, *, may_split: bool = False) -> None:
    if not possible:
        raise BadChart(f"there is no such hand as {label}")
    if len(row) != len(UPCARDS):
        raise BadChart(f"{label} needs {len(UPCARDS)} codes, one for each upcard, not {len(row)}")
    for upcard, code in zip(UPCARDS, row, strict=True):
        if code not in CODES:
            raise BadChart(f"{label} against {upcard}: {unknown('code', code, CODES)}")
        if _SPLIT in CODES[code] and not may_split:
            raise BadChart(f"{label} against {upcard}: {brief(code)} splits, but only pairs split")


def check_is_chart(chart: object) -> None:
    """A spec or a path stands for a bot elsewhere, so one is easily given for a chart too."""
    if not isinstance(chart, Chart):
        raise BadChart(
            f"a chart is a charlie.Chart, as from read_chart or solve_chart, not {brief(chart)}"
        )
