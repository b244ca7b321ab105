"""Writing a file so that it is whole or untouched."""

import contextlib
import os
import secrets
import shutil
from pathlib import Path

from charlie.game.errors import CharlieError


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace the file in one step. On an `OSError`, what was there is still there."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        target.write_bytes(data)  # A pipe or a device must not be replaced; a folder raises.
        return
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


def check_writable(path: Path, suffixes: tuple[str, ...] = ()) -> None:
    """Refuse, before long work, a place where its result could not be saved."""
    real = Path(os.path.realpath(path))
    try:
        if real.is_dir():
            problem = "it is a folder"
        elif suffixes and path.suffix.lower() not in suffixes:
            problem = f"its name must end in {' or '.join(suffixes)}"
        elif not real.parent.is_dir():
            problem = f"there is no folder {path.parent}"
        elif real.exists() and not os.access(real, os.W_OK):
            problem = "it is read-only"
        elif (real.is_file() or not real.exists()) and not os.access(real.parent, os.W_OK):
            problem = "its folder is read-only"
        else:
            return
    except OSError as error:
        problem = str(error.strerror)
    raise CharlieError(f"cannot write {path}: {problem}")
