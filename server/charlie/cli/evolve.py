"""`charlie evolve`."""

import secrets
import sys
import time
from contextlib import suppress
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from charlie.blackjack.learning.evolution.settings import Settings
from charlie.cli.interrupts import INTERRUPTED
from charlie.cli.options import (
    AsJson,
    Preset,
    RuleChanges,
    Scheduler,
    Seed,
    Workers,
    optional_count,
    parse_count,
    rules_from,
)
from charlie.cli.output import print_json, printable
from charlie.core.errors import CharlieError, brief

if TYPE_CHECKING:
    from charlie.blackjack.learning.evolution.run import Evolution
    from charlie.cli.evolve_files import Files
    from charlie.headless.executors import Executor

_SETTINGS = {field.name: field for field in fields(Settings)}
_MAY_CHANGE_ON_RESUME = ("seconds", "stagnation")
_SECONDS_BETWEEN_CHECKPOINTS = 3.0


def _flag(setting: str) -> str:
    return f"--{setting.replace('_', '-')}"


def _setting(name: str) -> Any:
    field = _SETTINGS[name]
    metavar = "|".join(field.metadata.get("choices", ())) or ("N" if field.type is int else "X")
    help_text = f"{field.metadata['help']} [default: {field.default}]"
    return typer.Option(_flag(name), metavar=metavar, help=help_text)


def _file(flag: str, help_text: str) -> Any:
    return typer.Option(flag, metavar="FILE", help=help_text)


def evolve(
    context: typer.Context,
    out: Annotated[Path, _file("--out", "Write the chart as .csv, .xlsx, .png or .svg.")],
    preset: Preset = None,
    rule: RuleChanges = None,
    population: Annotated[str | None, _setting("population")] = None,
    selection: Annotated[str | None, _setting("selection")] = None,
    tournament_size: Annotated[str | None, _setting("tournament_size")] = None,
    elites: Annotated[str | None, _setting("elites")] = None,
    crossover: Annotated[str | None, _setting("crossover")] = None,
    mutation_rate: Annotated[str | None, _setting("mutation_rate")] = None,
    mutation_impact: Annotated[str | None, _setting("mutation_impact")] = None,
    rounds: Annotated[str | None, _setting("rounds")] = None,
    final_rounds: Annotated[str | None, _setting("final_rounds")] = None,
    boost: Annotated[str | None, _setting("boost")] = None,
    generations: Annotated[str | None, _setting("generations")] = None,
    stagnation: Annotated[str | None, _setting("stagnation")] = None,
    seconds: Annotated[str | None, _setting("seconds")] = None,
    csv: Annotated[
        Path | None, _file("--csv", "A row for each generation. [default: OUT-generations.csv]")
    ] = None,
    plot: Annotated[
        Path | None, _file("--plot", "The fitness plot, .png or .svg. [default: OUT-fitness.png]")
    ] = None,
    checkpoint: Annotated[
        Path | None, _file("--checkpoint", "Save the run here every few seconds.")
    ] = None,
    resume: Annotated[
        Path | None, _file("--resume", "Continue this checkpoint, and keep saving to it.")
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Evolve a strategy chart from random ones, learning only from chips won."""
    from charlie.cli.evolve_files import checked_files
    from charlie.headless.executors import check_workers, open_executor

    texts = {name: context.params[name] for name in _SETTINGS}
    given = {name: _read_setting(name, text) for name, text in texts.items() if text is not None}
    cores = optional_count(workers, "--workers")
    check_workers(cores, scheduler)
    files = checked_files(out, csv, plot, checkpoint, resume)
    if resume is None:
        evolution = _started(preset, rule, seed, given)
    else:
        evolution = _resumed(resume, preset, rule, seed, given)
    start = f"Resuming after generation {len(evolution.history):,}" if resume else "Evolving"
    _say(f"{start} with seed {evolution.seed}.")
    try:
        with suppress(KeyboardInterrupt), open_executor(cores, scheduler, gil_free=True) as pool:
            _run(evolution, pool, files.checkpoint)
    finally:  # Lost workers must not cost a long run its chart.
        _save(evolution, files)
    if evolution.history:
        _report(evolution, files, as_json)
    if evolution.stopped_by is None:
        if files.checkpoint:
            _say(f"Continue with --resume {files.checkpoint}")
        raise typer.Exit(INTERRUPTED)


def _read_setting(name: str, text: str) -> object:
    kind = _SETTINGS[name].type
    if kind is str:
        return text
    with suppress(ValueError):
        return int(text) if kind is int else float(text)
    if kind is int:
        return parse_count(text, _flag(name))
    raise CharlieError(f"{_flag(name)} takes a number, not {brief(text)}")


def _started(
    preset: str | None, rule: list[str] | None, seed: int | None, given: dict[str, Any]
) -> "Evolution":
    rules, settings = rules_from(preset, rule), Settings(**given)
    from charlie.blackjack.learning.evolution.run import Evolution

    return Evolution(rules, settings, secrets.randbits(32) if seed is None else seed)


def _resumed(
    path: Path, preset: str | None, rule: list[str] | None, seed: int | None, given: dict[str, Any]
) -> "Evolution":
    from charlie.blackjack.learning.evolution.checkpoint import read_checkpoint

    saved = read_checkpoint(path)
    conflicts = [
        f"{_flag(name)} (it has {getattr(saved.settings, name)})"
        for name, value in given.items()
        if name not in _MAY_CHANGE_ON_RESUME and value != getattr(saved.settings, name)
    ]
    if seed not in (None, saved.seed):
        conflicts.append(f"--seed (it has {saved.seed})")
    if rules_from(preset, rule, saved.rules) != saved.rules:
        flags = " and ".join(f for f, used in (("--preset", preset), ("--rule", rule)) if used)
        conflicts.append(f"{flags} (it has {saved.rules.describe()})")
    if conflicts:
        raise CharlieError(f"the run in {path} cannot change its {', '.join(conflicts)}")
    return replace(saved, settings=replace(saved.settings, **given)).resume()


def _run(evolution: "Evolution", executor: "Executor", checkpoint: Path | None) -> None:
    from charlie.blackjack.learning.evolution.checkpoint import write_checkpoint
    from charlie.cli.evolve_display import watching

    due = 0.0
    with watching(evolution) as show:
        for _ in evolution.generations(executor):
            if checkpoint and time.monotonic() >= due:
                write_checkpoint(evolution, checkpoint)
                due = time.monotonic() + _SECONDS_BETWEEN_CHECKPOINTS
            show()


def _save(evolution: "Evolution", files: "Files") -> None:
    from charlie.blackjack.learning.evolution.checkpoint import write_checkpoint

    try:
        if files.checkpoint:
            write_checkpoint(evolution, files.checkpoint)
    finally:
        if evolution.history:
            files.write_results(evolution)
        else:
            _say("No generation finished, so no chart was written.")


def _report(evolution: "Evolution", files: "Files", as_json: bool) -> None:
    from charlie.blackjack.solver.api import score_chart
    from charlie.cli.evolve_display import print_comparison

    score, last = score_chart(evolution.chart, evolution.rules), evolution.history[-1]
    if not as_json:
        print_comparison(evolution, score)
        print(printable(f"\nWrote {files.chart}, {files.generations} and {files.plot}"))
        return
    print_json(
        {
            "generations": last.number,
            "rounds": last.rounds,
            "seconds": last.seconds,
            "stopped_by": evolution.stopped_by or "interrupt",
            "rules": evolution.rules.to_dict(),
            "settings": asdict(evolution.settings),
            "seed": evolution.seed,
            **score.to_dict(),
            "files": {name: path and str(path) for name, path in asdict(files).items()},
        }
    )


def _say(line: str) -> None:
    print(printable(line), file=sys.stderr)
