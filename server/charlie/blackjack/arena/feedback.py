"""A page for each student, which shows nothing of anybody else's work."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from charlie.blackjack.analysis.reports import page
from charlie.blackjack.analysis.reports.page import Html
from charlie.blackjack.arena.results import FaultReport
from charlie.blackjack.arena.students import Entry, by_student, place_among
from charlie.blackjack.arena.tables import distinct_faults, place_of
from charlie.files.atomic import CannotWrite, check_writable, write_atomically
from charlie.headless.submissions.files import Skipped

_LONGEST_NAME = 50
_MOST_FILES = 30
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)
_VERDICTS = {
    "never bet": "Your bot sat out every round, so it could not be ranked.",
    "unseated": "Your bot loaded, but it was unseated at its third fault, so it was not ranked.",
    "broken": "Your work could not be loaded, so it did not play.",
}


def check_feedback_folder(folder: Path) -> None:
    """Refuse, before the bots play, a folder that could be neither used nor made."""
    if folder.exists() and not folder.is_dir():
        raise CannotWrite(f"cannot write pages in {folder}: it is a file, not a folder")
    check_writable(folder / "student.html" if folder.is_dir() else folder)


def write_feedback(
    folder: Path,
    entries: Sequence[Entry],
    skipped: Sequence[Skipped],
    facts: Sequence[Sequence[str]],
) -> None:
    check_feedback_folder(folder)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise CannotWrite(f"cannot write pages in {folder}: {error.strerror}") from None
    students = by_student(entries)
    ranked = sum(entry.standing["status"] == "ranked" for entry in entries)
    for (student, own), name in zip(students.items(), file_names(students), strict=True):
        parts = [_entry(entry, place_among(entries, entry), ranked) for entry in own]
        unused = [each for each in skipped if each.student == student and not each.litter]
        if unused:
            lines = [f"{Path(each.path).name}: {each.reason}" for each in unused]
            parts.append(page.section("Files that were not used", _list(lines)))
        parts.append(page.section("The game", page.facts(facts)))
        text = page.page(student, "How your work did in the arena", *parts)
        write_atomically(folder / name, text.encode(errors="backslashreplace"))


def file_names(students: Iterable[str]) -> list[str]:
    """A name for each page that any system accepts, and that differs from the others in any case.

    >>> file_names(["Zoë O'Neil", "zoë o neil", "../..", "CON"])
    ['Zoë-O-Neil.html', 'zoë-o-neil-2.html', 'student.html', 'CON-2.html']
    """
    names: dict[str, str] = {}
    for student in students:
        stem = name = "-".join(re.findall(r"\w+", student))[:_LONGEST_NAME] or "student"
        number = 1
        while name.casefold() in names or _WINDOWS_DEVICE.fullmatch(name):
            number += 1
            name = f"{stem}-{number}"
        names[name.casefold()] = f"{name}.html"
    return list(names.values())


def _entry(entry: Entry, place: int | None, ranked: int) -> Html:
    standing = entry.standing
    if place:
        parts = [page.tiles([("Place", str(place), f"of {ranked} ranked"), *entry.tiles])]
    else:
        parts = [page.warning(_VERDICTS[standing["status"]])]
    if standing["note"]:
        parts.append(page.warning(f"Note: {standing['note']}."))
    if entry.habits:
        lines = [
            f"It {what}: seen {n}, each costing {cost} of the bet."
            for what, n, cost in entry.habits
        ]
        sample = page.note(
            "These are from a sample of its decisions, and allow for the cards seen."
        )
        parts.append(page.block("What to mend first", _list(lines), sample))
    for fault in distinct_faults(entry.faults):
        told = fault_parts(fault, "To see it again, run this in your folder:", fault.own_replay)
        parts.append(page.block("A fault" if fault.round else "The reason", *told))
    if entry.output.strip():
        parts.append(page.block("What it printed", _listing(entry.output)))
    if standing["files"]:
        parts.append(page.block("Its files", _list([Path(f).name for f in standing["files"]])))
    return page.section(standing["bot"].removeprefix(f"{standing['student']}/"), *parts)


def fault_parts(fault: FaultReport, how: str, command: str | None) -> list[Html]:
    """A fault as any page shows it. `how` leads up to the command that replays it."""
    parts = [page.warning(fault.reason)]
    if place := place_of(fault):
        parts.append(Html(f"<p>{escape(place)}</p>"))
    if fault.traceback:
        parts.append(_listing(fault.traceback))
    return parts + ([page.note(how), page.code(command)] if command else [])


def _listing(text: str) -> Html:
    return Html(f'<pre class="wide">{escape(text)}</pre>')


def _list(lines: Sequence[str]) -> Html:
    more = [f"and {len(lines) - _MOST_FILES:,} more"] * (len(lines) > _MOST_FILES)
    items = "".join(f"<li>{escape(line)}</li>" for line in (*lines[:_MOST_FILES], *more))
    return Html(f"<ul>{items}</ul>")
