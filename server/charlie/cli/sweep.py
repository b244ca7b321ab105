"""`charlie sweep`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from charlie.blackjack.game.shorthand import is_shorthand, read_shorthand
from charlie.cli.interrupts import INTERRUPTED
from charlie.cli.options import (
    AsJson,
    Scheduler,
    Seed,
    Workers,
    optional_count,
    parse_count,
    rule_changes,
)
from charlie.cli.output import plugin_prints_aside, print_json, print_table, progress_bar
from charlie.core.errors import CharlieError, brief
from charlie.files.atomic import check_apart, check_writable
from charlie.plugin.specs import read_value, split_commas

_PROGRESS_STEPS = 1000

Texts = list[str] | None


def sweep(
    bots: Annotated[
        Texts, typer.Option("--bot", metavar="SPEC", help="Repeatable. [default: basic]")
    ] = None,
    presets: Annotated[
        Texts,
        typer.Option(
            "--preset", metavar="NAME", help="A preset, or rules as in '6D H17'. Repeatable."
        ),
    ] = None,
    rules: Annotated[
        Texts, typer.Option("--rule", metavar="KEY=A,B", help="A rule and its values. Repeatable.")
    ] = None,
    options: Annotated[
        Texts,
        typer.Option("--option", metavar="KEY=A,B", help="An option of every bot. Repeatable."),
    ] = None,
    rounds: Annotated[str, typer.Option(metavar="N", help="For each cell.")] = "1M",
    min_bet: Annotated[str, typer.Option(metavar="CHIPS", help="The table's minimum.")] = "5",
    max_bet: Annotated[str, typer.Option(metavar="CHIPS", help="The table's maximum.")] = "500",
    reports: Annotated[
        list[Path] | None,
        typer.Option(
            "--report", metavar="FILE", help="Write .html, .png, .svg, .csv or .json. Repeatable."
        ),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Compare bots across lists of rules and options, on common shoes and without luck."""
    from charlie.blackjack.analysis import sweep_results
    from charlie.blackjack.simulator import sweep as sweeping
    from charlie.plugin.specs import Spec

    for path in reports or ():
        check_writable(path, sweep_results.REPORT_SUFFIXES)
    check_apart(
        [("a report", path) for path in reports or ()],
        [("a plugin", Spec.parse(bot).path) for bot in bots or ()],
    )
    vary: dict[str, list[Any]] = {"preset": presets} if presets and len(presets) > 1 else {}
    for text in rules or ():
        if "=" not in text and is_shorthand(text):
            vary |= {key: [value] for key, value in read_shorthand(text).items()}
        else:
            _add_list(vary, "--rule", text, lambda key, word: rule_changes([f"{key}={word}"])[key])
    option_lists: dict[str, list[Any]] = {}
    for text in options or ():
        _add_list(option_lists, "--option", text, lambda _, word: read_value(word))
    with plugin_prints_aside(as_json), progress_bar("Playing", _PROGRESS_STEPS) as progress:
        try:
            result = sweeping.sweep(
                bots or "basic",
                parse_count(rounds, "--rounds"),
                rules=presets[0] if presets and len(presets) == 1 else None,
                vary=vary,
                options=option_lists,
                seed=seed,
                min_bet=parse_count(min_bet, "--min-bet"),
                max_bet=parse_count(max_bet, "--max-bet"),
                workers=optional_count(workers, "--workers"),
                scheduler=scheduler,
                progress=lambda done, cells: progress(_PROGRESS_STEPS * done // cells),
            )
        except sweeping.SweepInterrupted as interruption:
            result = interruption.result
    try:
        if as_json:
            print_json(result.to_dict())
        else:
            print(f"{sweep_results.INTERRUPTED}\n\n" * result.interrupted, end="")
            print_table(result.fact_rows(), "<<")
            print()
            print_table(*result.table())
            print("\nEV, Win/100 and SCORE are luck-free. SD/100 is from the real chips.")
    finally:
        for path in reports or ():
            result.write_report(path)
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)


def _add_list(
    lists: dict[str, list[Any]], flag: str, text: str, read: Callable[[str, str], Any]
) -> None:
    key, equals, values = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise CharlieError(f"{flag} takes KEY=A,B,... such as decks=2,6, not {brief(text)}")
    lists.setdefault(key, []).extend(
        read(key, word) for word in split_commas(values) if word.strip()
    )
