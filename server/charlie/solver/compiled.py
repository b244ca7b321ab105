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


def compiled(function: F) -> F:
    """Compile on first call, for use from Python. It runs without the GIL."""
    # numba notices a change only in the function's own file. It names cache files after the
    # function, so a name that follows the imported files too keeps the cache from going stale.
    function.__qualname__ += f"_{_fingerprint(function.__module__)}"
    dispatcher = njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # No cache folder is writable.
        dispatcher.enable_caching()
    return cast(F, dispatcher)


def inlined(function: F) -> F:
    """Compile as a piece of other compiled functions."""
    return cast(F, njit(inline="always", error_model="numpy")(function))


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
