"""What only the whole file can tell of a row: whether it is one, its hand, and what S means."""

from dataclasses import replace

from charlie.blackjack.strategy.reading.codes import plain
from charlie.blackjack.strategy.reading.labels import UNDECIDED, Label
from charlie.blackjack.strategy.reading.rows import FoundRow, Play
from charlie.core.errors import brief


def with_s_rows_decided(rows: list[FoundRow], notes: list[str]) -> list[FoundRow]:
    """No soft total is under 12 and no card is over 11, so the numbers tell what "s8" is."""
    undecided = [row for row in rows if row.label.kind == UNDECIDED and not row.fault]
    pair = next((row for row in undecided if min(row.label.values) <= 11), None)
    soft = next((row for row in undecided if max(row.label.values) >= 12), None)
    # Where the pairs have rows of their own, s1 to s11 are filler.
    if pair and soft and not any(row.label.kind == "pair" for row in rows):
        raise soft.cell.refusal(
            f"'s' means soft here but a pair at {pair.cell}; write 'soft 18' and 'pair 8'"
        )
    if pair and not soft:
        notes.append("rows such as s8 are read as pairs, and s11 as aces")

    def decided(label: Label) -> Label:
        if label.kind != UNDECIDED:
            return label
        if pair and not soft:
            values = tuple(1 if value == 11 else value for value in label.values if value <= 11)
            return replace(label, kind="pair", values=values)
        return replace(label, kind="soft", values=tuple(n for n in label.values if n >= 12))

    return [replace(row, label=decided(row.label)) for row in rows]


def without_notes(rows: list[FoundRow]) -> list[FoundRow]:
    """Drop the notes and the tables of numbers. A faulty row that the chart needs is refused."""
    sound = [row for row in rows if not row.fault]
    known = {hand for row in sound for hand in row.hands}
    for row in rows:
        has_codes = sum(bool(play.code) for play in row.plays) > 2
        if row.fault and (not sound or (row.in_table and (has_codes or row.hands - known))):
            raise row.fault
    return sound


def with_doubtful_pairs_decided(rows: list[FoundRow], notes: list[str]) -> list[FoundRow]:
    """A row such as "22" or "20 (T,T)" is a total if it never splits and the pair has a row."""

    def is_doubtful(row: FoundRow) -> bool:
        return row.label.otherwise is not None and not row.has_pair_codes

    certain = {hand for row in rows if not is_doubtful(row) for hand in row.hands}
    decided = []
    for row in rows:
        if row.label.otherwise and is_doubtful(row) and row.hands <= certain:
            row = replace(row, label=row.label.otherwise)
            notes.append(f"{brief(row.cell.text)} on line {row.cell.line} is read as a total")
        decided.append(row)
    return decided


def with_s_code_decided(rows: list[FoundRow], notes: list[str]) -> list[FoundRow]:
    """S is a split where stand has another spelling, and S is only in the rows of pairs."""
    totals = [play for row in rows if row.label.kind != "pair" for play in row.plays]
    pairs = [play for row in rows if row.label.kind == "pair" for play in row.plays]
    spelled_out = next((play for play in totals if _is_spelled_stand(play)), None)
    if spelled_out is None:
        return rows
    stand = brief(spelled_out.cell.text)
    first_s = next(filter(_is_s, totals + pairs), None)
    if first_s is None:
        return rows
    splits = any(play.code == "P" for play in pairs)
    if any(map(_is_s, totals)) or (splits and not any(map(_is_spelled_stand, pairs))):
        notes.append(f"both {stand} and 'S' (line {first_s.cell.line}) are read as stand")
        return rows
    if splits:
        raise first_s.cell.refusal(
            f"S is unclear, as stand and split have other spellings here; write {stand}, P or R"
        )
    for play in pairs:
        if play.code == "Rs" and not plain(play.cell.text).endswith(plain(spelled_out.cell.text)):
            raise play.cell.refusal(
                f"{brief(play.cell.text)} is unclear where S is a split; write Rp or R/Stand"
            )
    notes.append(f"S is read as split, as only pairs have it and stand is written {stand}")
    return [
        replace(row, plays=[replace(p, code="P") if _is_s(p) else p for p in row.plays])
        for row in rows
    ]


def _is_s(play: Play) -> bool:
    return play.code == "S" and plain(play.cell.text) == "s"


def _is_spelled_stand(play: Play) -> bool:
    return play.code == "S" and not _is_s(play)
