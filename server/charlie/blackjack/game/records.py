"""The round record of a round that was played."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from charlie.blackjack.game.round import Round
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.side_bets import SideBetResult

RECORD_VERSION = 1

_changes = lru_cache(maxsize=64)(Rules.changes)


def result_of(round_: Round) -> dict[str, Any]:
    """A settled round's result, as `charlie replay` prints it."""
    return {
        "net_cents": [stake.net_cents for stake in round_.stakes],
        "outcomes": [[str(hand.outcome) for hand in stake.hands] for stake in round_.stakes],
        "cards_used": len(round_.cards),
    }


def record_of(
    round_: Round, side_results: Mapping[tuple[int, str], SideBetResult] | None = None
) -> dict[str, Any]:
    """A record that replays to the settled round's result, which it holds under `expect`.

    With `side_results` it holds those too, so that it outlives the side bets' plugins.
    """
    stakes = round_.stakes
    record: dict[str, Any] = {
        "version": RECORD_VERSION,
        "rules": dict(_changes(round_.rules)),
        "bets": [stake.chips for stake in stakes],
        "cards": " ".join(round_.cards),
        "plays": " ".join(round_.plays),
    }
    if any(stake.bankroll_cents is not None for stake in stakes):
        record["bankrolls_cents"] = [stake.bankroll_cents for stake in stakes]
    if any(stake.side_bets for stake in stakes):
        record["side_bets"] = [dict(stake.side_bets) for stake in stakes]
    record["expect"] = result_of(round_)
    if side_results:
        record["expect"]["side_bets"] = [
            {name: asdict(side_results[stake.seat, name]) for name in stake.side_bets}
            for stake in stakes
        ]
    return record
