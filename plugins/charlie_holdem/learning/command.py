"""`charlie train regressor --game holdem`. scikit-learn is loaded only when it runs."""

import secrets
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from charlie.toolkit import check_apart, unknown
from charlie.toolkit.commands import (
    INTERRUPTED,
    AsJson,
    RuleChanges,
    Seed,
    parse_count,
    print_json,
    printable,
    progress_bar,
    rule_changes,
)
from charlie_holdem.learning.checks import BadLearner
from charlie_holdem.learning.regressors import NAMES, named

if TYPE_CHECKING:
    from collections.abc import Iterator

    from charlie_holdem.learning.learner import Learner

_FITS = 30
_RAISES, _RAISE_FACTOR = 14, 0.65


def _option(metavar: str, what: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=what)


def regressor(
    out: Annotated[Path, _option("FILE", "The .safetensors file to write.")],
    name: Annotated[str, _option("NAME", f"{', '.join(NAMES)}.", "--regressor")] = NAMES[0],
    features: Annotated[str, _option("strong|basic", "What it is told of a decision.")] = "strong",
    hands: Annotated[str, _option("N", "Hands to play.", "--hands", "--rounds")] = "300k",
    refit_every: Annotated[
        str | None, _option("N", f"Hands between fits. [default: hands / {_FITS}]")
    ] = None,
    memory: Annotated[str, _option("N", "Actions remembered.")] = "400k",
    exploration: Annotated[float, _option("SHARE", "Actions that are random.")] = 0.12,
    risk_aversion: Annotated[float, _option("X", "0 maximises chips; 10 is cautious.")] = 0,
    against: Annotated[
        list[str] | None, _option("SPEC", "An opponent. Repeatable. [default: many tables]")
    ] = None,
    rule: RuleChanges = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Train a hold'em player that predicts what each action wins, with scikit-learn."""
    from charlie.toolkit.models import check_model_path
    from charlie_holdem.learning.schooling import school

    check_model_path(out)
    check_apart([("--out", out)], [("an opponent", Path(each)) for each in against or ()])
    seed, count = secrets.randbits(32) if seed is None else seed, parse_count(hands, "--hands")
    between = parse_count(refit_every, "--refit-every") if refit_every else -(-count // _FITS)
    name, features, rules = name.strip().lower(), features.strip().lower(), rule_changes(rule)
    learner = _class_with(features)(
        named(name, seed, count),
        name=name,
        memory=parse_count(memory, "--memory"),
        raises=_RAISES,
        raise_factor=_RAISE_FACTOR,
        risk_aversion=risk_aversion,
        exploration=exploration,
    )
    print(f"Training on {count:,} hands, with seed {seed}.", file=sys.stderr)
    started = time.monotonic()
    played = _follow(school(learner, against or (), rules, count, between, seed), count)
    learner.facts = {"regressor": name, "features": features, "seed": seed, "hands": played}
    learner.facts |= {"refit_every": between, "against": against or [], "rules": rules}
    summary = {"game": "holdem", **learner.facts, "finished": played == count, "fits": learner.fits}
    if learner.fits:
        learner.save(out)
    summary |= {"seconds": time.monotonic() - started, "out": str(out) if learner.fits else None}
    if as_json:
        print_json(summary)
    else:
        print("{hands:,} hands in {seconds:.0f} s, with seed {seed}.".format(**summary))
        print(
            printable(f"Wrote {out}.") if learner.fits else "No fit was made, so nothing was saved."
        )
    if played < count:
        raise typer.Exit(INTERRUPTED)


def _class_with(features: str) -> "type[Learner]":
    from charlie_holdem.learning.strong_learner import BY_FEATURES

    if features not in BY_FEATURES:
        raise BadLearner(unknown("set of features", features, BY_FEATURES))
    return BY_FEATURES[features]


def _follow(course: "Iterator[int]", hands: int) -> int:
    """The hands that were played: all of them, or those before Ctrl-C."""
    played = 0
    try:
        with progress_bar("Training", hands) as advance:
            for played in course:
                if played % 100 == 0:
                    advance(played)
    except KeyboardInterrupt:
        print("Stopped. The player is as its last fit left it.", file=sys.stderr)
    return played
