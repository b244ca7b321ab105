"""A file of a download, and the litter that tools leave among people's work."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

Parts = tuple[str, ...]

ENVIRONMENT_MARK = "pyvenv.cfg"

_ENVIRONMENT = "installed packages"
_TOOL_FOLDERS = {
    **dict.fromkeys((".git", ".hg", ".svn"), "version history"),
    **dict.fromkeys(("venv", ".venv", "site-packages", "node_modules", ".tox"), _ENVIRONMENT),
}
_LITTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")


@dataclass(frozen=True, slots=True)
class File:
    """A file, or a tool's whole folder.

    `shown` is its path as the user knows it, through any archives, and `parts` is its path from the
    folder being looked at. `path` is where it is on disk, if it is. It cannot be a bot if it has a
    `reason`, and it is `litter` if no person wrote it. An archive is `unpacked` if its files are
    listed too. `alias` is a second name that it must open by.
    """

    shown: str
    parts: Parts
    path: Path | None = None
    reason: str = ""
    litter: bool = False
    unpacked: bool = False
    alias: str = ""

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def is_code(self) -> bool:
        return self.suffix in (".py", ".ipynb") and not self.reason


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file that is no part of any entry, with the reason and its owner if that is known."""

    path: str
    reason: str
    student: str | None = None
    litter: bool = False

    def to_dict(self) -> dict[str, str | None]:
        return {"path": self.path, "reason": self.reason, "student": self.student}


def tool_folder(parts: Parts, environments: Collection[Parts] = ()) -> tuple[Parts, str] | None:
    """The tool's folder that the path lies in, with what it holds. It is never looked into."""
    for depth, name in enumerate(parts, 1):
        if name in _TOOL_FOLDERS or parts[:depth] in environments:
            return parts[:depth], f"a folder of {_TOOL_FOLDERS.get(name, _ENVIRONMENT)}"
    return None


def litter_reason(parts: Parts) -> str:
    """Why the path is litter, or nothing if it is not."""
    if any(name.lower() in _LITTER or name.startswith(("._", "~$")) for name in parts):
        return "left by an operating system or a tool"
    return "a hidden file, or in a hidden folder" * any(name.startswith(".") for name in parts)
