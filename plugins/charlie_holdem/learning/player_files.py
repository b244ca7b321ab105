"""A learner as a model file: its settings, and its regressor's numbers or else its samples."""

import json
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from charlie.toolkit.models import BadModel, check_model_path, read_model, write_model
from charlie_holdem.learning.memory import Floats
from charlie_holdem.learning.plain_models import Layers, Trees, from_arrays

SETTINGS = ("name", "raises", "raise_factor", "risk_aversion", "exploration")

_KIND = "holdem-player"
# This leaves room for the settings, within the limit on a model's size.
_MOST_BYTES = 31 * 2**20
_MOST_FEATURES = 100_000


class Saved(NamedTuple):
    """All that a file holds. It has either a `model` or `samples`, with `width` features."""

    class_name: str
    width: int
    settings: dict[str, Any]
    facts: dict[str, Any]
    model: Layers | Trees | None
    samples: Floats | None


def write(path: str | PathLike[str], saved: Saved) -> None:
    check_model_path(path)
    if saved.model:
        arrays = dict(saved.model.arrays())
        if (size := sum(each.nbytes for each in arrays.values())) > _MOST_BYTES:
            raise BadModel(
                f"the regressor takes {size >> 20:,} MiB, and a file holds {_MOST_BYTES >> 20}; "
                "use fewer or smaller trees"
            )
    else:
        assert saved.samples is not None
        arrays = {"samples": saved.samples[-(_MOST_BYTES // saved.samples[0].nbytes) :]}
    about = {"class": saved.class_name, "width": saved.width, "settings": saved.settings}
    try:
        facts = json.loads(json.dumps(saved.facts, allow_nan=False, default=lambda x: x.tolist()))
    except (AttributeError, TypeError, ValueError):
        raise BadModel("`facts` may hold only text, finite numbers, lists and dicts") from None
    write_model(path, _KIND, arrays, {}, {"player": about, "facts": facts})


def read(path: str | PathLike[str]) -> Saved:
    """Raises `BadModel` unless the file is whole."""
    file, name = read_model(path), repr(Path(path).name)
    if file.kind != _KIND:
        raise BadModel(
            f"{name} is not a hold'em player; `charlie train regressor --game holdem` makes one"
        )
    try:
        about, samples = file.facts["player"], file.arrays.get("samples")
        width, settings = about["width"], about["settings"]
        settings = {key: settings[key] for key in (*SETTINGS, "bankroll", "memory")}
        if not 0 < width <= _MOST_FEATURES or (
            samples is not None and samples.shape[1:] != (width + 2,)
        ):
            raise ValueError("the width is wrong")
        model = from_arrays(file.arrays, width) if samples is None else None
        return Saved(
            str(about["class"]), width, settings, dict(file.facts["facts"]), model, samples
        )
    except (IndexError, KeyError, TypeError, ValueError):
        raise BadModel(f"{name} is damaged: its numbers do not fit its settings") from None
