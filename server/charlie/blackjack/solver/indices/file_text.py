"""A design and its derived indices as the text of a count file."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from charlie.blackjack.game.cards import DECK
from charlie.blackjack.solver.hands import RANK_LETTERS
from charlie.blackjack.solver.indices.derive import Indices, index_keys
from charlie.blackjack.solver.indices.design import Design
from charlie.blackjack.strategy.count_files import VERSION
from charlie.blackjack.strategy.counts import HI_LO, LOWEST_COUNT, BadPlaybook, Count

_SUIT_NAMES = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}


def count_file_text(design: Design, indices: Indices, seed: int, folder: Path = Path()) -> str:
    """The count file, to be saved in `folder`."""
    keys = design_keys(design, folder)
    if indices.insure_at is not None:
        keys["insure_at"] = indices.insure_at
    lines = [
        f"# Indices derived with seed {seed} for {design.rules.describe()}.",
        "# Beside each is its gain over the chart, in minimum bets per 100 rounds.",
        *(f"{key} = {_toml(value)}" for key, value in keys.items()),
        "indices = [",
        *(f"  {_toml(index_keys(p))},  # {100 * gain:.4f}" for p, gain in indices.gains.items()),
        "]",
    ]
    return "\n".join(lines) + "\n"


def design_keys(design: Design, folder: Path = Path()) -> dict[str, Any]:
    """Every key of the count file but the indices."""
    system, count = design.system, design.system.count
    keys: dict[str, Any] = {
        "version": VERSION,
        "tags": {letter: _tag(count, rank + 1) for rank, letter in enumerate(RANK_LETTERS)},
        "count": "true" if count.true_count else "running",
    }
    per_deck = -count.imbalance if count.initial and not count.true_count else 0
    starts = {
        "initial": count.initial - per_deck * design.rules.decks,
        "initial_per_deck": per_deck,
    }
    keys |= {key: value for key, value in starts.items() if value}
    for key in ("deck_estimate", "rounding", "ace_side_count"):
        if getattr(count, key) != getattr(HI_LO, key):
            keys[key] = getattr(count, key)
    if design.chart_path:
        keys["chart"] = str(design.chart_path.resolve())
        with suppress(ValueError):  # No relative path leads to another drive.
            keys["chart"] = os.path.relpath(keys["chart"], folder.resolve())
    keys |= {"raise_from": system.raise_from, "top_at": system.top_at}
    keys |= design.bet_keys() | design.habits
    if list(keys.get("boxes", ())) == [LOWEST_COUNT]:
        keys["boxes"] = keys["boxes"][LOWEST_COUNT]
    return {key: value for key, value in keys.items() if value is not None}


def _tag(count: Count, value: int) -> float | dict[str, float]:
    """A rank's tag, or its tags by colour or suit where they differ."""
    tagged = {(card.suit, count.tag_of(card)) for card in DECK if card.value == value}
    tags = dict(tagged)
    if len(tags) < len(tagged):
        raise BadPlaybook("a count file cannot give tens, jacks, queens and kings different tags")
    if (tags["h"], tags["s"]) != (tags["d"], tags["c"]):
        return {name: tags[suit] for suit, name in _SUIT_NAMES.items()}
    return tags["s"] if tags["s"] == tags["h"] else {"red": tags["h"], "black": tags["s"]}


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return json.dumps(value, ensure_ascii=False)
