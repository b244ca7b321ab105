"""The entrants of an arena, with what became of every other file that it was given."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, Self

from charlie.headless.submissions.files import Skipped
from charlie.plugin.specs import Spec


@dataclass(frozen=True, slots=True)
class Entrant:
    """A bot in the arena, and the name that the standings give it.

    `source` is the argument that enters it again, and `only` picks it from that download.
    `own_name` is what enters it from `root`, the folder of its author's work. A submission that
    holds nothing to load has a `problem`.
    """

    label: str
    spec: Spec
    student: str | None = None
    student_id: str = ""
    late: bool = False
    files: tuple[str, ...] = ()
    note: str = ""
    problem: str = ""
    source: str = ""
    only: str = ""
    own_name: str = ""
    root: Path | None = None

    def facts(self) -> dict[str, Any]:
        """What the standings say of where it came from."""
        return {
            "student": self.student,
            "student_id": self.student_id or None,
            "late": self.late,
            "files": list(self.files),
            "note": self.note or None,
        }

    def with_own_paths(self, text: str) -> str:
        """The text with paths from the author's folder, which may be a temporary one."""
        for root in (self.root.resolve(), self.root) if self.root and self.root.name else ():
            text = text.replace(f"{root}{os.sep}", "")
        return text


def groups_alike(digests: Iterable[tuple[str, str]]) -> list[list[str]]:
    """The labels that share a digest of their decisions with another label, in groups."""
    groups = defaultdict(list)
    for label, digest in digests:
        groups[digest].append(label)
    return [labels for labels in groups.values() if len(labels) > 1]


class Roster(list[Entrant]):
    """The entrants and the `skipped` files. As a context, it removes what was unpacked for them."""

    def __init__(self) -> None:
        super().__init__()
        self.skipped: list[Skipped] = []
        self._scratch: TemporaryDirectory[str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._scratch:
            self._scratch.cleanup()

    def new_folder(self) -> Path:
        """An empty folder that lasts as long as the roster."""
        if self._scratch is None:
            self._scratch = TemporaryDirectory(prefix="charlie-arena-", ignore_cleanup_errors=True)
        return Path(mkdtemp(dir=self._scratch.name))
