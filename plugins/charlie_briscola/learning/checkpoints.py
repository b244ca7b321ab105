"""Saving a run's progress, so that it can be resumed."""

from pathlib import Path

import jax.numpy as jnp
import optax
from pydantic import BaseModel, Field, ValidationError

from charlie.toolkit.models import BadModel, read_model
from charlie_briscola.learning.files import CHECKPOINT, FilePath, network_in, save_network
from charlie_briscola.learning.run import Progress, Test


class _Facts(BaseModel):
    batches: int = Field(ge=0)
    steps: int = Field(ge=0, lt=2**31)
    earlier: int = Field(ge=1)
    tests: tuple[Test, ...]


def save_checkpoint(path: FilePath, progress: Progress) -> None:
    beside = {f"earlier{place}": each.weights for place, each in enumerate(progress.earlier)}
    beside |= {"adam-mean": progress.adam.mu, "adam-square": progress.adam.nu}
    facts = _Facts(
        batches=progress.batches,
        steps=int(progress.adam.count),
        earlier=len(progress.earlier),
        tests=progress.tests,
    )
    save_network(path, progress.network, facts.model_dump(), CHECKPOINT, beside)


def load_checkpoint(path: FilePath) -> Progress:
    file, name = read_model(path), repr(Path(path).name)
    network = network_in(file, path)
    if file.kind != CHECKPOINT:
        raise BadModel(f"{name} is a finished network, not the checkpoint of a run")
    try:
        facts = _Facts.model_validate(file.facts)
    except ValidationError:
        raise BadModel(f"{name} is damaged: its progress cannot be read") from None
    mean, square = (network_in(file, path, group).weights for group in ("adam-mean", "adam-square"))
    adam = optax.ScaleByAdamState(jnp.asarray(facts.steps, jnp.int32), mean, square)
    earlier = tuple(network_in(file, path, f"earlier{place}") for place in range(facts.earlier))
    return Progress(network, adam, earlier, facts.batches, facts.tests)
