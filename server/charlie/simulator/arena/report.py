"""An arena as a file: a page, a spreadsheet or JSON."""

import json
import os
from dataclasses import asdict
from pathlib import Path

from charlie.simulator.arena.results import Arena
from charlie.simulator.report import CannotWriteReport, check_report_path
from charlie.strategy.atomic import write_atomically
from charlie.strategy.safe_csv import csv_text

_SUFFIXES = (".html", ".htm", ".csv", ".json")
_FIGURES = (
    *("rank", "bot", "status", "ev", "se", "faults", "rounds", "sat_out", "net_cents"),
    *("initial_bets_cents", "cost", "cost_se", "decisions_sampled"),
)
_LEAD = ("difference", "se", "low", "high", "told_apart")


def check_arena_report(path: Path) -> None:
    """Refuse a path that could not be written, before a long run is spent on it."""
    if path.suffix.lower() not in _SUFFIXES:
        raise CannotWriteReport(f"cannot write {path}: end its name in .html, .csv or .json")
    if path.suffix.lower() != ".json":
        check_report_path(path)
    elif path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise CannotWriteReport(f"cannot write {path}: it is a folder, read-only or in no folder")


def write_arena_report(arena: Arena, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix == ".json":
        text = json.dumps(arena.to_dict(), allow_nan=False, indent=2) + "\n"
    elif suffix == ".csv":
        text = _spreadsheet(arena)
    else:
        from charlie.simulator.arena.web_page import arena_page

        text = arena_page(arena)
    try:
        write_atomically(path, text.encode(errors="backslashreplace"))
    except OSError as error:
        raise CannotWriteReport(f"cannot write {path}: {error.strerror}") from None


def _spreadsheet(arena: Arena) -> str:
    leads, habits = [f"lead_{key}" for key in _LEAD], ["habit_1", "habit_2", "habit_3"]
    rows: list[list[object]] = [[*_FIGURES, *leads, *habits, "fault_reasons", "rules", "seed"]]
    for standing in arena.standings:
        lead = asdict(standing.lead) if standing.lead else {}
        words = [habit.habit for habit in standing.habits]
        rows.append(
            [
                *(getattr(standing, key) for key in _FIGURES),
                *map(lead.get, _LEAD),
                *words,
                *[None] * (len(habits) - len(words)),
                "; ".join(fault.reason for fault in standing.fault_reports),
                arena.rules.describe(),
                arena.seed,
            ]
        )
    return csv_text(rows)
