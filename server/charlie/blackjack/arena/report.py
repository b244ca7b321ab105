"""An arena as a file: a page, a spreadsheet or JSON."""

import json
from dataclasses import asdict
from pathlib import Path

from charlie.blackjack.arena.results import Standings
from charlie.files.atomic import check_writable, write_atomically
from charlie.files.safe_csv import csv_text

_FIGURES = (
    *("rank", "bot", "status", "ev", "se", "faults", "rounds", "sat_out", "net_cents"),
    *("initial_bets_cents", "cost", "cost_se", "decisions_sampled"),
)
_LUCK_FREE = ("ev", "se", "win_per_100", "score")
_LEAD = ("difference", "se", "low", "high", "told_apart")


def check_arena_report(path: Path) -> None:
    check_writable(path, (".html", ".htm", ".csv", ".json"))


def write_arena_report(arena: Standings, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix == ".json":
        text = json.dumps(arena.to_dict(), allow_nan=False, indent=2) + "\n"
    elif suffix == ".csv":
        text = _spreadsheet(arena)
    else:
        from charlie.blackjack.arena.web_page import arena_page

        text = arena_page(arena)
    write_atomically(path, text.encode(errors="backslashreplace"))


def _spreadsheet(arena: Standings) -> str:
    leads, habits = [f"lead_{key}" for key in _LEAD], ["habit_1", "habit_2", "habit_3"]
    rows: list[list[object]] = [[*_FIGURES, *leads, *habits, "fault_reasons", "rules", "seed"]]
    rows[0] += [f"luck_free_{key}" for key in _LUCK_FREE] + ["student"]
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
                *(getattr(standing.luck_free, key, None) for key in _LUCK_FREE),
                standing.student,
            ]
        )
    return csv_text(rows)
