"""The round record of a round that was played."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

from charlie.blackjack.game.round import Round
from charlie.blackjack.game.rules import Rules
from charlie.core.replay import RECORD_VERSION

_changes = lru_cache(maxsize=64)(Rules.changes)


def result_of(round_: Round) -> dict[str, Any]:
    """A settled round's result, as `charlie replay` prints it."""
    return {
        "net_cents": [stake.net_cents for stake in round_.stakes],
        "outcomes": [[str(hand.outcome) for hand in stake.hands] for stake in round_.stakes],
        "cards_used": len(round_.cards),
    }


def record_of(round_: Round, *, with_side_bets: bool = False) -> dict[str, Any]:
    """A record that replays to the settled round's result, which it holds under `expect`.

    `with_side_bets` adds their results, so that the record outlives their plugins.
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
    if any(stake.shares_with for stake in stakes):
        record["owners"] = [stakes.index((stake.shares_with or [stake])[0]) for stake in stakes]
    if any(stake.side_bets for stake in stakes):
        record["side_bets"] = [dict(stake.side_bets) for stake in stakes]
    record["expect"] = result_of(round_)
    if with_side_bets and "side_bets" in record:
        record["expect"]["side_bets"] = [
            {name: asdict(result) for name, result in stake.side_results.items()}
            for stake in stakes
        ]
    return record
