"""The settings of a training run."""

from dataclasses import dataclass
from typing import Any

from charlie import CharlieError

KINDS = ("mlp", "gru")
REWARDS = ("win", "points")
MOST_LAYERS, MOST_WIDTH = 4, 512


class BadTraining(CharlieError, ValueError):
    """Settings that a network cannot be trained with."""

    code = "bad_training"


@dataclass(frozen=True, slots=True)
class Training:
    """Everything that decides a run, so the same settings give the same network.

    `layers` has the widths of the hidden layers, and `memory` those of the GRU's recurrent layers.
    """

    kind: str
    games: int
    seed: int
    reward: str
    discount: float
    layers: tuple[int, ...]
    memory: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        for name, known in (("kind", KINDS), ("reward", REWARDS)):
            if (value := getattr(self, name)) not in known:
                raise BadTraining(f"the {name} is {' or '.join(known)}, not {value!r:.40}")
        if type(self.games) is not int or type(self.seed) is not int or self.games < 1:
            raise BadTraining("the games and the seed are whole numbers, with at least one game")
        if not 0 <= self.discount <= 1:
            raise BadTraining(f"the discount is from 0 to 1, not {self.discount}")
        if self.reward == "win" and self.discount != 1:
            raise BadTraining("the chance of winning has no discount; it goes with --reward points")
        _check_widths("layers", self.layers)
        if self.kind == "gru":
            _check_widths("memory", self.memory)
        elif self.memory:
            raise BadTraining("only the gru has a memory")


def usual_training(kind: str, **changes: Any) -> Training:
    """The default settings, with some changed. A `seed` must be among them."""
    usual: dict[str, Any] = {
        "games": 1_000_000,
        "reward": "win",
        "discount": 0.9 if changes.get("reward") == "points" else 1.0,
        "layers": (128, 128),
        "memory": (64,) if kind == "gru" else (),
    }
    return Training(kind, **usual | changes)


def _check_widths(name: str, widths: tuple[int, ...]) -> None:
    usable = all(type(width) is int and 1 <= width <= MOST_WIDTH for width in widths)
    if not (usable and 1 <= len(widths) <= MOST_LAYERS):
        raise BadTraining(
            f"--{name} takes 1 to {MOST_LAYERS} widths from 1 to {MOST_WIDTH}, such as 128,128"
        )
