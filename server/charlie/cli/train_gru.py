"""`charlie train gru`."""

import secrets
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.learning.curves import PICTURES, check_curve_path, write_curve
from charlie.cli.interrupts import INTERRUPTED, ctrl_c_safe_for_jax
from charlie.cli.options import AsJson, Preset, RuleChanges, Seed, parse_count, rules_from
from charlie.cli.output import print_json, printable, progress_bar
from charlie.files.atomic import check_apart, check_writable

if TYPE_CHECKING:
    from charlie.blackjack.learning.gru.training import Step
    from charlie.blackjack.solver.score import Score

_TRAINED_PER_TEST_ROUND = 50
_FEWEST_TEST_ROUNDS = 100_000
# Grades come ever further apart, since the play improves fastest at first.
_GRADE_GROWTH, _FEWEST_GRADES = 1.6, 10

Grades = list[tuple["Step", "Score"]]


def _picture(what: str) -> Any:
    return typer.Option(metavar="FILE", help=f"{what}, PNG or SVG. [default: beside --out]")


@ctrl_c_safe_for_jax()
def gru(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The .safetensors file to write.")],
    rounds: Annotated[str, typer.Option(metavar="N", help="Rounds to play.")] = "250M",
    spread: Annotated[int, typer.Option(metavar="N", help="The top bet, in table minimums.")] = 12,
    curve: Annotated[Path | None, _picture("The learning curve")] = None,
    weights: Annotated[Path | None, _picture("Each rank's weight beside Hi-Lo's")] = None,
    preset: Preset = None,
    rule: RuleChanges = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Train a recurrent network that reads the cards seen, and bets as well as plays."""
    from charlie.blackjack.learning.extra import require

    require("jax", "equinox", "optax")
    from charlie.blackjack.learning.gru.player import checked_spread
    from charlie.blackjack.learning.gru.policy import KIND
    from charlie.blackjack.learning.model_files import save_model
    from charlie.files.models import check_model_path

    rules, total = rules_from(preset, rule), parse_count(rounds, "--rounds")
    checked_spread(spread)
    check_model_path(out)
    curve = curve or out.with_suffix(".curve.png")
    weights = weights or out.with_suffix(".weights.png")
    check_curve_path(curve)
    check_writable(weights, PICTURES)
    check_apart([("--curve", curve), ("--weights", weights)])
    seed = secrets.randbits(32) if seed is None else seed
    _say(f"Training with seed {seed}: {rules.describe()}.")

    start = time.monotonic()
    grades = _train(rules, total, seed)
    seconds, last = time.monotonic() - start, grades[-1][0]
    facts = {"seed": seed, "rounds": last.rounds, "spread": spread}
    save_model(out, KIND, last.policy.arrays, rules, facts)
    summary = facts | {"seconds": seconds, "rules": rules.to_dict()}
    summary |= _plotted(grades, seed, curve, weights) | _tested(last, spread, seed)
    summary |= {"out": str(out), "curve": str(curve), "weights": str(weights)}
    finished = last.rounds >= total
    if as_json:
        print_json(summary | {"finished": finished})
    else:
        _print_summary(summary)
    if not finished:
        raise typer.Exit(INTERRUPTED)


def _train(rules: Rules, total: int, seed: int) -> Grades:
    from charlie.blackjack.learning.gru.player import Player
    from charlie.blackjack.learning.gru.training import train
    from charlie.blackjack.solver.api import score_chart

    grades: Grades = []
    due = 0.0
    try:
        with progress_bar("Training", total) as advance:
            for step in train(rules, total, seed):
                advance(step.rounds)
                if step.rounds >= min(due, total):
                    score = score_chart(Player(step.policy).chart(rules), rules)
                    grades.append((step, score))
                    _say(f"{step.rounds:>13,} rounds  EV off the top {score.ev:+.3%}")
                    due = min(step.rounds * _GRADE_GROWTH, step.rounds + total / _FEWEST_GRADES)
    except KeyboardInterrupt:
        if not grades:
            raise
        _say("Stopped. Keeping the player that was graded last.")
    return grades


def _plotted(grades: Grades, seed: int, curve: Path, weights: Path) -> dict[str, Any]:
    from charlie.blackjack.learning.gru.evaluation import rank_weights
    from charlie.blackjack.learning.gru.plots import as_tags, write_weights
    from charlie.blackjack.solver.hands import RANK_LETTERS

    last, score = grades[-1]
    series = {"gru, off the top": [(step.rounds, grade.ev) for step, grade in grades]}
    write_curve(curve, f"The recurrent player, seed {seed}", series, score.best_ev)
    tags = as_tags(rank_weights(last.policy, last.policy.rules))
    write_weights(weights, tags)
    return {
        "ev": score.ev,
        "best_ev": score.best_ev,
        "regret": score.best_ev - score.ev,
        "tags": dict(zip(RANK_LETTERS, tags.tolist(), strict=True)),
    }


def _tested(last: "Step", spread: int, seed: int) -> dict[str, Any]:
    from charlie.blackjack.learning.gru.evaluation import winnings

    rounds = max(last.rounds // _TRAINED_PER_TEST_ROUND, _FEWEST_TEST_ROUNDS)
    return {"test": asdict(winnings(last.policy, last.policy.rules, spread, rounds, seed))}


def _print_summary(summary: dict[str, Any]) -> None:
    test, tags = summary["test"], summary["tags"]
    print(f"Off the top, its play is {100 * summary['regret']:.3f} points from the best chart.")
    print(
        f"Betting 1 to {summary['spread']} units on new shoes, its EV is {test['ev']:+.4f} "
        f"± {test['margin']:.4f} units a round (95%, {test['rounds']:,} rounds)."
    )
    print("Its weights: " + "  ".join(f"{rank} {tag:+.1f}" for rank, tag in tags.items()))
    print("{rounds:,} rounds in {seconds:.0f} s, with seed {seed}.".format(**summary))
    print(printable("Wrote {out}, {curve} and {weights}.".format(**summary)))


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
