"""Locks between processes. The system frees one when its process ends, however that ends."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from charlie.store.errors import StoreUnavailable

_WAIT_SECONDS = 0.5


@contextmanager
def exclusively(lock_file: Path, refusal: str) -> Iterator[None]:
    """Hold a lock, or raise `refusal` if another process does."""
    lock = FileLock(lock_file, timeout=_WAIT_SECONDS, mode=0o600, thread_local=False)
    try:
        lock_file.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise StoreUnavailable(refusal) from None
    except OSError as error:
        raise StoreUnavailable(f"cannot write {lock_file}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def only_server_of(file: Path) -> Iterator[None]:
    """Keep a second `charlie serve` off a SQLite file, where it would take the first's tables."""
    if other := _open_under_another_name(file):
        raise StoreUnavailable(f"{file} is already in use as {other}, which is the same file")
    refusal = (
        f"{file} is already in use by another `charlie serve`; "
        "stop that one, or give this one another --database"
    )
    with exclusively(Path(f"{file}-lock"), refusal):
        yield


def _open_under_another_name(file: Path) -> str | None:
    """A hard link has a lock file of its own, so only the processes' open files give it away."""
    if file.exists() and file.stat().st_nlink > 1:
        for process in psutil.process_iter(["open_files"]):
            for opened in process.info["open_files"] or ():
                with suppress(OSError):
                    if Path(opened.path) != file and file.samefile(opened.path):
                        return str(opened.path)
    return None
