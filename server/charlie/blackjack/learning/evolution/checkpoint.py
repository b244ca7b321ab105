"""An evolution's whole state in one file: gzipped JSON, whose checksum shows any damage."""

import base64
import gzip
import json
import math
import os
import zlib
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.game import Array
from charlie.blackjack.learning.evolution.run import Evolution, Generation
from charlie.blackjack.learning.evolution.settings import Settings
from charlie.blackjack.strategy.chart import Chart
from charlie.core.errors import CharlieError, brief
from charlie.files.atomic import write_atomically

FORMAT = "charlie-evolution"
VERSION = 1

_GZIP_START = b"\x1f\x8b"
_FIGURES = ("seconds", "best_fitness", "mean_fitness", "ev")


class BadCheckpoint(CharlieError):
    """A checkpoint that cannot be read or written."""

    code = "bad_checkpoint"


@dataclass(frozen=True, slots=True)
class Checkpoint:
    rules: Rules
    settings: Settings
    seed: int
    genes: Array
    history: tuple[Generation, ...]

    def resume(self) -> Evolution:
        return Evolution(self.rules, self.settings, self.seed, self.genes, self.history)


def write_checkpoint(evolution: Evolution, path: str | os.PathLike[str]) -> None:
    """Replace the file in one step, so that a crash leaves the previous checkpoint."""
    genes = np.asarray(evolution.genes, np.uint8)
    charts = {each.chart: None for each in evolution.history}
    places = {chart: place for place, chart in enumerate(charts)}
    state = {
        "format": FORMAT,
        "version": VERSION,
        "rules": evolution.rules.to_dict(),
        "settings": asdict(evolution.settings),
        "seed": evolution.seed,
        "shape": genes.shape,
        "genes": base64.b64encode(genes.tobytes()).decode(),
        "charts": [chart.to_dict() for chart in charts],
        "history": [
            {field.name: getattr(each, field.name) for field in fields(each)}
            | {"chart": places[each.chart]}
            for each in evolution.history
        ],
    }
    write_atomically(path, gzip.compress(json.dumps(state).encode(), 3, mtime=0))


def read_checkpoint(path: str | os.PathLike[str]) -> Checkpoint:
    state = _read_state(Path(path))
    version = state.get("version")
    if type(version) is int and version > VERSION:
        raise BadCheckpoint(
            f"{path} is a version {version} checkpoint, from a newer Charlie; upgrade to resume it"
        )
    try:
        return _checkpoint(state)
    except (CharlieError, LookupError, OverflowError, TypeError, ValueError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise BadCheckpoint(f"the checkpoint {path} is damaged: {cause}") from None


def _read_state(path: Path) -> dict[str, Any]:
    foreign = BadCheckpoint(f"{path} is not a checkpoint of charlie evolve")
    try:
        with path.open("rb") as file:
            if file.read(len(_GZIP_START)) != _GZIP_START:
                raise foreign
            state = json.loads(gzip.decompress(_GZIP_START + file.read()))
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise BadCheckpoint(f"the checkpoint {path} is damaged: cut short or altered") from None
    except OSError as error:
        raise BadCheckpoint(f"cannot read {path}: {error.strerror}") from None
    except (RecursionError, ValueError):
        raise foreign from None
    if not isinstance(state, dict) or state.get("format") != FORMAT:
        raise foreign
    return state


def _checkpoint(state: dict[str, Any]) -> Checkpoint:
    if state["version"] != VERSION:
        raise ValueError(f"there is no version {brief(state['version'])}")
    genes = np.frombuffer(base64.b64decode(state["genes"], validate=True), np.uint8)
    charts = dict(enumerate(map(Chart.from_dict, state["charts"])))
    return Checkpoint(
        Rules().replace(**state["rules"]),
        Settings(**state["settings"]),
        _whole(state["seed"]),
        genes.reshape(state["shape"]).copy(),
        tuple(_generation(n, row, charts) for n, row in enumerate(state["history"], start=1)),
    )


def _generation(number: int, row: dict[str, Any], charts: dict[int, Chart]) -> Generation:
    if row["number"] != number or not all(math.isfinite(row[name]) for name in _FIGURES):
        raise ValueError(f"generation {number} is missing or has a figure that is no number")
    return Generation(
        number=number,
        rounds=_whole(row["rounds"]),
        wrong_cells=tuple((str(label), str(upcard)) for label, upcard in row["wrong_cells"]),
        chart=charts[row["chart"]],
        **{name: row[name] for name in _FIGURES},
    )


def _whole(value: object) -> int:
    if type(value) is not int:
        raise ValueError(f"{brief(value)} is not a whole number")
    return value
