"""A simulation's figures as rows of text, for the terminal and the page alike."""

import math
import shlex
from collections.abc import Sequence

from charlie.blackjack.analysis.best_ramp import Ramp, RampStep
from charlie.blackjack.analysis.figures import Prospects
from charlie.blackjack.analysis.result_types import (
    BetResult,
    CountingSystem,
    CountResult,
    LuckFreeResult,
    SeatResult,
    TableResult,
)
from charlie.core.money import CENTS, format_chips
from charlie.headless.moments import Z95

Rows = list[list[str]]

LUCK_FREE_ALIGN = "><>>>>>>>"
GAIN = "Gain is how many times more rounds the real chips would need for the same margin."
INTERRUPTED = "Interrupted: these are the rounds finished so far."
_RARE = 0.001


def shown(value: float | None, style: str) -> str:
    return "-" if value is None else format(value, style)


def margin(se: float | None, style: str) -> str:
    """Half the width of the 95% interval."""
    return "-" if se is None else f"±{Z95 * se:{style}}"


def risk(chance: float | None) -> str:
    return "<0.01%" if chance is not None and 0 < chance < 0.0001 else shown(chance, ".2%")


def risk_interval(way: SeatResult | Prospects) -> str:
    return _interval(risk(way.risk_of_ruin_low), risk(way.risk_of_ruin_high))


def n0_interval(way: SeatResult | Prospects) -> str:
    if way.n0_low is not None and way.n0_high is None:
        return f"{way.n0_low:,.0f} or more"
    return _interval(shown(way.n0_low, ",.0f"), shown(way.n0_high, ",.0f"))


def score_interval(way: SeatResult | Prospects | LuckFreeResult) -> str:
    return _interval(shown(way.score_low, ",.2f"), shown(way.score_high, ",.2f"))


def _interval(low: str, high: str) -> str:
    return low if low == high else f"{low} to {high}"


def rounds_in_words(simulation: TableResult) -> str:
    return "1 round" if simulation.rounds == 1 else f"{simulation.rounds:,} rounds"


def fact_rows(simulation: TableResult) -> Rows:
    played = f"{simulation.rounds:,} in {simulation.seconds:.1f} s"
    if simulation.void_rounds:
        played += f"; {simulation.void_rounds:,} void, for want of cards"
    reason = simulation.engine_reason
    companion = f"{simulation.companion}, unreported, because every seat may sit out"
    return [
        ["Rules", simulation.rules.describe()],
        ["Shoe", simulation.shoe],
        ["Seed", str(simulation.seed)],
        ["Rounds", played],
        ["Engine", f"{simulation.engine} ({reason})" if reason else simulation.engine],
        *([["Companion", companion]] if simulation.companion else []),
    ]


def seat_rows(simulation: TableResult) -> Rows:
    rows = [["Seat", "Bot", "EV", "95%", "SD", "Win/100", "Net", "Initial bets", "Rounds"]]
    for number, seat in enumerate(simulation.seats, start=1):
        rows.append([str(number), seat.bot, *_bet_cells(seat, seat.rounds_dealt)])
        if seat.side_bets:
            for name, part in [("main game", seat.main), *seat.side_bets.items()]:
                rows.append(["", f"  {name}", *_bet_cells(part, seat.rounds_dealt)])
    return rows


def luck_free_rows(simulation: TableResult) -> Rows:
    """A row for each seat that has luck-free figures, or no rows at all."""
    rows = [
        [
            *(str(number), seat.bot, f"{calm.ev:+.4%}", margin(calm.se, ".4%")),
            *(f"{calm.win_per_100:+,.2f}", margin(calm.win_per_100_se, ",.2f")),
            *(shown(calm.score, ",.2f"), score_interval(calm), shown(calm.gain, ",.0f")),
        ]
        for number, seat in enumerate(simulation.seats, start=1)
        if (calm := seat.luck_free)
    ]
    heading = ["Seat", "Bot", "Luck-free EV", "95%", "Win/100", "95%", "SCORE", "95%", "Gain"]
    return rows and [heading, *rows]


def system_rows(system: CountingSystem) -> Rows:
    """What a seat counts and plays by, as facts."""
    return [
        [
            "Tags",
            ", ".join(
                f"{card} {tag:+g}" if tag else f"{card} 0" for card, tag in system.tags.items()
            ),
        ],
        ["Count", system.count],
        ["Insurance", "never" if system.insure_at is None else f"from {_signed(system.insure_at)}"],
        ["Indices", "; ".join(system.indices) or "none"],
    ]


def shown_ramp(seat: SeatResult) -> tuple[Ramp | None, str | None]:
    """The best ramp, or else why there is none: from the luck-free edges, if there are any."""
    figures = seat.luck_free or seat
    return figures.best_ramp, figures.no_ramp_reason


def outcome_rows(seat: SeatResult) -> Rows:
    """The outcomes that happened, and their shares of the hands."""
    return [[name, f"{share:.2%}"] for name, share in seat.outcomes.items() if share]


def prospect_rows(seat: SeatResult) -> Rows:
    """The seat's own betting, beside the best ramp if there is one."""
    ramp, _ = shown_ramp(seat)
    ways: list[SeatResult | Ramp] = [seat, ramp] if ramp else [seat]
    bankroll = format_chips(seat.bankroll_cents)
    return [
        ["", "As played", "Best ramp, luck-free" if seat.luck_free else "Best ramp"][
            : 1 + len(ways)
        ],
        ["Win per 100 rounds", *(shown(way.win_per_100, "+,.2f") for way in ways)],
        ["  95% interval", *(margin(way.win_per_100_se, ",.2f") for way in ways)],
        ["SD per 100 rounds", *(shown(way.sd_per_100, ",.1f") for way in ways)],
        [f"Risk of ruin, {bankroll} chips", *(risk(way.risk_of_ruin) for way in ways)],
        ["  95% interval", *map(risk_interval, ways)],
        ["N0, in rounds", *(shown(way.n0, ",.0f") for way in ways)],
        ["  95% interval", *map(n0_interval, ways)],
        ["SCORE", *(shown(way.score, ",.2f") for way in ways)],
        ["  95% interval", *map(score_interval, ways)],
    ]


def ramp_title(seat: SeatResult) -> str:
    if seat._allowed_spread < seat.spread:
        return f"Best ramp for a spread of 1 to {seat._allowed_spread:.4g}, the table's widest"
    return f"Best ramp for a spread of 1 to {seat.spread}"


def ramp_rows(steps: Sequence[RampStep]) -> Rows:
    """A row for each bet, with the counts that it covers."""
    rows = [["Count", "Bet in chips"]]
    for index, step in enumerate(steps):
        counts = _signed(step.count)
        if index == len(steps) - 1:
            counts = f"{counts} or more" if index else "any"
        elif (top := steps[index + 1].count - 1) > step.count or not index:
            counts = f"{counts} to {_signed(top)}" if index else f"{_signed(top)} or less"
        rows.append([counts, f"{step.chips:,}" if step.chips else "sit out"])
    return rows


def ramp_to_paste(ramp: Ramp) -> tuple[str, str]:
    """What to do with the ramp, and the text to paste. A shell needs quotes around the braces."""
    if ramp.bot:
        return "To play this ramp at the same limits:", f"--bot {shlex.quote(ramp.bot)}"
    return "As a counting bot's option, at the same limits:", shlex.quote(ramp.option)


def common_counts(seat: SeatResult) -> Sequence[CountResult]:
    """The counts without the rare ones at either end."""
    common = [index for index, row in enumerate(seat.by_count) if row.frequency >= _RARE]
    return seat.by_count[common[0] : common[-1] + 1] if common else seat.by_count


def count_rows(seat: SeatResult) -> Rows:
    """A row for each common count, and one for each tail of rare ones."""
    rows = [["Count", "Frequency", "EV", "95%", "Mean bet", "Played"]]
    if not (common := common_counts(seat)):
        return rows
    low, high = common[0].count, common[-1].count
    groups = [
        (f"< {_signed(low)}", [row for row in seat.by_count if row.count < low]),
        *((_signed(row.count), [row]) for row in common),
        (f"> {_signed(high)}", [row for row in seat.by_count if row.count > high]),
    ]
    return rows + [[label, *_count_cells(group)] for label, group in groups if group]


def _signed(count: int) -> str:
    return f"{count:+}" if count else "0"


def _count_cells(group: Sequence[CountResult]) -> list[str]:
    frequency = f"{sum(row.frequency for row in group):.2%}"
    bets = sum(row.initial_bets_cents for row in group)
    if not bets:
        return [frequency, "-", "-", "sat out", "0"]
    rounds = sum(row.rounds_played for row in group)
    errors = [row.se * row.initial_bets_cents for row in group if row.se is not None]
    return [
        frequency,
        f"{sum(row.net_cents for row in group) / bets:+.2%}",
        margin(math.hypot(*errors) / bets if errors else None, ".2%"),
        f"{bets / rounds / CENTS:,.1f}",
        f"{rounds:,}",
    ]


def _bet_cells(result: BetResult, dealt: int) -> list[str]:
    return [
        shown(result.ev, "+.3%"),
        margin(result.se, ".3%"),
        shown(result.sd, ".3f"),
        shown(100 * result.net_cents / (CENTS * dealt) if dealt else None, "+,.2f"),
        format_chips(result.net_cents, signed=True),
        format_chips(result.initial_bets_cents),
        f"{result.rounds_played:,}",
    ]
