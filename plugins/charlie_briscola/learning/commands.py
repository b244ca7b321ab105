"""`charlie train mlp --game briscola`, and `train gru`. JAX is loaded only when one runs."""

import re
import secrets
import shlex
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from charlie.toolkit import check_apart, check_writable, require
from charlie.toolkit.commands import (
    INTERRUPTED,
    AsJson,
    Seed,
    ctrl_c_safe_for_jax,
    parse_count,
    print_json,
    printable,
    progress_bar,
)
from charlie_briscola.learning.settings import BadTraining, usual_training

if TYPE_CHECKING:
    from charlie_briscola.learning.run import Progress

_SECONDS_BETWEEN_CHECKPOINTS = 30
_FINAL_TEST_GAMES = 4000


def _option(metavar: str, what: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=what)


_Out = Annotated[Path, _option("FILE", "The .safetensors file to write.")]
_Games = Annotated[str | None, _option("N", "Games to play. [default: 1M]", "--games", "--rounds")]
_Reward = Annotated[
    str | None,
    _option("win|points", "The chance of winning, or each trick's points. [default: win]"),
]
_Discount = Annotated[
    float | None, _option("X", "What the next trick's points count for, 0 to 1. [default: 0.9]")
]
_Layers = Annotated[str | None, _option("N,N", "The hidden layers' widths. [default: 128,128]")]
_Memory = Annotated[str | None, _option("N,N", "The recurrent layers' widths. [default: 64]")]
_Curve = Annotated[Path | None, _option("FILE", "The plot, PNG or SVG. [default: beside --out]")]
_Checkpoint = Annotated[
    Path | None, _option("FILE", "Where the run is kept until it ends. [default: beside --out]")
]
_Resume = Annotated[Path | None, _option("FILE", "Continue this checkpoint, with its settings.")]


@dataclass(frozen=True, slots=True)
class _Files:
    out: Path
    curve: Path
    checkpoint: Path


def mlp(
    out: _Out,
    games: _Games = None,
    reward: _Reward = None,
    discount: _Discount = None,
    layers: _Layers = None,
    curve: _Curve = None,
    checkpoint: _Checkpoint = None,
    resume: _Resume = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Train a Briscola network that sees the state, by Q-learning."""
    given = _settings_given(games, reward, discount, seed, layers=layers)
    _run("mlp", given, _checked_files(out, curve, checkpoint or resume, resume), resume, as_json)


def gru(
    out: _Out,
    games: _Games = None,
    reward: _Reward = None,
    discount: _Discount = None,
    layers: _Layers = None,
    memory: _Memory = None,
    curve: _Curve = None,
    checkpoint: _Checkpoint = None,
    resume: _Resume = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Train a Briscola network that reads the tricks and remembers for itself, by Q-learning."""
    given = _settings_given(games, reward, discount, seed, layers=layers, memory=memory)
    _run("gru", given, _checked_files(out, curve, checkpoint or resume, resume), resume, as_json)


def _settings_given(
    games: str | None,
    reward: str | None,
    discount: float | None,
    seed: int | None,
    **widths: str | None,
) -> dict[str, Any]:
    given: dict[str, Any] = {
        "games": None if games is None else parse_count(games, "--games"),
        "reward": reward and reward.strip().lower(),
        "discount": discount,
        "seed": seed,
    }
    for name, text in widths.items():
        if text is not None:
            # A word that is no number stays as it is, for `Training` to refuse.
            words = re.split(r"\s*[,x ]\s*", text.strip())
            given[name] = tuple(int(w) if w.isdecimal() and len(w) < 9 else w for w in words)
    return {name: value for name, value in given.items() if value is not None}


def _checked_files(
    out: Path, curve: Path | None, checkpoint: Path | None, resume: Path | None
) -> _Files:
    from charlie.toolkit.models import check_model_path

    check_model_path(out)
    curve = curve or out.with_suffix(".curve.png")
    if checkpoint is None:
        checkpoint = out.with_suffix(".checkpoint.safetensors")
    if checkpoint != resume and checkpoint.exists():
        raise BadTraining(
            f"{str(checkpoint)!r} holds an unfinished run: go on with --resume, or delete it"
        )
    check_model_path(checkpoint)
    check_writable(curve, (".png", ".svg"))
    check_writable(curve.with_suffix(".csv"))
    check_apart([("--out", out), ("the checkpoint", checkpoint)])
    return _Files(out, curve, checkpoint)


@ctrl_c_safe_for_jax()
def _run(
    kind: str, given: dict[str, Any], files: _Files, resume: Path | None, as_json: bool
) -> None:
    require("jax", "optax")
    started, progress = time.monotonic(), _first_progress(kind, given, resume)
    training = progress.network.training
    _say(f"Training the {kind} on {training.games:,} games, with seed {training.seed}.")
    progress = _trained(progress, files.checkpoint)
    summary: dict[str, Any] = asdict(training) | {"game": "briscola", "finished": progress.finished}
    summary |= {"games": progress.games, "seconds": time.monotonic() - started}
    summary |= _finish(progress, files) if progress.finished else _pause(progress, files)
    if as_json:
        print_json(summary)
    elif progress.finished:
        for name, share in summary["wins"].items():
            print(f"It wins {share:.1%} of {_FINAL_TEST_GAMES:,} games against {name}.")
        print("{games:,} games in {seconds:.0f} s, with seed {seed}.".format(**summary))
        print(printable("Wrote {out} and {curve}.".format(**summary)))
    if not progress.finished:
        raise typer.Exit(INTERRUPTED)


def _first_progress(kind: str, given: dict[str, Any], resume: Path | None) -> "Progress":
    # The settings are checked first, since loading JAX takes seconds.
    fresh = None if resume else usual_training(kind, **{"seed": secrets.randbits(32)} | given)
    from charlie_briscola.learning.checkpoints import load_checkpoint
    from charlie_briscola.learning.run import begin

    if fresh:
        return begin(fresh)
    assert resume is not None
    progress = load_checkpoint(resume)
    saved = asdict(progress.network.training)
    for name, value in ({"kind": kind} | given).items():
        if value != saved[name]:
            raise BadTraining(
                f"the run in {str(resume)!r} has the {name} {saved[name]}, not {value}; "
                "a resumed run keeps its settings"
            )
    return progress


def _trained(progress: "Progress", checkpoint: Path) -> "Progress":
    """The run's last progress: at its end, or at Ctrl-C."""
    from charlie_briscola.learning.checkpoints import save_checkpoint
    from charlie_briscola.learning.run import train

    saved_at = time.monotonic()
    try:
        with progress_bar("Training", progress.network.training.games) as advance:
            for progress in train(progress):  # noqa: B020
                advance(progress.games)
                if progress.tests and (test := progress.tests[-1]).games == progress.games:
                    losses = "{:.1%} to random, {:.1%} to greedy, {:.1%} to the previous best"
                    _say(f"{test.games:>11,} games  lost {losses.format(*test.lost)}")
                if time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
                    save_checkpoint(checkpoint, progress)
                    saved_at = time.monotonic()
    except KeyboardInterrupt:
        pass
    save_checkpoint(checkpoint, progress)
    return progress


def _pause(progress: "Progress", files: _Files) -> dict[str, Any]:
    words = ["charlie", "train", progress.network.training.kind, "--game", "briscola"]
    words += ["--out", str(files.out), "--resume", str(files.checkpoint)]
    _say(f"Stopped after {progress.games:,} games. To go on:\n  {shlex.join(words)}")
    if progress.tests:
        _plot(progress, files.curve)
    return {"checkpoint": str(files.checkpoint)}


def _finish(progress: "Progress", files: _Files) -> dict[str, Any]:
    import numpy as np

    from charlie_briscola.learning.files import save_network
    from charlie_briscola.learning.run import shares

    network = progress.network
    random = np.random.default_rng([0, 0, network.training.seed % 2**64])
    wins = {bot: shares(network, bot, _FINAL_TEST_GAMES, random)[0] for bot in ("random", "greedy")}
    save_network(files.out, network, {})
    _plot(progress, files.curve)
    files.checkpoint.unlink()
    return {"wins": wins, "out": str(files.out), "curve": str(files.curve)}


def _plot(progress: "Progress", path: Path) -> None:
    from charlie_briscola.learning.curve import write_curve

    title = "Briscola's {kind}, with the reward '{reward}' and seed {seed}"
    write_curve(path, title.format(**asdict(progress.network.training)), progress.tests)


def _say(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)
