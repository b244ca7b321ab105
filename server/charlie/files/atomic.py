"""Writing a file so that it is whole or untouched, and knowing beforehand that it can be."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from charlie.core.errors import CharlieError, brief

FilePath = str | os.PathLike[str]


class CannotWrite(CharlieError):
    """A file's name or place is wrong, or the disk refused it."""

    code = "cannot_write"


def write_atomically(path: FilePath, data: bytes) -> None:
    """Replace the file in one step. After `CannotWrite`, what was there is still there."""
    try:
        _replace(Path(path), data)
    except OSError as error:
        raise CannotWrite(f"cannot write {path}: {error.strerror}") from None


def check_writable(path: FilePath, suffixes: tuple[str, ...] = ()) -> None:
    """Refuse, before long work, a place where its result could not be saved."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise CannotWrite(f"cannot write {brief(path)}: it is not a file's path")
    try:
        problem = _problem_with(Path(path), suffixes)
    except OSError as error:
        problem = error.strerror
    if problem:
        raise CannotWrite(f"cannot write {path}: {problem}")


def check_apart(
    outputs: Iterable[tuple[str, FilePath | None]],
    inputs: Iterable[tuple[str, FilePath | None]] = (),
) -> None:
    """Refuse an output that would overwrite another, or an input. Each comes with its role."""
    taken = {os.path.realpath(path): role for role, path in inputs if path is not None}
    for role, path in outputs:
        if path is not None:
            if (real := os.path.realpath(path)) in taken:
                raise CannotWrite(f"{taken[real]} and {role} cannot share the file {path}")
            taken[real] = role


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # A pipe or a device must not be replaced; a folder raises.
        return
    target = Path(os.path.realpath(path))
    if target.exists():
        target.open("ab").close()  # Renaming alone would overwrite a read-only file.
    draft = target.with_name(f".charlie-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _problem_with(path: Path, suffixes: tuple[str, ...]) -> str | None:
    if path.is_dir():
        return "it is a folder"
    if suffixes and path.suffix.lower() not in suffixes:
        *others, last = suffixes
        return f"its name must end in {', '.join(others)}{' or ' * bool(others)}{last}"
    if path.exists() and not os.access(path, os.W_OK):
        return "it is read-only"
    if path.exists() and not path.is_file():
        return None
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir():
        return f"there is no folder {folder if path.is_symlink() else path.parent}"
    return None if os.access(folder, os.W_OK | os.X_OK) else "its folder is read-only"
