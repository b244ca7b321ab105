"""A tournament's standings as a spreadsheet."""

from decimal import Decimal

from charlie.core.money import CENTS
from charlie.files.safe_csv import csv_text
from charlie.protocol.tournaments import TournamentStatus

_HEADINGS = ("rank", "name", "kind", "status", "rounds", "chips", "net", "edge", "skill", "luck")


def results_csv(status: TournamentStatus) -> bytes:
    """Amounts are in chips. The byte order mark tells Excel that names are in UTF-8."""
    rows: list[tuple[object, ...]] = [_HEADINGS]
    for each in status.standings:
        net = each.chips_cents - status.chips * CENTS
        amounts = (each.chips_cents, net, each.edge_cents, each.skill_cents, each.luck_cents)
        chips = (None if cents is None else Decimal(cents) / CENTS for cents in amounts)
        kind = "bot" if each.bot else "person"
        rows.append((each.rank, each.name, kind, each.status, each.rounds, *chips))
    return csv_text(rows).encode("utf-8-sig")
