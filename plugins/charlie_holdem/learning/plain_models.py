"""Fitted scikit-learn regressors as plain arrays, which predict without it, and far sooner.

A linear model or a neural network becomes `Layers`, and one or many trees become `Trees`.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from charlie_holdem.learning.memory import Floats

Arrays = Mapping[str, NDArray[Any]]

_LEAF = -1
_ROWS_COMPARED = 64


@dataclass(frozen=True, slots=True)
class Layers:
    """Weights and biases, with a ReLU between each layer and the next."""

    layers: list[tuple[Floats, Floats]]

    def predict(self, rows: Floats) -> Floats:
        for index, (weights, biases) in enumerate(self.layers):
            rows = (np.maximum(rows, 0) if index else rows) @ weights + biases
        return rows[:, 0]

    def arrays(self) -> Arrays:
        pairs = enumerate(self.layers)
        return {f"{kind}{n}": each for n, p in pairs for kind, each in zip("wb", p, strict=True)}


@dataclass(frozen=True, slots=True)
class Trees:
    """The nodes of all trees, whose leaves are added up. A leaf is its own child on both sides."""

    roots: NDArray[np.int32]
    children: NDArray[np.int32]
    features: NDArray[np.int32]
    thresholds: NDArray[np.float64]
    values: Floats

    def predict(self, rows: Floats) -> Floats:
        nodes, each_row = np.tile(self.roots, (len(rows), 1)), np.arange(len(rows))[:, None]
        while True:
            goes_right = rows[each_row, self.features[nodes]] > self.thresholds[nodes]
            nodes, before = self.children[nodes, goes_right.astype(int)], nodes
            if (nodes == before).all():
                return self.values[nodes].sum(axis=1)  # type: ignore[no-any-return]

    def arrays(self) -> Arrays:
        return asdict(self)


def plain_form(regressor: Any, rows: Floats) -> Layers | Trees | None:
    """The regressor as arrays, if it is of a known build and they predict `rows` as it does."""
    rows = rows[-_ROWS_COMPARED:]
    if not type(regressor).__module__.startswith("sklearn."):
        return None
    try:
        plain = _copied(regressor)
        found, expected = plain.predict(rows), np.ravel(regressor.predict(rows))
    except (AttributeError, IndexError, TypeError, ValueError):
        return None
    return plain if np.allclose(found, expected, 1e-3, 1e-3 * np.abs(expected).max()) else None


def from_arrays(arrays: Arrays, width: int) -> Layers | Trees:
    """Raises `ValueError` or the like unless they make a model that takes `width` features."""
    model: Layers | Trees
    if "roots" in arrays:
        model = Trees(**arrays)
        own = np.arange(len(model.children))[:, None]
        nodes = {len(each) for each in (own, model.features, model.thresholds, model.values)}
        # A child that comes before its parent could make a path go round for ever.
        is_sound = (own <= model.children).all() and model.children.max() < len(own)
        if not (is_sound and len(nodes) == 1 and np.isin(model.features, range(width)).all()):
            raise ValueError("the trees are broken")
    else:
        model = Layers([(arrays[f"w{n}"], arrays[f"b{n}"]) for n in range(len(arrays) // 2 or 1)])
    if model.predict(np.zeros((2, width), np.float32)).shape != (2,):
        raise ValueError("the arrays give no single number for a row")
    return model


def _copied(regressor: Any) -> Layers | Trees:
    if hasattr(regressor, "coefs_"):
        pairs = zip(regressor.coefs_, regressor.intercepts_, strict=True)
        return Layers([(w.astype(np.float32), b.astype(np.float32)) for w, b in pairs])
    if hasattr(regressor, "coef_"):
        weights = np.reshape(regressor.coef_, (-1, 1)).astype(np.float32)
        return Layers([(weights, np.ravel(regressor.intercept_).astype(np.float32))])
    members = [regressor] if hasattr(regressor, "tree_") else regressor.estimators_
    trees = [each.tree_ for each in np.ravel(members)]
    if hasattr(regressor, "init_"):
        return _joined(trees, regressor.learning_rate, regressor.init_.constant_.item())
    return _joined(trees, 1 / len(trees), 0)


def _joined(trees: list[Any], weight: float, base: float) -> Trees:
    sizes = [tree.node_count for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])
    sides = np.concatenate([np.c_[tree.children_left, tree.children_right] for tree in trees])
    own = np.arange(len(sides))[:, None]
    children = np.where(sides == _LEAF, own, sides + roots.repeat(sizes)[:, None])
    values = np.concatenate([tree.value.ravel() for tree in trees]) * weight + base / len(trees)
    return Trees(
        roots.astype(np.int32),
        children.astype(np.int32),
        np.concatenate([tree.feature for tree in trees]).clip(0).astype(np.int32),
        np.concatenate([tree.threshold for tree in trees]),
        values.astype(np.float32),
    )
