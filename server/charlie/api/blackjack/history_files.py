"""Past rounds as round records and as CSV."""

import json
from collections.abc import Iterable
from typing import Any

from charlie.api.stored_rounds import as_chips, csv_header, timestamp
from charlie.blackjack.protocol.history import PastRound
from charlie.files.safe_csv import csv_text
from charlie.store.history import StoredRound

_COLUMNS = (
    *("round", "played_at", "table", "bet", "hands", "dealer", "plays", "outcomes"),
    *("net", "side_bets_net", "decisions", "mistakes", "mistakes_cost"),
    *("side_bets", "insurance_net", "count_plays", "boxes"),
)
CSV_HEADER = csv_header(_COLUMNS)


def note_of(row: StoredRound) -> dict[str, Any]:
    """What the dealer noted of the shoe. Rounds stored by the first release have no note."""
    note: dict[str, Any] = json.loads(row.record).get("note", {})
    return note


def record_line(row: StoredRound, table: str) -> str:
    note: dict[str, Any] = {
        "table": table,
        "played_at": timestamp(row.played_at),
        "seat": row.positions[0],
    }
    if len(row.positions) > 1:
        note["seats"] = row.positions
    note |= note_of(row)
    return json.dumps(json.loads(row.record) | {"name": f"round {row.id}", "note": note}) + "\n"


def csv_rows(rounds: Iterable[PastRound]) -> str:
    return csv_text(
        (
            past.id,
            timestamp(past.played_at),
            past.table,
            past.bet,
            " | ".join(" ".join(hand) for hand in past.hands),
            " ".join(past.dealer),
            " ".join(verdict.played for verdict in past.verdicts),
            " | ".join(past.outcomes),
            as_chips(past.net_cents),
            as_chips(past.side_bets_cents),
            len(past.verdicts),
            sum(not verdict.right for verdict in past.verdicts),
            as_chips(sum(verdict.cost_cents for verdict in past.verdicts)),
            " | ".join(f"{side_bet.name} {side_bet.chips}" for side_bet in past.side_bets),
            as_chips(past.insurance_net_cents),
            sum(verdict.count_play is not None for verdict in past.verdicts),
            " | ".join(str(box.bet) for box in past.boxes),
        )
        for past in rounds
    )
