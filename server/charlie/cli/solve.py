"""`charlie solve`. The solver loads numba, so each command imports it only when it runs."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.cli import solve_effects
from charlie.cli.options import AsJson, Preset, RuleChanges, rules_from
from charlie.cli.output import plugin_prints_aside, print_json, print_table, printable
from charlie.cli.solve_shoe import ShoeCounts, describe_setting, parse_shoe, print_setting
from charlie.core.errors import CharlieError
from charlie.files.atomic import check_writable

app = typer.Typer(help="Exact expected values, charts and decision graphs.", no_args_is_help=True)

Cards = Annotated[str, typer.Argument(metavar="CARDS", help='The hand, as in "T 6" or T,6.')]
Upcard = Annotated[str, typer.Argument(metavar="UPCARD", help="The dealer's card.")]


class GraphFormat(StrEnum):
    TREE = "tree"
    JSON = "json"
    DOT = "dot"


class ChartFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


_Format = TypeVar("_Format", GraphFormat, ChartFormat)


@app.command()
def hand(
    cards: Cards,
    upcard: Upcard,
    preset: Preset = None,
    rule: RuleChanges = None,
    shoe: ShoeCounts = None,
    as_json: AsJson = False,
) -> None:
    """The EV of each legal action for a hand."""
    rules, counts = rules_from(preset, rule), parse_shoe(shoe)
    held, up = Hand.of(cards), Card(upcard)
    from charlie.blackjack.solver.api import solve_hand

    solution = solve_hand(cards, upcard, rules, counts)
    if as_json:
        print_json({"actions": solution.actions, "best": solution.best, "rules": rules.to_dict()})
        return
    print_setting(rules, counts)
    ranks = " ".join(card.rank for card in held.cards)
    print(f"{ranks} ({'soft' if held.soft else 'hard'} {held.total}) against {up.rank}")
    best = solution.actions[solution.best]
    rows = [
        [action, f"{ev:+.6f}", "best" if action == solution.best else f"{best - ev:.6f}"]
        for action, ev in sorted(solution.actions.items(), key=lambda item: -item[1])
    ]
    print_table([["Action", "EV", "Cost"], *rows], "<>>")
    peeked = rules.hole_card == "peek" and up.value in (1, 10)
    print(f"\nIn initial bets{', given that the dealer has no blackjack' if peeked else ''}.")


@app.command()
def edge(
    preset: Preset = None,
    rule: RuleChanges = None,
    shoe: ShoeCounts = None,
    as_json: AsJson = False,
) -> None:
    """The EV of one round, played perfectly."""
    rules, counts = rules_from(preset, rule), parse_shoe(shoe)
    from charlie.blackjack.solver.api import solve_edge

    ev = solve_edge(rules, counts)
    if as_json:
        print_json({"ev": ev, "rules": rules.to_dict()})
        return
    print_setting(rules, counts)
    print(f"The player's EV is {ev:+.4%} of the bet, with perfect play and no insurance.")


@app.command()
def dealer(
    upcard: Annotated[
        str | None, typer.Argument(metavar="[UPCARD]", help="Show only this upcard.")
    ] = None,
    preset: Preset = None,
    rule: RuleChanges = None,
    shoe: ShoeCounts = None,
    as_json: AsJson = False,
) -> None:
    """The odds of each way that the dealer's hand can end."""
    rules, counts = rules_from(preset, rule), parse_shoe(shoe)
    from charlie.blackjack.solver.api import solve_dealer

    odds = solve_dealer(rules, counts, upcard)
    if as_json:
        print_json({"upcards": odds, "rules": rules.to_dict()})
        return
    print_setting(rules, counts)
    results = list(next(iter(odds.values())))
    rows = [[up, *(f"{row[result]:.2%}" for result in results)] for up, row in odds.items()]
    print_table([["Upcard", *map(str.capitalize, results)], *rows], "<" + ">" * len(results))


@app.command()
def graph(
    cards: Cards,
    upcard: Upcard,
    depth: Annotated[int, typer.Option(metavar="N", help="How many decisions to follow.")] = 2,
    form: Annotated[GraphFormat | None, typer.Option("--format", help="[default: tree]")] = None,
    preset: Preset = None,
    rule: RuleChanges = None,
    shoe: ShoeCounts = None,
    as_json: AsJson = False,
) -> None:
    """The decision graph from a hand, with probabilities and EVs."""
    rules, counts = rules_from(preset, rule), parse_shoe(shoe)
    form = _one_format(form, as_json, GraphFormat.JSON)
    from charlie.blackjack.solver.api import solve_graph
    from charlie.blackjack.solver.graph_text import graph_dot, graph_tree

    solved = solve_graph(cards, upcard, rules, counts, depth)
    if form is GraphFormat.JSON:
        print_json(solved.to_dict() | {"rules": rules.to_dict()})
    elif form is GraphFormat.DOT:
        print(graph_dot(solved))
    else:
        print_setting(rules, counts)
        print(graph_tree(solved, plain=not sys.stdout.encoding.lower().startswith("utf")))


@app.command()
def chart(
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a .csv, .xlsx, .png or .svg file.")
    ] = None,
    form: Annotated[
        ChartFormat | None, typer.Option("--format", help="What to print. [default: table]")
    ] = None,
    preset: Preset = None,
    rule: RuleChanges = None,
    shoe: ShoeCounts = None,
    as_json: AsJson = False,
) -> None:
    """The best chart for the rules."""
    rules, counts = rules_from(preset, rule), parse_shoe(shoe)
    form = _one_format(form, as_json, ChartFormat.JSON)
    from charlie.blackjack.strategy.chart_files import SUFFIXES, chart_csv, write_chart

    if out is not None:
        check_writable(out, SUFFIXES)
    from charlie.blackjack.solver.api import score_chart, solve_chart

    best = solve_chart(rules, counts)
    if out is not None:
        write_chart(best, out, describe_setting(rules, counts))
        print(f"Wrote {printable(str(out))}", file=sys.stderr if form else sys.stdout)
        if form is None:
            return
    if form is ChartFormat.CSV:
        print(chart_csv(best), end="")
        return
    ev = score_chart(best, rules, counts).ev
    if form is ChartFormat.JSON:
        print_json(best.to_dict() | {"ev": ev, "rules": rules.to_dict()})
        return
    from rich.console import Console

    from charlie.blackjack.strategy.chart_display import chart_tables

    print_setting(rules, counts)
    Console().print(chart_tables(best))
    print(f"\nFollowing this chart has an EV of {ev:+.4%} of the bet.")


@app.command()
def score(
    source: Annotated[
        str,
        typer.Argument(metavar="FILE", help="A chart file or folder, or a bot's name or file."),
    ],
    top: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many cells to list. JSON has them all.")
    ] = 10,
    preset: Preset = None,
    rule: RuleChanges = None,
    shoe: ShoeCounts = None,
    as_json: AsJson = False,
) -> None:
    """The exact EV of a chart or a bot, and its costliest cells.

    A bot must go by its hand and the upcard alone.
    Without --preset, a chart downloaded from the lab is scored under the rules that it carries.
    """
    rules, counts = rules_from(preset, rule), parse_shoe(shoe)
    from charlie.cli.solve_score import rules_in_file, score_of

    with plugin_prints_aside(as_json):
        if made_for := rules_in_file(source):
            rules = rules_from(preset, rule, default=made_for)
            if rules != made_for:
                note = f"note: {source} was made for other rules: {made_for.describe()}"
                print(printable(note), file=sys.stderr)
        result = score_of(source, rules, counts)
    if as_json:
        print_json(result.to_dict() | {"rules": rules.to_dict()})
        return
    print_setting(rules, counts)
    summary = [
        [source, f"{result.ev:+.4%}"],
        ["Best chart", f"{result.best_ev:+.4%}"],
        ["Regret", f"{result.regret:z.4%}"],
    ]
    print_table(summary, "<>")
    if not result.mistakes:
        print("\nNo cell costs anything against the best chart.")
        return
    rows = [[m.row, m.upcard, m.played, m.best, f"{m.cost:.4%}"] for m in result.mistakes[:top]]
    print(f"\nCostliest cells ({len(rows)} of {len(result.mistakes)}), per round dealt:")
    print_table([["Hand", "Upcard", "Plays", "Best", "Cost"], *rows], "<<<<>")


app.command("side-bet")(solve_effects.side_bet)
app.command()(solve_effects.removal)


def _one_format(form: _Format | None, as_json: bool, json_format: _Format) -> _Format | None:
    if as_json and form not in (None, json_format):
        raise CharlieError(f"choose --json or --format {form}, not both")
    return json_format if as_json else form
