"""A trained player's file: its chart, to play by, and its memory, to be fitted again.

It holds no fitted model. skops cannot vouch for scikit-learn's trees, whose indices are followed
unchecked, nor for anyone's own class; plain values and arrays need no trust at all.
"""

import io
import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.learning.extra import require
from charlie.blackjack.learning.regressor.memory import FOLDS, Block
from charlie.blackjack.strategy.chart import Chart
from charlie.core.errors import CharlieError, brief
from charlie.files.atomic import check_writable, write_atomically

SUFFIX = ".skops"
FORMAT, VERSION = "charlie-regressor", 1
_SETTINGS = ("refit_every", "memory", "exploration")
_MOST_BYTES = 1 << 30


class BadModelFile(CharlieError, ValueError):
    """A regressor's file that cannot be read or written."""

    code = "bad_model"


@dataclass(frozen=True, slots=True)
class Saved:
    regressor: str
    rules: Rules
    seed: int
    rounds: int
    settings: dict[str, Any]
    chart: Chart
    blocks: list[Block]


def write_saved(path: Path, saved: Saved) -> None:
    check_writable(path, (SUFFIX,))
    require("skops")
    import skops.io

    content = {
        "format": FORMAT,
        "version": VERSION,
        "regressor": saved.regressor,
        "rules": saved.rules.to_dict(),
        "seed": saved.seed,
        "rounds": saved.rounds,
        "settings": saved.settings,
        "chart": json.dumps(saved.chart.to_dict()),
        "memory": [[block.rounds, *block.arrays()] for block in saved.blocks],
    }
    write_atomically(path, skops.io.dumps(content, compression=zipfile.ZIP_DEFLATED))


def read_saved(path: Path) -> Saved:
    content = _content(path)
    if not isinstance(content, dict) or str(content.get("format")) != FORMAT:
        raise BadModelFile(f"{path} is a skops file, but not one from `charlie train regressor`")
    if type(version := content.get("version")) is not int or version != VERSION:
        raise BadModelFile(f"{path} has version {brief(version)}, and this Charlie reads {VERSION}")
    try:
        return Saved(
            str(content["regressor"]),
            Rules().replace(**content["rules"]),
            int(content["seed"]),
            int(content["rounds"]),
            {key: content["settings"][key] for key in _SETTINGS},
            Chart.from_dict(json.loads(content["chart"])),
            [_block(*block) for block in content["memory"]],
        )
    except (LookupError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise BadModelFile(f"{path} is damaged: {brief(error)}") from None


def _content(path: Path) -> object:
    require("skops")
    import skops.io
    from skops.io.exceptions import UntrustedTypesFoundException

    try:
        data = path.read_bytes()
    except OSError as error:
        raise BadModelFile(f"cannot read {path}: {error.strerror}") from None
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) <= _MOST_BYTES:
                return skops.io.loads(data, trusted=[])
        problem = "unpacks to more than a gigabyte"
    except UntrustedTypesFoundException:
        problem = "holds untrusted types, so it is not from `charlie train regressor`"
    except Exception:  # A damaged archive can fail in any way.
        problem = "is damaged, or is not a skops file (a pickle is never loaded)"
    raise BadModelFile(f"{path} {problem}")


def _block(rounds: Any, rows: Any, sums: Any) -> Block:
    rows, sums = np.array(rows, np.float64), np.array(sums, np.float64)
    if len(rows) and (rows.ndim != 2 or sums.shape[1:] != (FOLDS, 3)):
        raise ValueError("its memory has the wrong shape")
    if not np.isfinite(sums).all():
        raise ValueError("its memory is not finite")
    return Block(int(rounds), dict(zip(map(tuple, rows.tolist()), sums, strict=True)))
