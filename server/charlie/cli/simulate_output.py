"""What `charlie simulate` prints."""

import sys

from charlie.blackjack.analysis.reports import tables
from charlie.blackjack.analysis.results import SeatResult, Simulation
from charlie.cli.output import print_table, printable


def print_warning(note: str) -> None:
    print(f"Warning: {printable(note)}", file=sys.stderr)


def print_simulation(simulation: Simulation) -> None:
    """Short for flat bettors. A seat that varies its bets also gets a counter's figures."""
    if simulation.interrupted:
        print(tables.INTERRUPTED, end="\n\n")
    print_table(tables.fact_rows(simulation), "<<")
    print()
    print_table(tables.seat_rows(simulation), "><>>>>>>>")
    print("\nEV is net chips over initial bets, positive for the player. SD is per round, in bets.")
    print("95% is the margin of error of the EV. Win/100 is in chips, per 100 rounds dealt.\n")
    if luck_free := tables.luck_free_rows(simulation):
        print_table(luck_free, tables.LUCK_FREE_ALIGN)
        print(f"\n{tables.GAIN}\n")
    for number, seat in enumerate(simulation.seats, start=1):
        if outcomes := tables.outcome_rows(seat):
            print(f"Seat {number} hands: {', '.join(map(' '.join, outcomes))}")
    for number, seat in enumerate(simulation.seats, start=1):
        if seat._as_counter:
            _print_counter(number, seat)


def _print_counter(number: int, seat: SeatResult) -> None:
    heading, *rows = tables.prospect_rows(seat)
    print(f"\nSeat {number}: {printable(seat.bot)}\n")
    print_table([heading, *rows], "<>>"[: len(heading)])
    ramp, no_ramp_reason = tables.shown_ramp(seat)
    if ramp:
        print(f"\n{tables.ramp_title(seat)}:")
        print_table(tables.ramp_rows(ramp.steps), "<>")
        use, text = tables.ramp_to_paste(ramp)
        print(f"\n{use}\n{printable(text)}")
    else:
        print(f"\n{no_ramp_reason}")
    if seat.by_count:
        print()
        print_table(tables.count_rows(seat), ">>>>>>")
