"""`charlie train mlp`."""

import secrets
import sys
from dataclasses import asdict
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from charlie.blackjack.learning.curves import check_curve_path, write_curve
from charlie.blackjack.learning.mlp.settings import Settings
from charlie.cli.interrupts import INTERRUPTED, ctrl_c_safe_for_jax
from charlie.cli.options import AsJson, Preset, RuleChanges, Seed, parse_count, rules_from
from charlie.cli.output import print_json, print_table, printable, progress_bar

if TYPE_CHECKING:
    from charlie.blackjack.learning.mlp.run import Checkpoint, QLearning

_USUAL = Settings()


@ctrl_c_safe_for_jax()
def mlp(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The .safetensors file to write.")],
    rounds: Annotated[
        str, typer.Option(metavar="N", help="Rounds to play.")
    ] = f"{_USUAL.rounds:,}",
    updates: Annotated[
        str, typer.Option(metavar="N", help="Gradient steps to take.")
    ] = f"{_USUAL.updates:,}",
    discount: Annotated[
        float, typer.Option(metavar="X", help="What a hand's next decision counts for, 0 to 1.")
    ] = _USUAL.discount,
    reward: Annotated[
        str, typer.Option(metavar="chips|win", help="Chips won, or the chance of winning the hand.")
    ] = _USUAL.reward,
    curve: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="The learning curve, PNG or SVG. [default: beside --out]"
        ),
    ] = None,
    preset: Preset = None,
    rule: RuleChanges = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Train a small network by Q-learning."""
    from charlie.blackjack.learning.extra import require

    require("jax", "equinox", "optax")
    from charlie.files.models import check_model_path

    rules = rules_from(preset, rule)
    counts = parse_count(rounds, "--rounds"), parse_count(updates, "--updates")
    settings = Settings(*counts, discount, reward)
    check_model_path(out)
    curve = curve or out.with_suffix(".curve.png")
    check_curve_path(curve)
    seed = secrets.randbits(32) if seed is None else seed
    _say(f"Training with seed {seed}: {rules.describe()}.")
    from charlie.blackjack.learning.mlp.run import QLearning

    run = QLearning(rules, settings, seed)
    finished = _train(run)
    _save(run, out, curve)
    if as_json:
        print_json(_summary(run) | {"out": str(out), "curve": str(curve), "finished": finished})
    else:
        _print_summary(run, out, curve)
    if not finished:
        raise typer.Exit(INTERRUPTED)


def _train(run: "QLearning") -> bool:
    """False if it was stopped early, with a checkpoint to keep."""
    try:
        with progress_bar("Training", run.settings.rounds) as advance:
            for checkpoint in run.checkpoints(advance):
                _say(_progress_line(checkpoint))
    except KeyboardInterrupt:
        if not run.history:
            raise
        _say("Stopped. Keeping the last checkpoint.")
        return False
    return True


def _progress_line(checkpoint: "Checkpoint") -> str:
    leads = (f"{n.replace('_', ' ')} {100 * lead:+.2f}" for n, lead in checkpoint.leads.items())
    return f"{checkpoint.rounds:>11,} rounds  EV {checkpoint.ev:+.3%}  lead on {', '.join(leads)}"


def _save(run: "QLearning", out: Path, curve: Path) -> None:
    from charlie.blackjack.learning.mlp.network import KIND, arrays_of
    from charlie.blackjack.learning.model_files import save_model

    last = run.history[-1]
    facts = {"seed": run.seed, "settings": asdict(run.settings), "rounds": last.rounds}
    save_model(out, KIND, arrays_of(last.layers), run.rules, facts)
    rounds, evs = [c.rounds for c in run.history], [c.ev for c in run.history]
    series = {
        KIND: list(zip(rounds, evs, strict=True)),
        "best earlier checkpoint": list(zip(rounds[1:], accumulate(evs, max), strict=False)),
        **{name: [(played, ev) for played in rounds] for name, ev in run.rivals.items()},
    }
    drawn = {name: points for name, points in series.items() if points}
    write_curve(curve, f"Q-learning, seed {run.seed}", drawn, run.rivals["basic"])


def _summary(run: "QLearning") -> dict[str, Any]:
    last, best_ev = run.history[-1], run.rivals["basic"]
    return {
        "seed": run.seed,
        "rules": run.rules.to_dict(),
        "settings": asdict(run.settings),
        "rounds": last.rounds,
        "seconds": last.seconds,
        "ev": last.ev,
        "best_ev": best_ev,
        "regret": best_ev - last.ev,
        "insures": last.insures,
        "rivals": run.rivals,
        "checkpoints": [{"rounds": c.rounds, "ev": c.ev, "leads": c.leads} for c in run.history],
    }


def _print_summary(run: "QLearning", out: Path, curve: Path) -> None:
    last = run.history[-1]
    rows = [["Player", "EV", "The network's lead"], ["mlp", f"{last.ev:+.3%}", ""]]
    for name, lead in last.leads.items():
        label = name if name in run.rivals else f"{name.replace('_', ' ')} checkpoint"
        rows.append([label, f"{last.ev - lead:+.3%}", f"{100 * lead:+.3f} points"])
    print_table(rows, "<>>")
    if last.insures:
        print("It takes insurance, which its EV here leaves out.")
    print(f"Rounds: {last.rounds:,}, in {last.seconds:.0f} s, with seed {run.seed}.")
    print(printable(f"Wrote {out} and {curve}."))


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
