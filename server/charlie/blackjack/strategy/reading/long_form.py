"""Charts in long form: a line for each hand and upcard, such as "hard,16,T,Rh"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from charlie.blackjack.strategy.chart import BadChart
from charlie.blackjack.strategy.reading.codes import plain, read_code, read_upcard
from charlie.blackjack.strategy.reading.grid import Line, Sheet
from charlie.blackjack.strategy.reading.labels import (
    Section,
    kind_in_name,
    read_label,
    read_section,
)
from charlie.blackjack.strategy.reading.rows import (
    Cell,
    FoundRow,
    read_play,
    unknown_code,
    unknown_label,
)
from charlie.core.errors import brief

_FEWEST_LINES, _MOST_CELLS = 30, 16
_KIND_LETTERS = {"h": "hard", "s": "soft", "p": "pair"}
_YES, _NO = ("true", "yes", "y", "t", "1"), ("false", "no", "n", "f", "0", "")


@dataclass(frozen=True, slots=True)
class _Columns:
    """Which column says what. `flags` are the columns that say yes or no to soft and to pair."""

    width: int
    hand: list[int]
    upcard: int
    play: int
    kind: int | None
    cards: int | None
    flags: dict[str, int]


def is_long_form(sheet: Sheet) -> bool:
    entries = sum(map(_is_entry, sheet.lines))
    return entries >= _FEWEST_LINES and 2 * entries > len(sheet.lines)


def long_form_rows(sheet: Sheet) -> Iterator[FoundRow]:
    """A row of one play for each line. Titles and repeated headers are skipped."""
    columns, section = _find_columns(sheet), Section(sheet.kind or "hard")
    lines = [(line, _texts(line, columns)) for line in sheet.lines]
    # Some files give a pair's total, which shows in the 16 of two eights.
    by_total = any(
        "pair" in _kinds(texts, columns) and plain(texts[columns.hand[0]]) == "16"
        for _, texts in lines
    )
    for line, texts in lines:
        cells = [Cell(text, sheet.name, line.number, column) for column, text in enumerate(texts)]
        text = " ".join(texts[column] for column in columns.hand)
        kinds = _kinds(texts, columns)
        if by_total and "pair" in kinds and re.fullmatch(r"[12]?[02468]", total := plain(text)):
            text = "A" if "soft" in kinds or total in ("2", "22") else str(int(total) // 2)
        table = replace(section, kind=kinds[0]) if kinds else section
        if columns.cards is not None and texts[columns.cards]:
            text += f" ({plain(texts[columns.cards])} cards)"
        label, upcard = read_label(text, table), read_upcard(texts[columns.upcard])
        play = read_play(cells[columns.play], upcard or "")
        if sum(map(bool, (label, upcard, play.code))) < 2:
            section = read_section(" ".join(line.cells)) or section
        elif columns.kind is not None and texts[columns.kind] and not _kind(texts[columns.kind]):
            kind = cells[columns.kind]
            raise kind.refusal(f"unknown kind of hand {brief(kind.text)}; use hard, soft or pair")
        elif label is None:
            raise unknown_label(cells[columns.hand[0]], text, table)
        elif label.values:
            if upcard is None:
                raise cells[columns.upcard].refusal(
                    f"unknown upcard {brief(texts[columns.upcard])}; use 2 to 10 or A"
                )
            if not play.code:
                raise unknown_code(play, text)
            yield FoundRow(label, cells[columns.hand[0]], [play])


def _is_entry(line: Line) -> bool:
    filled = [text for text in line.cells if text]
    return (
        3 <= len(filled) <= len(line.cells) <= _MOST_CELLS
        and 1 <= sum(bool(read_code(text)) for text in filled) <= 4
        and any(map(read_upcard, filled))
    )


def _find_columns(sheet: Sheet) -> _Columns:
    """Tell the columns by what they hold, and by the header where that is not enough."""
    entries = [line for line in sheet.lines if _is_entry(line)]
    above = [line for line in sheet.lines if line.number < entries[0].number]
    shortest = min(len(line.cells) for line in entries)
    header = next((line for line in reversed(above) if len(line.cells) >= shortest), None)
    names = [plain(name) for name in header.cells] if header else []
    if not any(re.search("dealer|up|action|play|hand|total", name) for name in names):
        names = [""] * shortest
    elif not any(len(line.cells) == len(names) for line in entries) and entries[0].spaced:
        names = [""] * shortest  # Spaces have scattered names such as "dealer card".
    samples = [line.cells for line in entries if len(line.cells) <= len(names)]
    free = list(range(len(names)))

    def take(holds: Callable[[str], object], name: str, *, must_be_named: bool) -> list[int]:
        """The free columns whose cells mostly pass `holds`; if some are named so, only those."""
        found = [
            column
            for column in free
            if sum(bool(holds("".join(cells[column : column + 1]))) for cells in samples)
            > 0.8 * len(samples)
        ]
        named = [column for column in found if re.search(name, names[column])]
        return named if named or must_be_named else found

    def last(columns: list[int]) -> int | None:
        if columns:
            free.remove(columns[-1])
        return columns[-1] if columns else None

    flags = {}
    for kind, name in (("pair", "pair|can.?split|splittable"), ("soft", "soft|usable|ace")):
        flag = last(take(lambda text: plain(text) in _YES + _NO, name, must_be_named=True))
        if flag is not None:
            flags[kind] = flag
    cards = last(
        take(_is_count, r"^((n|num|number|no)(.?of)?.?)cards$|^cards$", must_be_named=True)
    )
    kind_column = last(take(_kind, "kind|type|category|table|class", must_be_named=True))
    plays = take(read_code, "action|play$|move|decision|code", must_be_named=False)
    if len(plays) > 1 and any(names):
        where = Cell("", sheet.name, entries[0].number, plays[1])
        raise where.refusal("this is a second column of plays; keep one, with codes such as Dh")
    play = last(plays)
    if kind_column is None:
        kind_column = last(take(_kind, "", must_be_named=False))
    upcard = last(take(read_upcard, "dealer|up", must_be_named=False))
    hand = take(_is_hand, "hand|total|player|sum|card", must_be_named=False)
    if play is None or upcard is None or not hand:
        raise BadChart(
            f"{sheet.name}, line {entries[0].number}: a chart with one play on each line needs"
            " columns for the hand, the upcard and the play, as in 'hard 16,T,Rh'"
        )
    return _Columns(len(names), hand, upcard, play, kind_column, cards, flags)


def _texts(line: Line, columns: _Columns) -> list[str]:
    """A text for each column. A hand such as A,7 may have spread over several cells."""
    texts, first = list(line.cells), columns.hand[0]
    if len(texts) == 1:  # A line such as "P,8,8" was kept whole, as it is also a label.
        texts = [text.strip() for text in re.split("[,; ]+", texts[0])]
    end = first + 1 + len(texts) - columns.width
    if end > first + 1 and _is_hand(hand := " ".join(texts[first:end])):
        texts[first:end] = [hand]
    return texts + [""] * (columns.width - len(texts))


def _kinds(texts: list[str], columns: _Columns) -> list[str]:
    """What a line's other columns say of its hand, with pair before soft."""
    kinds = [kind for kind, column in columns.flags.items() if plain(texts[column]) in _YES]
    named = None if columns.kind is None else _kind(texts[columns.kind])
    return [*kinds, named] if named else kinds


def _kind(text: str) -> str | None:
    if re.search(r"\d", text) or read_label(text, Section()):
        return None
    return _KIND_LETTERS.get(plain(text)) or kind_in_name(plain(text))


def _is_hand(text: str) -> bool:
    return bool(read_label(text, Section()) or read_label(text, Section("pair")))


def _is_count(text: str) -> bool:
    return bool(re.fullmatch("[2-9]?", plain(text)))
