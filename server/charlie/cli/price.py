"""`charlie price`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from charlie.cli.options import AsJson, optional_count
from charlie.cli.output import print_json, print_table, printable
from charlie.plugin.specs import read_value

if TYPE_CHECKING:
    from charlie.blackjack.analysis.pricing import Price


def price(
    run: Annotated[
        Path, typer.Argument(metavar="RUN.json", help="From simulate --report RUN.json.")
    ],
    seat: Annotated[int, typer.Option(metavar="N", help="The seat to price.")] = 1,
    bankroll: Annotated[
        str | None, typer.Option(metavar="CHIPS", help="[default: the run's]")
    ] = None,
    spread: Annotated[
        float | None, typer.Option(metavar="N", help="Bet the best ramp of this spread.")
    ] = None,
    kelly: Annotated[
        float | None,
        typer.Option(metavar="SHARE", help="Size the best ramp at this share of Kelly."),
    ] = None,
    ramp: Annotated[
        str | None, typer.Option(metavar="{COUNT=UNITS,...}", help="Bet this ramp.")
    ] = None,
    round_to: Annotated[
        int | None, typer.Option(metavar="CHIPS", help="Round the ramp's bets to this chip.")
    ] = None,
    rounds_per_hour: Annotated[float, typer.Option(metavar="N", help="The table's speed.")] = 100,
    hours: Annotated[float | None, typer.Option(metavar="N", help="The length of a trip.")] = None,
    goal: Annotated[str | None, typer.Option(metavar="CHIPS", help="A win to aim for.")] = None,
    risk: Annotated[
        float, typer.Option(metavar="SHARE", help="The risk of ruin to find a bankroll for.")
    ] = 0.05,
    as_json: AsJson = False,
) -> None:
    """Price a saved run for a bankroll, a spread or a ramp, without playing it again."""
    from charlie.blackjack.analysis import pricing
    from charlie.cli.simulate_output import print_warning

    priced = pricing.price(
        run,
        seat=seat,
        bankroll=optional_count(bankroll, "--bankroll"),
        spread=spread,
        kelly=kelly,
        ramp=None if ramp is None else read_value(ramp.strip().removeprefix("ramp=")),
        round_to=round_to,
        rounds_per_hour=rounds_per_hour,
        hours=hours,
        goal=optional_count(goal, "--goal"),
        risk=risk,
    )
    for note in priced.notes:
        print_warning(note)
    if as_json:
        print_json(priced.to_dict())
    else:
        _print_price(priced)


def _print_price(priced: "Price") -> None:
    import shlex

    from charlie.blackjack.analysis.reports import tables
    from charlie.blackjack.analysis.reports.tables import margin, risk, shown

    basis = "without luck" if priced.luck_free else "from the chips won"
    print(f"{printable(priced.bot)}, with {priced.bankroll:,.0f} chips, {basis}\n")
    if priced.option:
        print_table(tables.ramp_rows(priced.steps), "<>")
        print(f"\nAs a counting bot's option: {shlex.quote(priced.option)}\n")
    hour = f"an hour of {priced.rounds_per_hour:g} rounds"
    rows = [
        ["", "", "95% interval"],
        [f"Win in {hour}", f"{priced.win_per_hour:+,.2f}", margin(priced.win_per_hour_se, ",.2f")],
        ["SD of an hour", f"{priced.sd_per_hour:,.1f}", ""],
        ["Risk of ruin", risk(priced.risk_of_ruin), tables.risk_interval(priced)],
        ["N0, in rounds", shown(priced.n0, ",.0f"), tables.n0_interval(priced)],
        ["SCORE", shown(priced.score, ",.2f"), tables.score_interval(priced)],
        ["Share of Kelly", shown(priced.kelly, ".2f"), ""],
        [
            f"Bankroll for a risk of {100 * priced.risk:g}%",
            shown(priced.bankroll_for_risk, ",.0f"),
            "",
        ],
    ]
    if priced.hours:
        rows.append([f"Risk of ruin within {priced.hours:g} hours", risk(priced.trip_risk), ""])
    if priced.goal:
        rows.append([f"Chance of winning {priced.goal:,.0f} first", risk(priced.goal_chance), ""])
    print_table(rows, "<>>")
