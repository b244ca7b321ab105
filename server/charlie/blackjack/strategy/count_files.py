"""Reading a counting system from a TOML file."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.strategy.chart import Chart, row_label
from charlie.blackjack.strategy.chart_files import read_charts
from charlie.blackjack.strategy.counts import Count
from charlie.blackjack.strategy.index_plays import IndexPlay
from charlie.blackjack.strategy.ramps import BET_OPTIONS, Bets, checked_count
from charlie.blackjack.strategy.reading.labels import Section, read_label
from charlie.blackjack.strategy.systems import System
from charlie.core.errors import CharlieError, brief, unknown
from charlie.files.text import decode_text, parse_toml

VERSION = 1
MAX_BYTES = 256 * 1024

_COUNT_KEYS = ("insure_at", "raise_from", "top_at")
_KEYS = ("version", "tags", "count", "initial", "initial_per_deck", "chart", "indices")
_RANKS = "A23456789T"
_TENS = ("10", "J", "Q", "K")
_PLAYS = ("stand", "hit", "double", "split", "surrender")
_HAND = re.compile(r"(?:(hard|soft|pair) *)?([0-9]{1,2}|[atjqk])")


class BadCountFile(CharlieError, ValueError):
    """A file that does not describe a counting system."""

    code = "bad_count_file"


@dataclass(frozen=True, slots=True)
class CountFile:
    """What a file says. `charts`, if it names one, is keyed by `double_after_split`."""

    system: System
    initial_per_deck: float
    bets: Bets
    charts: Mapping[bool, Chart] | None

    def system_for(self, rules: Rules) -> System:
        count = self.system.count
        initial = count.initial + self.initial_per_deck * rules.decks
        return replace(self.system, count=replace(count, initial=initial))


def read_count_file(path: Path) -> CountFile:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BadCountFile(f"a count file is at most {MAX_BYTES // 1024} KB")
        return _count_file(parse_toml(decode_text(data)), path.parent)
    except CharlieError as error:
        problem = str(error)
    except OSError as error:
        problem = error.strerror or "it cannot be read"
    raise BadCountFile(f"{path}: {problem}")


def _count_file(data: dict[str, Any], folder: Path) -> CountFile:
    if "version" not in data:
        raise BadCountFile(f"a count file starts with version = {VERSION}")
    if type(data["version"]) is not int:
        raise BadCountFile(f"version is a number without quotes, not {brief(data['version'])}")
    if data["version"] != VERSION:
        raise BadCountFile(f"only version {VERSION} can be read, not {brief(data['version'])}")
    _check_keys(data, (*_KEYS, *_COUNT_KEYS, *BET_OPTIONS))
    kind = data.get("count", "true")
    if kind not in ("true", "running"):
        raise BadCountFile(f'count must be "true" or "running", in quotes, not {brief(kind)}')
    initial = _halves("initial", data.get("initial", 0), 200)
    per_deck = _halves("initial_per_deck", data.get("initial_per_deck", 0), 100)
    counts = {key: checked_count(key, data[key]) for key in _COUNT_KEYS if key in data}
    if {"raise_from", "top_at"} <= counts.keys() and counts["top_at"] < counts["raise_from"]:
        raise BadCountFile("top_at cannot be under raise_from")
    count = Count(_tags(data.get("tags")), initial, kind == "true")
    system = System(count, _index_plays(data.get("indices", [])), **counts)
    bets = Bets(**{key: data[key] for key in BET_OPTIONS if key in data})
    chart = data.get("chart")
    if chart is not None and not (isinstance(chart, str) and chart):
        raise BadCountFile(f"chart must be the path of a chart file, not {brief(chart)}")
    return CountFile(system, per_deck, bets, read_charts(folder / chart) if chart else None)


def _tags(table: object) -> list[float]:
    if not isinstance(table, dict) or not table:
        raise BadCountFile("tags must be a table by rank, such as { 5 = 1, A = -1 }")
    tags: dict[str, float] = {}
    for key, value in table.items():
        rank, tag = _rank("rank in tags", key), _halves(f"the tag of {brief(key)}", value, 20)
        if tags.setdefault(rank, tag) != tag:
            raise BadCountFile(f"tags gives the rank {rank} two values; T is also 10, J, Q and K")
    return [tags.get(rank, 0) for rank in _RANKS]


def _index_plays(entries: object) -> tuple[IndexPlay, ...]:
    if not isinstance(entries, list):
        raise BadCountFile(f"indices must be a list of tables, not {brief(entries)}")
    plays: dict[object, IndexPlay] = {}
    for number, entry in enumerate(entries, start=1):
        try:
            play = _index_play(entry)
        except CharlieError as error:
            raise BadCountFile(f"index {number}: {error}") from None
        decision = Action.STAND if play.action is Action.HIT else play.action
        if plays.setdefault((play.kind, play.value, play.upcard, decision), play) is not play:
            hand = row_label(play.kind, play.value)
            raise BadCountFile(f"index {number}: {hand} against {play.upcard} is decided twice")
    return tuple(plays.values())


def _index_play(entry: object) -> IndexPlay:
    if not isinstance(entry, dict):
        raise BadCountFile(f"it must be a table of hand, upcard, play and from, not {brief(entry)}")
    _check_keys(entry, ("hand", "upcard", "play", "from", "below"))
    for key in ("hand", "upcard", "play"):
        if key not in entry:
            raise BadCountFile(f"it needs the key {key}")
    if ("from" in entry) == ("below" in entry):
        raise BadCountFile("it needs a count, as either from or below")
    play = str(entry["play"]).strip().lower()
    if play not in _PLAYS:
        raise BadCountFile(unknown("play", entry["play"], _PLAYS))
    side = "from" if "from" in entry else "below"
    index, upcard = checked_count(side, entry[side]), _rank("upcard", entry["upcard"])
    rest = (upcard, Action(play), index, side == "below")

    match = _HAND.fullmatch(_spelled_out(str(entry["hand"])))
    kind, name = match.groups("hard") if match else ("", "")
    if kind == "pair":
        return IndexPlay("pair", _RANKS.index(_rank("pair", name)) + 1, *rest)
    if not name.isdigit() or not (12 if kind == "soft" else 4) <= int(name) <= 21:
        examples = '"hard 16", "soft 18" or "pair T"'
        raise BadCountFile(f"hand must be one such as {examples}, not {brief(entry['hand'])}")
    if play == "split":
        raise BadCountFile('only a pair, such as "pair 8", can split')
    return IndexPlay("soft" if kind == "soft" else "hard", int(name), *rest)


def _spelled_out(hand: str) -> str:
    """A hand as a chart's row may name it, such as "A7", in the form "soft 18"."""
    label = read_label(hand, Section())
    if label and label.kind in ("hard", "soft", "pair") and len(label.values) == 1:
        value = label.values[0]
        if label.cards is None:
            return f"{label.kind} {_RANKS[value - 1] if label.kind == 'pair' else value}".lower()
    return hand.strip().lower()


def _rank(what: str, value: object) -> str:
    name = str(value).strip().upper()
    if name not in (*_RANKS, *_TENS):
        raise BadCountFile(f"unknown {what}: {brief(value)}; choose from A, 2 to 9 and T")
    return "T" if name in _TENS else name


def _halves(name: str, value: object, most: int) -> float:
    if (type(value) is int or type(value) is float) and abs(value) <= most and not value * 2 % 1:
        return value
    raise BadCountFile(f"{name} must be a whole or half from -{most} to {most}, not {brief(value)}")


def _check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise BadCountFile(unknown("key", key, known))
