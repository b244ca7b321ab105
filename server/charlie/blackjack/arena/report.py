"""The files that an arena's report may be, and its standings as a spreadsheet."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from charlie.blackjack.arena.results import Standings
from charlie.core.measures import Measure
from charlie.files.atomic import check_writable
from charlie.files.safe_csv import csv_text

_FIGURES = (
    *("rank", "bot", "status", "ev", "se", "faults", "rounds", "sat_out", "net_cents"),
    *("initial_bets_cents", "cost", "cost_se", "decisions_sampled"),
)
_LUCK_FREE = ("ev", "se", "win_per_100", "score")
_LEAD = ("difference", "se", "low", "high", "told_apart")


def check_arena_report(path: Path) -> None:
    check_writable(path, (".html", ".htm", ".csv", ".json"))


def game_spreadsheet(figures: Mapping[str, Any], measures: Sequence[Measure]) -> str:
    """A guest game's standings, with each measure and its standard error."""
    keys, names = ("rank", "bot", "status", "faults", "student"), [each.name for each in measures]
    rows: list[list[object]] = [[*keys, *names, *(f"{name}_se" for name in names), "seed"]]
    for each in figures["standings"]:
        errors = [each["intervals"][name]["se"] for name in names]
        rows.append([*(each[key] for key in (*keys, *names)), *errors, figures["seed"]])
    return csv_text(rows)


def spreadsheet(arena: Standings) -> str:
    """Blackjack's standings."""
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
