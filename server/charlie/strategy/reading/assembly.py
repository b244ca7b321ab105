"""From the rows that a file holds to a whole chart."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from charlie.game.errors import brief
from charlie.strategy.chart import (
    PAIR_NAMES,
    UPCARDS,
    BadChart,
    CardsKey,
    Chart,
    Row,
    row_label,
)
from charlie.strategy.reading.codes import NO_SPLIT, SPLIT_IF_DAS, with_fallback
from charlie.strategy.reading.labels import UNDECIDED
from charlie.strategy.reading.tables import FoundRow, Play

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
        if not rows:
            raise BadChart(
                f"{name} holds no chart: a row is a hand and its ten plays,"
                " such as 'hard 12,H,H,S,S,S,H,H,H,H,H'"
            )
        self._rows = rows
        self._s_is_pair = _s_is_pair(rows)
        self._plays: dict[_Key, list[Play]] = {}
        for row in rows:
            label = row.label
            if label.kind == UNDECIDED and self._s_is_pair:
                aces_low = tuple(1 if value == 11 else value for value in label.values)
                label = replace(label, kind="pair", values=aces_low)
            elif label.kind == UNDECIDED:
                label = replace(label, kind="soft")
            if label.kind == "pair" and label.cards:
                raise row.cell.refusal("a pair has two cards, so its row takes no number of cards")
            for value in label.values:
                self._plays.setdefault((label.kind, value, label.cards), []).extend(row.plays)
        self._check_gaps(name)

    def chart(self, double_after_split: bool) -> Chart:
        """The chart for a table with or without doubling after a split."""
        totals = {key: self._row(key, {}) for key in self._plays if key[0] != "pair"}
        hard, soft = (
            {total: row for (k, total, cards), row in totals.items() if k == kind and not cards}
            for kind in ("hard", "soft")
        )
        by_cards = {cast(CardsKey, key): row for key, row in totals.items() if key[2]}
        unsplit = Chart.of(hard, soft, None, by_cards).pairs
        pairs = {}
        for value, row in unsplit.items():
            if_das = ("P",) * len(UPCARDS) if double_after_split else row
            pairs[value] = self._row(("pair", value, None), {NO_SPLIT: row, SPLIT_IF_DAS: if_das})
        return Chart.of(hard, soft, pairs, by_cards)

    def assumptions(self) -> Iterator[str]:
        """What the file left unsaid, where another reading would play differently."""
        if bare := next((row for row in self._rows if not row.has_header), None):
            yield f"line {bare.cell.line} has no header above it, so its columns run 2 to ace"
        if self._s_is_pair:
            yield "rows such as s8 are read as pairs, and s11 as aces"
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

    def _row(self, key: _Key, pair_codes: dict[str, Row]) -> Row:
        chosen: dict[str, tuple[str, Play]] = {}
        for play in self._plays[key]:
            what = f"{row_label(*key)} against {play.upcard}"
            code = with_fallback(play.code, *key[:2])
            if code in pair_codes:
                code = pair_codes[code][UPCARDS.index(play.upcard)]
            elif key[0] != "pair" and code in ("P", "Rp", NO_SPLIT, SPLIT_IF_DAS):
                raise play.cell.refusal(f"{what} is {brief(play.cell.text)}, which is for pairs")
            first_code, first = chosen.setdefault(play.upcard, (code, play))
            if code != first_code:
                raise play.cell.refusal(
                    f"{what} is {brief(play.cell.text)} here,"
                    f" in conflict with {brief(first.cell.text)} at {first.cell}"
                )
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
                    self._row(key, {})
            last = self._rows[-1].cell.line
            raise BadChart(f"{name} has no row for {', '.join(missing)} (rows end at line {last})")


def _s_is_pair(rows: list[FoundRow]) -> bool:
    """No soft total is under 12 and no card is over 11, so the numbers tell the family."""
    undecided = [row for row in rows if row.label.kind == UNDECIDED]
    pair = next((row for row in undecided if min(row.label.values) <= 11), None)
    soft = next((row for row in undecided if max(row.label.values) >= 12), None)
    if pair and soft:
        raise soft.cell.refusal(
            f"'s' means soft here but a pair at {pair.cell}; write 'soft 18' and 'pair 8'"
        )
    return pair is not None
