"""Writing a file so that it is whole or untouched."""

import contextlib
import os
import secrets
import shutil
from pathlib import Path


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
