"""An arena as one page."""

import math

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter

from charlie.blackjack.analysis.reports import page
from charlie.blackjack.analysis.reports.page import Html
from charlie.blackjack.analysis.reports.plot_style import FELT, MUTED, RED, inline_svg, label
from charlie.blackjack.arena import tables
from charlie.blackjack.arena.feedback import fault_parts
from charlie.blackjack.arena.results import Standing, Standings
from charlie.core.money import CENTS
from charlie.headless.moments import Z95

_WIDTH_INCHES = 11.5
_COLUMNS = 5


def arena_page(arena: Standings) -> str:
    ranked = [each for each in arena.standings if each.status == "ranked"]
    parts = [
        page.section(
            "Standings",
            page.table(*tables.standing_rows(arena)),
            *map(page.warning, tables.remarks(arena.identical, arena.standings)),
            *(page.note(f"{name}: {meaning}") for name, meaning in tables.GLOSSARY),
        )
    ]
    if ranked:
        parts += [_intervals(ranked), _bankrolls(arena, ranked)]
    if len(habits := tables.habit_rows(arena)) > 1:
        parts.append(page.section("Habits", page.table(habits, tables.HABITS_ALIGN)))
    if faults := [_faults(each) for each in arena.standings if each.faults]:
        parts.append(page.section("Faults", *faults))
    if skipped := [[each.path, each.reason] for each in arena.skipped]:
        parts.append(page.section("Skipped", page.table([["File", "Why"], *skipped], "<<")))
    parts.append(page.section("The game", page.facts(tables.fact_rows(arena))))
    bots = "1 bot" if len(arena.standings) == 1 else f"{len(arena.standings)} bots"
    return page.page("Arena", f"{bots} on the same shoes, about {arena.rounds:,} rounds", *parts)


def _name(standing: Standing) -> str:
    return f"{standing.rank}. {label(standing.bot, 26)}"


def _intervals(ranked: list[Standing]) -> Html:
    def draw(figure: Figure) -> None:
        luck, calm, skill = figure.subplots(1, 3, sharey=True)
        luck_free = [(each.luck_free.ev, each.luck_free.se) for each in ranked if each.luck_free]
        for axes, title, colour, figures in (
            (luck, "EV", FELT, [(each.ev, each.se) for each in ranked]),
            (calm, "Luck-free EV", FELT, luck_free),
            (skill, "Cost per decision", RED, [(each.cost, each.cost_se) for each in ranked]),
        ):
            values = [math.nan if value is None else value for value, _ in figures]
            margins = [Z95 * (se or 0) for _, se in figures]
            axes.errorbar(values, range(len(ranked)), xerr=margins, fmt="o", color=colour, ms=4)
            axes.axvline(0, color=MUTED, linewidth=0.8)
            axes.set_title(title)
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        luck.set_yticks(range(len(ranked)), map(_name, ranked))
        luck.set_ylim(len(ranked) - 0.5, -0.5)

    title = "Results and skill, with 95% intervals"
    inches = (_WIDTH_INCHES, 0.9 + 0.22 * len(ranked))
    return page.section(title, inline_svg(draw, inches, "intervals", title))


def _bankrolls(arena: Standings, ranked: list[Standing]) -> Html:
    columns = min(_COLUMNS, len(ranked))
    rows = math.ceil(len(ranked) / columns)

    def draw(figure: Figure) -> None:
        for number, each in enumerate(ranked, start=1):
            axes = figure.add_subplot(rows, columns, number)
            chips = [cents / CENTS for cents in each.path]
            axes.axhline(0, color=MUTED, linewidth=0.8)
            axes.plot(arena.path_shoes, chips, color=FELT if chips[-1] >= 0 else RED, linewidth=1)
            axes.set_title(_name(each), size=9)
            axes.set_xlim(0, arena.shoes)
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_locator(MaxNLocator(3, integer=True))
                axis.set_major_formatter(EngFormatter(sep=""))

    inches = (_WIDTH_INCHES, max(1.6 * rows, 2.6))
    return page.section(
        "Bankrolls",
        inline_svg(draw, inches, "bankrolls", "Each bot's chips won, by shoes played"),
        page.note("Chips won, by shoes played. Each plot has its own scale."),
    )


def _faults(standing: Standing) -> Html:
    parts = []
    for fault in tables.distinct_faults(standing.fault_reports):
        parts += fault_parts(fault, "To replay it:", fault.replay)
    return page.block(f"{standing.bot} ({standing.status})", *parts)
