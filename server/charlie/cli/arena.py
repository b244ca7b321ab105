"""`charlie arena`."""

import sys
import textwrap
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from charlie.blackjack.plugins.kinds import Kind
from charlie.cli import games
from charlie.cli.options import (
    AsJson,
    GameName,
    Preset,
    RuleChanges,
    Scheduler,
    Seed,
    Workers,
    optional_count,
    rules_from,
)
from charlie.cli.output import plugin_prints_aside, print_json, print_table, printable, progress_bar
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import CharlieError
from charlie.files.atomic import check_apart

if TYPE_CHECKING:
    from charlie.blackjack.arena.results import Arena

_PROGRESS_STEPS = 1000
_MOST_SECONDS = 3600
_MOST_MEGABYTES = 1_048_576


def arena(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FOLDER or FILE]...", help="Bots' files, or folders of them."),
    ] = None,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", metavar="SPEC", help="A bot, or a folder of them. Repeatable."),
    ] = None,
    rounds: Annotated[
        str | None,
        typer.Option("--rounds", metavar="N", help="About this many for each bot. [default: 100k]"),
    ] = None,
    game: GameName = DEFAULT_GAME,
    preset: Preset = None,
    rule: RuleChanges = None,
    decision_seconds: Annotated[
        float, typer.Option(metavar="S", help="The time limit of an outside bot's decision.")
    ] = 1.0,
    memory: Annotated[
        str | None, typer.Option(metavar="MB", help="An outside bot's memory cap, in megabytes.")
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    reports: Annotated[
        list[Path] | None,
        typer.Option("--report", metavar="FILE", help="Write .html, .csv or .json. Repeatable."),
    ] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Rank bots on the same shoes, and find their costliest habits."""
    from charlie.blackjack.arena.players import warnings_about
    from charlie.blackjack.arena.report import check_arena_report, write_arena_report
    from charlie.blackjack.arena.run import run_arena
    from charlie.blackjack.plugins.registry import BlackjackRegistry
    from charlie.blackjack.simulator.request import Request
    from charlie.headless.entrants import entrants_from
    from charlie.plugin.workers.supervisor import WorkerLimits

    request = Request(
        rounds=optional_count(rounds, "--rounds"),
        seed=seed,
        workers=optional_count(workers, "--workers"),
        scheduler=scheduler,
    )
    if not 0 < decision_seconds <= _MOST_SECONDS:
        raise CharlieError(
            f"--decision-seconds is above 0 and at most {_MOST_SECONDS}, not {decision_seconds:g}"
        )
    limits = WorkerLimits(seconds=decision_seconds)
    if megabytes := optional_count(memory, "--memory"):
        if megabytes > _MOST_MEGABYTES:
            raise CharlieError(
                f"--memory is in megabytes, and at most {_MOST_MEGABYTES:,}, not {megabytes:,}"
            )
        limits = replace(limits, megabytes=megabytes)
    if game != DEFAULT_GAME:
        games.refuse_blackjack_options(game, {"--preset": preset, "--report": reports})
        registry = BlackjackRegistry.discover()
        guest, named = games.guest_game(game, rule, registry), [*(bots or ()), *(files or ())]
        games.arena_of_guest(guest, registry, named, request, limits, as_json)
        return
    rules, reports = rules_from(preset, rule), reports or []
    for path in reports:
        check_arena_report(path)
    with plugin_prints_aside(as_json), progress_bar("Playing", _PROGRESS_STEPS) as progress:
        registry = BlackjackRegistry.discover()
        entrants = entrants_from([*(bots or ()), *(files or ())], Kind.BOT, registry, reports)
        check_apart(
            [("a report", path) for path in reports],
            [("a bot", entrant.spec.path) for entrant in entrants],
        )
        for entrant in entrants:
            for line in warnings_about(entrant.label, entrant.spec, rules, registry):
                print(printable(f"Warning: {line}"), file=sys.stderr)
        result = run_arena(
            entrants, rules, request, limits, lambda share: progress(int(share * _PROGRESS_STEPS))
        )
    try:
        _print_output(result)
        if as_json:
            print_json(result.to_dict())
        else:
            _print_arena(result)
    finally:
        for path in reports:  # A closed pipe must not cost a long run its reports.
            write_arena_report(result, path)


def _print_output(result: "Arena") -> None:
    from charlie.blackjack.arena.heats import MOST_OUTPUT

    for standing in result.standings:
        if standing.output.strip():
            cut = " (the rest is left out)" * (len(standing.output) >= MOST_OUTPUT)
            text = f"{standing.bot} printed{cut}:\n{_indented(standing.output)}\n"
            print(printable(text), file=sys.stderr)


def _print_arena(result: "Arena") -> None:
    from charlie.blackjack.arena import tables

    print_table(tables.fact_rows(result), "<<")
    print()
    print_table(tables.standing_rows(result), tables.STANDINGS_ALIGN)
    print()
    print_table(tables.GLOSSARY, "<<")
    if len(habits := tables.habit_rows(result)) > 1:
        print()
        print_table(habits, tables.HABITS_ALIGN)
    for standing in result.standings:
        for fault in tables.distinct_faults(standing):
            print(printable(f"\n{tables.one_line(standing.bot)}: {fault.reason}"))
            if fault.traceback:
                print(printable(_indented(fault.traceback)))


def _indented(text: str) -> str:
    return textwrap.indent(text.rstrip(), "    ")
