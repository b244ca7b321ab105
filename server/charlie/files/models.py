"""Trained models as safetensors files, which hold numbers and JSON, and never code."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from charlie.core.errors import CharlieError, brief
from charlie.files.atomic import check_writable, write_atomically

SUFFIX = ".safetensors"
VERSION = 1
MOST_BYTES = 32 * 2**20

# One key, because safetensors writes several in no fixed order, and a seed should fix every byte.
_KEY = "charlie"


class BadModel(CharlieError, ValueError):
    """A model file that cannot be read, or weights that are unfit to save."""

    code = "bad_model"


@dataclass(frozen=True, slots=True)
class ModelFile:
    """A model's arrays, the rules it was trained on, and facts such as its seed."""

    kind: str
    arrays: dict[str, NDArray[Any]]
    rules: dict[str, Any]
    facts: dict[str, Any]


def check_model_path(path: str | os.PathLike[str]) -> None:
    """Refuse, before any training, a place where the model could not be saved and loaded."""
    check_writable(path, (SUFFIX,))


def write_model(
    path: str | os.PathLike[str],
    kind: str,
    arrays: dict[str, NDArray[Any]],
    rules: dict[str, Any],
    facts: dict[str, Any],
) -> None:
    # safetensors copies raw memory, so a transposed view would be saved scrambled.
    dense = {name: np.array(array, order="C") for name, array in arrays.items()}
    if not _all_finite(dense):
        raise BadModel(f"{os.fspath(path)!r} was not written: the weights are not all finite")
    about = {"version": VERSION, "kind": kind, "rules": rules, "facts": facts}
    write_atomically(path, save(dense, {_KEY: json.dumps(about, allow_nan=False)}))


def read_model(path: str | os.PathLike[str]) -> ModelFile:
    name = repr(Path(path).name)
    try:
        with Path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadModel(f"cannot read {name}: {error.strerror or error}") from None
    if len(data) > MOST_BYTES:
        raise BadModel(f"{name} is over {MOST_BYTES >> 20} MiB, too large for a Charlie model")
    foreign = BadModel(f"{name} is not a model that `charlie train` made")
    try:
        arrays = load(data)
    except SafetensorError:
        raise BadModel(f"{name} is damaged, or is not a safetensors file") from None
    except (KeyError, TypeError, ValueError):  # A type of number that numpy lacks.
        raise foreign from None
    try:
        header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])
        about = json.loads(header["__metadata__"][_KEY])
        version = about["version"]
    except (KeyError, TypeError, ValueError, RecursionError):
        raise foreign from None
    if type(version) is int and version > VERSION:
        raise BadModel(f"{name} is in format {brief(version)}, which needs a newer Charlie")
    kind, rules, facts = (about.get(key) for key in ("kind", "rules", "facts"))
    if version != VERSION or (type(kind), type(rules), type(facts)) != (str, dict, dict):
        raise BadModel(f"{name} is damaged: its version, kind, rules or facts are missing")
    if not _all_finite(arrays):
        raise BadModel(f"{name} is damaged: its weights are not all finite")
    return ModelFile(kind, arrays, rules, facts)


def _all_finite(arrays: dict[str, NDArray[Any]]) -> bool:
    return all(np.isfinite(array).all() for array in arrays.values())
