"""A simulation as one page."""

from collections.abc import Callable

from matplotlib.figure import FigureBase

from charlie.blackjack.analysis.reports import page, tables
from charlie.blackjack.analysis.reports.page import Html
from charlie.blackjack.analysis.reports.plot_style import inline_svg, label
from charlie.blackjack.analysis.reports.plots import PLOT_INCHES, draw_counts, draw_paths
from charlie.blackjack.analysis.reports.tables import margin, risk, shown
from charlie.blackjack.analysis.result_types import SeatResult, TableResult
from charlie.core.money import format_chips

_GLOSSARY = (
    ("EV", "Net chips over initial bets, positive for the player. ± marks a 95% interval."),
    ("SD", "The standard deviation of a round, in average initial bets."),
    ("Win/100", "Chips won per 100 rounds dealt, those sat out included."),
    ("Risk of ruin", "The chance of ever losing the bankroll, with bets that are never resized."),
    ("N0", "The rounds after which the expected win equals one standard deviation."),
    ("SCORE", "The win per 100 rounds with a bankroll of 10,000 and bets scaled to full Kelly."),
    ("95%", "An interval that holds the true figure in 19 runs of 20. More rounds narrow it."),
    ("Count", "The bot's own count before the bet, or else the Hi-Lo true count."),
)


def simulation_page(simulation: TableResult) -> str:
    limits = ["Limits", f"{simulation.min_bet:,} to {simulation.max_bet:,} chips"]
    bots = ", ".join(dict.fromkeys(seat.bot for seat in simulation.seats))
    command = [page.code(simulation.command)] if simulation.command else []
    return page.page(
        f"Simulation of {label(bots)}",
        f"{tables.rounds_in_words(simulation)} of blackjack",
        *([page.warning(tables.INTERRUPTED)] if simulation.interrupted else []),
        *map(page.warning, simulation.notes),
        page.section("The game", page.facts([*tables.fact_rows(simulation), limits]), *command),
        page.section("Results", page.table(tables.seat_rows(simulation), "><>>>>>>>")),
        *_luck_free(simulation),
        *(_seat(number, seat) for number, seat in enumerate(simulation.seats, start=1)),
        page.section("Reading the figures", page.facts(_GLOSSARY)),
    )


def _luck_free(simulation: TableResult) -> list[Html]:
    rows = tables.luck_free_rows(simulation)
    if not rows:
        return []
    table = page.table(rows, tables.LUCK_FREE_ALIGN)
    return [page.section("Without luck", table, page.note(tables.GAIN))]


def _seat(number: int, seat: SeatResult) -> Html:
    def plot(title: str, name: str, draw: Callable[[FigureBase, SeatResult], object]) -> Html:
        svg = inline_svg(lambda figure: draw(figure, seat), PLOT_INCHES, f"{name}{number}", title)
        return page.block(title, svg)

    prospects = tables.prospect_rows(seat)
    betting = page.block("Betting", page.table(prospects, "<>>"[: len(prospects[0])]))
    outcomes = page.block(
        "Outcomes", page.table([["Outcome", "Share of hands"], *tables.outcome_rows(seat)], "<>")
    )
    return page.section(
        f"Seat {number}: {seat.bot}",
        _headlines(seat),
        *([page.facts(tables.system_rows(seat.system))] if seat.system else []),
        page.columns(
            plot("Bankroll paths", "paths", draw_paths),
            plot("EV by count, with 95% intervals", "counts", draw_counts),
        ),
        page.columns(
            Html(f"<div>{betting}{_ramp(seat)}{outcomes}</div>"),
            page.block("By count", page.table(tables.count_rows(seat), ">>>>>>")),
        ),
    )


def _ramp(seat: SeatResult) -> Html:
    title = tables.ramp_title(seat)
    ramp, no_ramp_reason = tables.shown_ramp(seat)
    if not ramp:
        return page.block(title, page.note(no_ramp_reason or ""))
    use, text = tables.ramp_to_paste(ramp)
    steps = page.table(tables.ramp_rows(ramp.steps), "<>")
    return page.block(title, steps, page.note(use), page.code(text))


def _headlines(seat: SeatResult) -> Html:
    win_margin = margin(seat.win_per_100_se, ",.2f")
    ruin_remark = (
        f"95%: {tables.risk_interval(seat)}, with {format_chips(seat.bankroll_cents)} chips"
    )
    n0_remark = "no edge" if seat.score_high == 0 else f"95%: {tables.n0_interval(seat)}"
    return page.tiles(
        [
            ("EV", shown(seat.ev, "+.3%"), margin(seat.se, ".3%")),
            ("Win per 100 rounds", shown(seat.win_per_100, "+,.2f"), f"{win_margin} chips"),
            ("SD", shown(seat.sd, ".3f"), "bets a round"),
            ("Risk of ruin", risk(seat.risk_of_ruin), ruin_remark),
            ("N0, in rounds", shown(seat.n0, ",.0f"), n0_remark),
            ("SCORE", shown(seat.score, ",.2f"), f"95%: {tables.score_interval(seat)}"),
        ]
    )
