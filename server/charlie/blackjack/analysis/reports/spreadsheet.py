"""A simulation as one CSV table, whose first column says what each row is."""

from collections.abc import Iterator
from typing import Any

from charlie.blackjack.analysis.result_types import TableResult
from charlie.blackjack.game.actions import Outcome
from charlie.files.safe_csv import csv_text

_COLUMNS = [
    *("row", "seat", "bot", "side_bet", "count", "frequency", "rounds_dealt", "rounds_played"),
    *("ev", "se", "ev_low", "ev_high", "sd", "net_cents", "initial_bets_cents"),
    *("win_per_100", "win_per_100_se", "sd_per_100", "bankroll_cents", "risk_of_ruin"),
    *("n0", "score", "spread", "chips", "hands", *(outcome.value for outcome in Outcome)),
    *("rules", "shoe", "seed", "engine", "interrupted"),
    *("score_low", "score_high", "risk_of_ruin_low", "risk_of_ruin_high", "n0_low", "n0_high"),
    *("option", "no_ramp_reason", "ramp_rounds_needed", "companion", "notes"),
    *("boxes", "luck_cents", "shoes", "gain", "tags", "indices", "command"),
]


def report_csv(simulation: TableResult) -> bytes:
    rows = ([row.get(column) for column in _COLUMNS] for row in _rows(simulation))
    return csv_text([_COLUMNS, *rows]).encode(errors="backslashreplace")


def _rows(simulation: TableResult) -> Iterator[dict[str, Any]]:
    texts = {"rules": simulation.rules.describe(), "notes": " ".join(simulation.notes)}
    run: dict[str, Any] = simulation.to_dict() | texts
    for number, seat in enumerate(run["seats"], start=1):
        who = {"seat": number, "bot": seat["bot"]}
        yield {"row": "seat", **who, **run, **seat, **seat["outcomes"], **_system(seat)}
        if luck_free := seat["luck_free"]:
            yield {"row": "luck_free", **who, **luck_free}
        for name, figures in seat["side_bets"].items():
            yield {"row": "side_bet", **who, "side_bet": name, **figures}
        for figures in seat["by_count"]:
            yield {"row": "count", **who, **figures}
        if ramp := seat["best_ramp"]:
            given = {key: seat[key] for key in ("bankroll_cents", "spread")}
            yield {"row": "best_ramp", **given, **ramp, **who}
            for step in ramp["steps"]:
                yield {"row": "ramp_step", **who, **step}


def _system(seat: dict[str, Any]) -> dict[str, str]:
    if not (system := seat["system"]):
        return {}
    tags = " ".join(f"{card}={tag:g}" for card, tag in system["tags"].items())
    return {"tags": tags, "indices": "; ".join(system["indices"])}
