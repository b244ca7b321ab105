"""numba's compiler, with a disk cache that is safe to rely on."""

import hashlib
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., Any])

_OWN_IMPORT = re.compile(rb"^from (charlie[\w.]*) import", re.MULTILINE)

# Python never calls these, and the wrappers that would let it are most of the compile time.
_INNER: dict[str, Any] = {
    "error_model": "numpy",
    "_nrt": False,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


def compiled(function: F) -> F:
    """Compile on first call, for use from Python. It runs without the GIL."""
    return _cached(function, no_cpython_wrapper=False, _nrt=True)


def kernel(function: F) -> F:
    """As `compiled`, for code that allocates nothing and so needs no reference counts.

    numba does not manage to remove those from a loop with many branches, and they are atomic.
    """
    return _cached(function, no_cpython_wrapper=False)


def piece(function: F) -> F:
    """A part of a `kernel`, compiled into each of its callers."""
    return cast(F, njit(forceinline=True, **_INNER)(function))


def rare_piece(function: F) -> F:
    """A part of a `kernel` that is seldom reached, and so is called instead of copied."""
    return cast(F, njit(**_INNER)(function))


def _cached(function: F, **options: Any) -> F:
    # numba notices a change only in the function's own file. It names cache files after the
    # function, so a name that follows the imported files too keeps the cache from going stale.
    function.__qualname__ += f"_{_fingerprint(function.__module__)}"
    dispatcher = njit(nogil=True, **(_INNER | options))(function)
    with suppress(RuntimeError):  # No cache folder is writable.
        dispatcher.enable_caching()
    return cast(F, dispatcher)


@cache
def _fingerprint(module: str) -> str:
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in sources and (file := getattr(sys.modules.get(name), "__file__", None)):
            sources[name] = Path(file).read_bytes()
            waiting += [found.decode() for found in _OWN_IMPORT.findall(sources[name])]
    return hashlib.sha256(b"".join(sources[name] for name in sorted(sources))).hexdigest()[:10]
