"""Blackjack's trained networks as model files, with the rules that they were trained on."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from charlie.blackjack.game.rules import Rules
from charlie.core.errors import BadRules
from charlie.files.models import BadModel, read_model, write_model


@dataclass(frozen=True, slots=True)
class Model:
    """A network's arrays, the rules it was trained on, and facts such as its seed."""

    kind: str
    arrays: dict[str, NDArray[Any]]
    rules: Rules
    facts: dict[str, Any]


def save_model(
    path: str | os.PathLike[str],
    kind: str,
    arrays: dict[str, NDArray[Any]],
    rules: Rules,
    facts: dict[str, Any],
) -> None:
    write_model(path, kind, arrays, rules.to_dict(), facts)


def load_model(path: str | os.PathLike[str]) -> Model:
    file = read_model(path)
    try:
        return Model(file.kind, file.arrays, Rules().replace(**file.rules), file.facts)
    except BadRules as error:
        raise BadModel(f"{Path(path).name!r} has bad rules: {error}") from None
