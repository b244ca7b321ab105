"""A hand from a table as PHH, with no more in it than the events that it is given."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

import tomli_w

from charlie.games import CENTS, CardsHeld, Event, MatchStarted, Moved, SeatSettled, SeenRound
from charlie_holdem.betting import BOARD_SIZES, FOLD
from charlie_holdem.cards import UNKNOWN
from charlie_holdem.events import Mucked
from charlie_holdem.settings import Settings


def phh_table(seen: SeenRound, settings: Settings) -> str:
    """The hand as one table of a `.phhs` file, with its amounts in chips."""
    start = next(event for event in seen.events if isinstance(event, MatchStarted))
    nets = {each.seat: each.net_cents for each in seen.events if isinstance(each, SeatSettled)}
    stacks, count = list(zip(start.seats, start.stacks_cents, strict=True)), len(start.seats)
    fields: dict[str, Any] = {
        "variant": "NT",
        "ante_trimming_status": True,
        "antes": [settings.ante] * count,
        "blinds_or_straddles": [settings.small_blind, settings.big_blind] + [0] * (count - 2),
        "min_bet": settings.big_blind,
        # Floats tell a reader that pots are split in fractions of a chip.
        "starting_stacks": [cents / CENTS for _, cents in stacks],
        "actions": list(_actions(seen.events, start.seats)),
        "hand": seen.id,
        "table": seen.table,
        "seats": [seat + 1 for seat in start.seats],
        "players": [seen.names[seat] for seat in start.seats],
        "finishing_stacks": [(cents + nets[seat]) / CENTS for seat, cents in stacks],
    }
    if seen.played_at is not None:
        when = datetime.fromtimestamp(seen.played_at // 1000, UTC)
        fields |= {"year": when.year, "month": when.month, "day": when.day}
        fields |= {"time": when.time(), "time_zone": "UTC"}
    return tomli_w.dumps({str(seen.id): fields}) + "\n"


def _actions(events: Sequence[Event], seats: Sequence[int]) -> Iterator[str]:
    players = {seat: f"p{place}" for place, seat in enumerate(seats, 1)}
    dealt: set[int] = set()
    for event in events:
        match event:
            case CardsHeld():
                cards = [card or UNKNOWN for card in event.cards]
                if event.seat is None:
                    earlier = BOARD_SIZES[BOARD_SIZES.index(len(cards)) - 1]
                    yield f"d db {''.join(cards[earlier:])}"
                elif event.seat in dealt:
                    yield f"{players[event.seat]} sm {''.join(cards)}"
                else:
                    dealt.add(event.seat)
                    yield f"d dh {players[event.seat]} {''.join(cards)}"
            case Moved() if event.cents is not None:
                chips, odd = divmod(event.cents, CENTS)
                yield f"{players[event.seat]} cbr {chips}" + (f".{odd:02}" if odd else "")
            case Moved():
                yield f"{players[event.seat]} {'f' if event.action == FOLD else 'cc'}"
            case Mucked():
                yield f"{players[event.seat]} sm"
