"""What an arena is to show of its rounds, and the command that shows one of them again."""

import os
import shlex
import subprocess
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from json import dumps
from typing import Any

from charlie.headless.submissions.roster import Entrant
from charlie.plugin.workers.supervisor import WorkerLimits


@dataclass(frozen=True, slots=True)
class Watching:
    """Where records and lines of narration go. With `replay`, only that round is told.

    A round is named by its shoe and its number in the shoe, or in a guest game by its number.
    """

    record: Callable[[list[dict[str, Any]]], object] | None = None
    narrate: Callable[[str], object] | None = None
    replay: tuple[int, ...] | None = None

    def wanted(self) -> "Wanted":
        return Wanted(self.record is not None, self.narrate is not None, self.replay)

    def show(self, records: list[dict[str, Any]], story: Iterable[str]) -> None:
        if self.record and records:
            self.record(records)
        for line in story:
            if self.narrate:
                self.narrate(line)


@dataclass(frozen=True, slots=True)
class Wanted:
    """What a task must bring back. Unlike the functions of `Watching`, it can go to any process."""

    records: bool = False
    story: bool = False
    replay: tuple[int, ...] | None = None

    def tells(self, *round_: int) -> bool:
        return self.story and self.replay in (None, round_)


def terms_of(rules: Mapping[str, Any], seed: int, rounds: int, limits: WorkerLimits) -> list[str]:
    """The options that make `charlie arena` deal the same cards under the same limits."""
    words = [f"--seed={seed}", f"--rounds={rounds}"]
    for key, value in rules.items():
        words.append(f"--rule={key}={value if isinstance(value, str) else dumps(value)}")
    if limits.seconds != 1:
        words.append(f"--decision-seconds={limits.seconds:g}")
    if limits.megabytes != WorkerLimits().megabytes:
        words.append(f"--memory={limits.megabytes}")
    return words


def replay_command(entrants: Sequence[Entrant], terms: Sequence[str], round_: str) -> str | None:
    """The command that tells the round again, unless a bot exists only in this process."""
    if not all(each.source for each in entrants):
        return None
    sources: list[str] = []
    for each in entrants:
        if not (each.only and each.source in sources):
            sources.append(each.source)
    only = [f"--only={each.only}" for each in entrants if each.only]
    words = ["charlie", "arena", *sources, *only, *terms, f"--replay={round_}"]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
