"""`charlie arena`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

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
from charlie.cli.output import plugin_prints_aside, print_json, printable, progress_bar
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import CharlieError, brief

_PROGRESS_STEPS = 1000


def arena(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FOLDER or FILE]...", help="Bots' files, or folders or zips of them."
        ),
    ] = None,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", metavar="SPEC", help="A bot, or a folder of them. Repeatable."),
    ] = None,
    rounds: Annotated[
        str | None,
        typer.Option(
            "--rounds",
            metavar="N",
            help="About this many for each bot. [default: 100k, or the game's]",
        ),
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
    grades: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a .csv with a row for each student.")
    ] = None,
    feedback: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write a page for each student here.")
    ] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every round as a round record.")
    ] = None,
    narrate: Annotated[bool, typer.Option("--narrate", help="Tell each hand.")] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Enter just this student or entry. Repeatable."),
    ] = None,
    replay: Annotated[
        str | None,
        typer.Option(metavar="SHOE:ROUND", help="Tell just this round, as a fault says."),
    ] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Rank bots on the same shoes, and find their costliest habits."""
    from charlie.blackjack.arena.api import Outputs, hold_arena, limits_from
    from charlie.blackjack.simulator.request import Request
    from charlie.cli import arena_output
    from charlie.headless.watching import Watching
    from charlie.plugin.registry import Registry

    request = Request(
        rounds=optional_count(rounds, "--rounds"),
        seed=seed,
        workers=optional_count(workers, "--workers"),
        scheduler=scheduler,
    )
    megabytes = optional_count(memory, "--memory")
    limits = limits_from(decision_seconds, megabytes, ("--decision-seconds", "--memory"))
    if game != DEFAULT_GAME:
        games.refuse_blackjack_options(game, {"--preset": preset})
    outputs, place = Outputs(reports or (), grades, feedback, record), None
    if replay is not None:
        place = _round_named(replay, game)
        if seed is None or reports or grades or feedback or as_json:
            raise CharlieError("--replay tells one round: it needs --seed, and gives no standings")
    told = False

    def say(line: str) -> None:
        nonlocal told
        told = True
        print(printable(line))

    tell = say if narrate or place else None
    with (
        plugin_prints_aside(as_json),
        progress_bar("Playing", _PROGRESS_STEPS, shown=not tell) as progress,
    ):
        result = hold_arena(
            [*(bots or ()), *(files or ())],
            rules_from(preset, rule)
            if game == DEFAULT_GAME
            else games.guest_game(game, rule, Registry.discover()),
            request,
            limits,
            outputs,
            only or (),
            Watching(narrate=tell, replay=place),
            lambda share: progress(int(share * _PROGRESS_STEPS)),
            lambda line: print(printable(f"Warning: {line}"), file=sys.stderr),
        )
    try:
        arena_output.print_bots_output(result)
        if as_json:
            print_json(result.to_dict())
        elif place:
            arena_output.print_replayed_faults(result, place)
            if not told:
                raise CharlieError(f"no bot played the round {replay}")
        else:
            print("\n" * narrate, end="")
            arena_output.print_arena(result)
    finally:
        outputs.write(result)  # A closed pipe must not cost a long run its files.


def _round_named(text: str, game: str) -> tuple[int, ...]:
    number = "[1-9][0-9]{0,14}"
    pattern, form = f"{number}:{number}", "a shoe and a round in it, such as 3:12"
    if game != DEFAULT_GAME:
        pattern, form = number, "a round's number"
    if not re.fullmatch(pattern, text):
        raise CharlieError(f"--replay takes {form}, not {brief(text)}")
    return tuple(map(int, text.split(":")))
