"""From the rows that a file holds to a whole chart."""

from collections.abc import Iterator
from itertools import product
from typing import cast

from charlie.blackjack.strategy.chart import (
    PAIR_NAMES,
    UPCARDS,
    BadChart,
    CardsKey,
    Chart,
    Row,
    row_label,
)
from charlie.blackjack.strategy.reading.codes import (
    NO_SPLIT,
    PAIR_CODES,
    SPLIT_IF_DAS_ELSE,
    with_fallback,
)
from charlie.blackjack.strategy.reading.meanings import (
    with_doubtful_pairs_decided,
    with_s_code_decided,
    with_s_rows_decided,
    without_notes,
)
from charlie.blackjack.strategy.reading.rows import FoundRow, Play
from charlie.blackjack.strategy.reading.surrender import marks_of, surrender_tables, with_surrender
from charlie.core.errors import brief

_Key = tuple[str, int, int | None]

_NEEDED = {"hard": range(9, 18), "soft": range(13, 20), "pair": tuple(PAIR_NAMES)}
# Hardly a chart prints hard 4, soft 12 or 21, so only these fills are worth a word.
_FILLED = {
    "hit": [("hard", total) for total in range(5, 9)],
    "stand": [("hard", 18), ("hard", 19), ("hard", 20), ("soft", 20)],
}


class Assembly:
    """A file's rows, checked for gaps."""

    def __init__(self, name: str, rows: list[FoundRow]) -> None:
        self._notes: list[str] = []
        rows = with_s_rows_decided(rows, self._notes)
        tables = surrender_tables(rows)
        rows = without_notes([row for row in rows if row.surrender not in tables])
        if not rows:
            raise BadChart(
                f"{name} holds no chart: a row is a hand and its ten plays,"
                " such as 'hard 12,H,H,S,S,S,H,H,H,H,H'"
            )
        rows = with_doubtful_pairs_decided(rows, self._notes)
        self._rows = with_s_code_decided(rows, self._notes)
        self._plays: dict[_Key, list[Play]] = {}
        for row in self._rows:
            if row.label.kind == "pair" and row.label.cards:
                raise row.cell.refusal("a pair has two cards, so its row takes no number of cards")
            for hand in sorted(row.hands):
                self._plays.setdefault(hand, []).extend(row.plays)
        self._surrenders: dict[tuple[_Key, str], Play] = {}
        for table in tables.values():
            self._add_surrenders(marks_of(table))
        self._check_gaps(name)

    def _add_surrenders(self, table: list[FoundRow]) -> None:
        for row in table:
            for hand, mark in product(row.hands, row.plays):
                if hand not in self._plays:
                    raise mark.cell.refusal(
                        f"{row_label(*hand)} has no row to say what to do without surrender"
                    )
                self._surrenders[hand, mark.upcard] = mark
        if marked := [row.cell.line for row in table if row.plays]:
            self._notes.append(f"the table at line {marked[0]} is read as where to surrender")

    def chart(self, double_after_split: bool) -> Chart:
        """The chart for a table with or without doubling after a split."""
        totals = {key: self._row(key) for key in self._plays if key[0] != "pair"}
        hard, soft = (
            {total: row for (k, total, cards), row in totals.items() if k == kind and not cards}
            for kind in ("hard", "soft")
        )
        by_cards = {cast(CardsKey, key): row for key, row in totals.items() if key[2]}
        unsplit = Chart.of(hard, soft, None, by_cards).pairs
        pairs = {
            value: self._row(("pair", value, None), row, double_after_split)
            for value, row in unsplit.items()
        }
        return Chart.of(hard, soft, pairs, by_cards)

    def assumptions(self) -> Iterator[str]:
        """What the file left unsaid, where another reading would play differently."""
        if bare := next((row for row in self._rows if not row.has_header), None):
            yield f"line {bare.cell.line} has no header above it, so its columns run 2 to ace"
        yield from dict.fromkeys(self._notes)
        pairs = self.chart(double_after_split=True).pairs
        names = {1: "aces", 8: "eights"}
        if never := [name for value, name in names.items() if not {"P", "Rp"} & {*pairs[value]}]:
            yield f"this chart never splits {' or '.join(never)}; if it should, write P for a split"
        fallbacks: dict[tuple[str, str], dict[str, None]] = {}
        for key, plays in self._plays.items():
            for code in {play.code for play in plays}:
                if (full := with_fallback(code, *key[:2])) != code:
                    fallbacks.setdefault((code, full), {})[row_label(*key)] = None
        for (code, full), labels in sorted(fallbacks.items()):
            fallback = {"h": "hit", "s": "stand", "p": "split"}[full[1]]
            yield f"a bare {code} falls back to {fallback} ({full}) on {', '.join(labels)}"
        for play, hands in _FILLED.items():
            if absent := [row_label(*hand) for hand in hands if (*hand, None) not in self._plays]:
                yield f"assumed {play} on the rows left out: {', '.join(absent)}"

    def _row(self, key: _Key, unsplit: Row = (), double_after_split: bool = True) -> Row:
        """A hand's codes. For a pair, `unsplit` is the row of its total."""
        chosen: dict[str, tuple[str, Play]] = {}
        for play in self._plays[key]:
            what = f"{row_label(*key)} against {play.upcard}"
            code = with_fallback(play.code, *key[:2])
            if key[0] != "pair" and code in PAIR_CODES:
                raise play.cell.refusal(f"{what} is {brief(play.cell.text)}, which is for pairs")
            if code in SPLIT_IF_DAS_ELSE:
                code = "P" if double_after_split else SPLIT_IF_DAS_ELSE[code]
            if code == NO_SPLIT:
                code = unsplit[UPCARDS.index(play.upcard)]
            if mark := self._surrenders.get((key, play.upcard)):
                code = with_surrender(code, mark)
            first_code, first = chosen.setdefault(play.upcard, (code, play))
            if code != first_code:
                raise play.cell.refusal(
                    f"{what} is {brief(play.cell.text)} here,"
                    f" in conflict with {brief(first.cell.text)} at {first.cell}"
                )
        if absent := [upcard for upcard in UPCARDS if upcard not in chosen]:
            where = self._plays[key][0].cell
            raise where.refusal(f"{row_label(*key)} has no play against {', '.join(absent)}")
        return tuple(chosen[upcard][0] for upcard in UPCARDS)

    def _check_gaps(self, name: str) -> None:
        missing = [
            row_label(kind, value)
            for kind, values in _NEEDED.items()
            for value in values
            if (kind, value, None) not in self._plays
        ]
        if missing:
            # A conflict often explains a gap, as when one row has another's label.
            for key in self._plays:
                if key[0] != "pair":
                    self._row(key)
            last = self._rows[-1].cell.line
            raise BadChart(f"{name} has no row for {', '.join(missing)} (rows end at line {last})")
