"""`charlie train regressor`"""

import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from charlie.blackjack.learning.curves import PICTURES, check_curve_path
from charlie.blackjack.learning.extra import require
from charlie.cli.interrupts import INTERRUPTED
from charlie.cli.options import AsJson, Preset, RuleChanges, Seed, optional_count, rules_from
from charlie.cli.output import print_json, print_table, printable
from charlie.core.errors import CharlieError
from charlie.files.atomic import check_apart, check_writable, write_atomically

if TYPE_CHECKING:
    from charlie.blackjack.learning.regressor.run import Training


def _option(flag: str, metavar: str, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text)


def regressor(
    out: Annotated[Path, _option("--out", "FILE", "The trained player, ending in .skops.")],
    name: Annotated[
        str | None,
        _option(
            "--regressor", "NAME", "linear, lasso, random-forest or gradient-boosting (default)."
        ),
    ] = None,
    preset: Preset = None,
    rule: RuleChanges = None,
    rounds: Annotated[
        str | None, _option("--rounds", "N", "Rounds to play. [default: 32M; 200k with --beside]")
    ] = None,
    refit_every: Annotated[
        str | None, _option("--refit-every", "N", "Rounds between fits. [default: rounds / 16]")
    ] = None,
    memory: Annotated[
        str | None, _option("--memory", "N", "Rounds remembered. [default: those of 10 fits]")
    ] = None,
    exploration: Annotated[
        float | None,
        _option("--exploration", "SHARE", "Rounds that try a random play. [default: 0.6]"),
    ] = None,
    beside: Annotated[
        list[str] | None,
        _option("--beside", "NAME", "Seat another learner at the same table. Repeatable."),
    ] = None,
    resume: Annotated[
        Path | None, _option("--resume", "FILE", "Go on training a saved player.")
    ] = None,
    compare: Annotated[
        bool, typer.Option("--compare", help="Cross-validate the regressors, and plot bankrolls.")
    ] = False,
    curve: Annotated[
        Path | None, _option("--curve", "FILE", "The learning curve. [default: OUT-curve.png]")
    ] = None,
    bankrolls: Annotated[
        Path | None,
        _option("--bankrolls", "FILE", "Plot the bankrolls of players trained for less long."),
    ] = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Train a player that predicts what each play wins, with a scikit-learn regressor."""
    require("sklearn", "skops")
    from charlie.blackjack.learning.regressor.player import RegressorPlayer
    from charlie.blackjack.learning.regressor.run import (
        ROUNDS_ALONE,
        ROUNDS_SHARED,
        Training,
        changed,
    )

    started = time.perf_counter()
    count = optional_count(rounds, "--rounds") or (ROUNDS_SHARED if beside else ROUNDS_ALONE)
    settings = {
        "refit_every": optional_count(refit_every, "--refit-every"),
        "memory": optional_count(memory, "--memory"),
        "exploration": exploration,
        "seed": seed,
    }
    given: dict[str, Any] = {key: value for key, value in settings.items() if value is not None}
    check_writable(out, (".skops",))
    curve = curve or out.with_name(f"{out.stem}-curve.png")
    if compare:
        bankrolls = bankrolls or out.with_name(f"{out.stem}-bankrolls.png")
    check_curve_path(curve)
    if bankrolls:
        check_writable(bankrolls, PICTURES)
        check_apart([("--curve", curve), ("--bankrolls", bankrolls)])
    if resume:
        player = changed(RegressorPlayer.load(resume, name), given)
        if rules_from(preset, rule, player.rules) != player.rules:
            raise CharlieError(f"{resume} keeps its own rules: {player.rules.describe()}")
    else:
        name = "gradient-boosting" if name is None else name
        player = RegressorPlayer(name, rules_from(preset, rule), **given)
    training = Training(player, beside or ())
    files = [out]
    for seat, other in enumerate(training.players[1:], start=2):
        files.append(out.with_name(f"{out.stem}-{seat}-{other.name}.skops"))
        check_writable(files[-1], (".skops",))

    _say(f"Seed {player.seed}: {player.rules.describe()}")
    try:
        training.run(count, _say)
    except KeyboardInterrupt:
        if all(each.fitted for each in training.players):
            for each in training.players:
                each.refit()  # The last fit may have been cut short.
            training.save(files, curve)
            _say(f"Stopped after {player.rounds:,} rounds. Go on with --resume {out}")
        raise typer.Exit(INTERRUPTED) from None
    training.save(files, curve)
    summary = _summary(training, files) | {"curve": str(curve)}
    summary |= _comparisons(training, compare, bankrolls)
    summary["seconds"] = time.perf_counter() - started
    if as_json:
        print_json(summary)
    else:
        _print_summary(summary)


def _summary(training: "Training", files: list[Path]) -> dict[str, Any]:
    seats = zip(training.players, files, training.curves, training.rebuys, strict=True)
    players = [
        {
            "regressor": player.name,
            "out": str(file),
            "rounds": player.rounds,
            "ev": points[-1][1],
            "regret": training.best_ev - points[-1][1],
            "rebuys": rebuys,
        }
        for player, file, points, rebuys in seats
    ]
    first = training.players[0]
    about = {"seed": first.seed, "rules": first.rules.to_dict(), "best_ev": training.best_ev}
    return {**players[0], **about, "beside": players[1:]}


def _comparisons(training: "Training", compare: bool, bankrolls: Path | None) -> dict[str, Any]:
    from charlie.blackjack.learning.regressor.comparing import bankroll_plot, cross_validate, race

    found: dict[str, Any] = {}
    if compare:
        _say("Cross-validating the regressors")
        found["compare"] = [asdict(score) for score in cross_validate(training.players[0])]
    if bankrolls:
        _say("Seating players trained for different lengths")
        plot = bankroll_plot(race(training.players[0]), training.title, bankrolls.suffix)
        write_atomically(bankrolls, plot)
        found["bankrolls"] = str(bankrolls)
    return found


def _print_summary(summary: dict[str, Any]) -> None:
    rows = [["Regressor", "Rounds", "EV", "Points behind", "File"]]
    for each in (summary, *summary["beside"]):
        figures = [f"{each['rounds']:,}", f"{each['ev']:+.3%}", f"{100 * each['regret']:.3f}"]
        rows.append([each["regressor"], *figures, each["out"]])
    print_table(rows, "<>>><")
    if "compare" in summary:
        rows = [["Cross-validated", "Mean squared error", "R squared"]]
        for each in summary["compare"]:
            error = f"{each['mse']:.4f} ± {each['mse_error']:.4f}"
            rows.append([each["regressor"], error, f"{each['r2']:.4f}"])
        print()
        print_table(rows, "<>>")
    plots = " and ".join(summary[key] for key in ("curve", "bankrolls") if key in summary)
    print(f"\nThe best chart's EV is {summary['best_ev']:+.3%}. Seed {summary['seed']}.")
    print(printable(f"Took {summary['seconds']:.0f} s. Plotted {plots}"))


def _say(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)
