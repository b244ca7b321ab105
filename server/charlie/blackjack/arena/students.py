"""An arena's results by student, in the same form for every game."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from charlie.blackjack.arena.results import FaultReport
from charlie.files.safe_csv import csv_text


@dataclass(frozen=True, slots=True)
class Entry:
    """One bot of a student's. `standing` is as in the JSON, and `figures` are its numbers.

    Bots are ranked by the first of those. `tiles` are its headline figures in words, and
    `habits` are the rows of a table.
    """

    standing: Mapping[str, Any]
    figures: Mapping[str, float | None]
    tiles: Sequence[Sequence[str]]
    faults: Sequence[FaultReport]
    habits: Sequence[Sequence[str]] = field(default_factory=list)
    output: str = ""


def by_student(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Each student's entries, best first, in order of name. A bot named by a spec is nobody's."""
    students = defaultdict(list)
    for entry in entries:
        if (student := entry.standing["student"]) is not None:
            students[student].append(entry)
    return {name: students[name] for name in sorted(students, key=str.casefold)}


def place_among(entries: Iterable[Entry], entry: Entry) -> int | None:
    """Equal results share a place, and a bot that is out has none."""
    if entry.standing["status"] != "ranked":
        return None
    result = next(iter(entry.figures.values()))
    equals = (each for each in entries if next(iter(each.figures.values())) == result)
    return int(min(each.standing["rank"] for each in equals))


def grade_sheet(entries: Sequence[Entry], identical: Sequence[Sequence[str]]) -> bytes:
    """A CSV with a row for each student's best entry. Its byte order mark is for Excel."""
    keys = ("student", "student_id", "late", "bot", "status", "rank")
    rows: list[list[object]] = [
        [*keys, *entries[0].figures, "faults", "first_fault", "entries", "identical_to", "note"]
    ]
    alike = {label: group for group in identical for label in group}
    for best, *others in by_student(entries).values():
        standing = {**best.standing, "rank": place_among(entries, best)}
        own = {each.standing["bot"] for each in (best, *others)}
        rows.append(
            [
                *(standing[key] for key in keys),
                *best.figures.values(),
                standing["faults"],
                best.faults[0].reason if best.faults else None,
                len(own),
                "; ".join(label for label in alike.get(standing["bot"], ()) if label not in own),
                standing["note"],
            ]
        )
    return csv_text(rows).encode("utf-8-sig", errors="backslashreplace")
