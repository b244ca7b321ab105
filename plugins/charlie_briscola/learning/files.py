"""A trained network, and a run's checkpoint, as model files."""

import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from charlie.toolkit.models import BadModel, ModelFile, read_model, write_model
from charlie_briscola.learning.network import Network, Weights, shapes_for
from charlie_briscola.learning.settings import BadTraining, Training

FilePath = str | os.PathLike[str]

NETWORK, CHECKPOINT = "briscola-network", "briscola-checkpoint"


def save_network(
    path: FilePath,
    network: Network,
    facts: dict[str, Any],
    kind: str = NETWORK,
    beside: dict[str, Weights] | None = None,
) -> None:
    """`beside` has further sets of arrays by name, each in the shapes of the weights."""
    arrays = dict(network.weights)
    for group, weights in (beside or {}).items():
        arrays |= {f"{group}/{name}": array for name, array in weights.items()}
    write_model(path, kind, arrays, {}, facts | {"training": asdict(network.training)})


def load_network(path: FilePath) -> Network:
    """The network in a trained model or in a checkpoint."""
    return network_in(read_model(path), path)


def network_in(file: ModelFile, path: FilePath, group: str = "") -> Network:
    """A file's network, or with `group` one that was saved beside it. Raises `BadModel`."""
    name = repr(Path(path).name)
    if file.kind not in (NETWORK, CHECKPOINT):
        raise BadModel(
            f"{name} is not a Briscola network; `charlie train mlp --game briscola` makes one"
        )
    try:
        settings = file.facts["training"]
        widths = {key: tuple(settings[key]) for key in ("layers", "memory")}
        training = Training(**settings | widths)
    except (KeyError, TypeError, BadTraining):
        raise BadModel(f"{name} is damaged: its settings cannot be read") from None
    weights = {}
    for key, shape in shapes_for(training).items():
        array = file.arrays.get(f"{group}/{key}" if group else key)
        if array is None or array.shape != shape or array.dtype != np.float32:
            raise BadModel(f"{name} is damaged: its weights do not fit its layers")
        weights[key] = array
    return Network(training, weights)
