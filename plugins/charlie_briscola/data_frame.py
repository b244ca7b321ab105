"""Simulated games as a pandas DataFrame, with one row for each play."""

import operator
import secrets
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from charlie import CharlieError, games
from charlie_briscola.cards import Card
from charlie_briscola.turn import turn_from

if TYPE_CHECKING:
    from pandas import DataFrame


def simulate(
    bots: object = ("greedy", "random"), rounds: int = 1000, *, seed: int | None = None
) -> "DataFrame":
    """Play `rounds` games between two bots, each a spec, a class or an instance.

    The first lead alternates. `docs/briscola-bots.md` lists the columns, and `attrs` has the seed.
    """
    from pandas import DataFrame

    if not hasattr(rounds, "__index__") or operator.index(rounds) < 1:
        raise CharlieError(f"rounds must be a whole number from 1, not {rounds!r}")
    seed = secrets.randbits(32) if seed is None else seed
    table = games.Table("briscola", bots, seed=seed)  # type: ignore[arg-type]
    rows: list[dict[str, Any]] = []
    for game in range(1, rounds + 1):
        if table.deal():
            raise CharlieError("both seats need a bot, and None is not one")
        rows += _rows_of(game, table)
    frame = DataFrame(rows)
    frame.attrs["seed"] = seed
    return frame


def _rows_of(game: int, table: games.Table) -> Iterator[dict[str, Any]]:
    """The forty plays of the game that has just ended."""
    ends = [turn_from(table.seen_from(seat)) for seat in (0, 1)]
    for seen, move in table.moves:
        turn, end, card = turn_from(seen), ends[seen.seat], Card.parse(move.action)
        trick, (final, others) = len(turn.won), end.points
        yield {
            "game": game,
            "trick": trick + 1,
            "seat": seen.seat + 1,
            "bot": table.names[seen.seat],
            "hand": " ".join(map(str, turn.hand)),
            "card": str(card),
            "led": turn.led and str(turn.led),
            "trump": str(turn.trump),
            "is_trump": card.suit == turn.trump.suit,
            "cards_left": turn.cards_left,
            "points": turn.points[0],
            "other_points": turn.points[1],
            "trick_points": sum(each.points for each in end.played[2 * trick : 2 * trick + 2]),
            "won_trick": end.won[trick],
            "final_points": final,
            "outcome": "win" if final > others else "draw" if final == others else "loss",
        }
