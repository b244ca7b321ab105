"""numba's compiler, with a disk cache that is safe to rely on."""

import hashlib
import re
import sys
import threading
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba import njit, typeof, types
from numba.extending import overload, register_jitable, typeof_impl
from numpy.typing import NDArray

from charlie.core.errors import caused_by_ctrl_c

F = TypeVar("F", bound=Callable[..., Any])

_OWN_IMPORT = re.compile(rb"^from (charlie[\w.]*) import", re.MULTILINE)

# Division by zero gives inf or nan, as in NumPy, so that no division needs a test.
_OPTIONS: dict[str, Any] = {"error_model": "numpy"}
_INLINED = _OPTIONS | {"forceinline": True}


def compiled(function: F) -> F:
    """Compile a function on its first call, with a disk cache. It runs without the GIL."""
    return cast(F, _Cached(function))


def piece(function: F) -> F:
    """Let compiled code use a function, which is copied into each caller."""
    return register_jitable(**_INLINED)(function)


def rare_piece(function: F) -> F:
    """Let compiled code use a function that is seldom reached, and so is called, not copied."""
    return register_jitable(**_OPTIONS)(function)


def borrowed(array: NDArray[Any]) -> NDArray[Any]:
    """A view of a C-contiguous array that does not keep it alive, for use in compiled loops.

    numba counts the references to an array, atomically, whenever it is passed to a piece, and does
    not manage to remove that from a loop with many branches. A `carray` has no count. So a loop
    starts by borrowing the arrays that its caller holds, and must not return or store the views.
    """
    return array


_BORROWING: Any = _INLINED | {"locals": {"address": types.voidptr}}


@overload(borrowed, jit_options=_BORROWING, strict=False)
def _compile_borrowed(array: Any) -> Callable[[Any], Any] | None:
    def view(array: Any) -> Any:
        address = array.ctypes.data
        return numba.carray(address, array.shape, array.dtype)  # type: ignore[attr-defined]

    return view if array.layout == "C" else None


class _Cached:
    """A compiled function that is compiled afresh when its disk cache cannot be read or written."""

    def __init__(self, function: Callable[..., Any]) -> None:
        # numba notices a change only in the function's own file. It names cache files after the
        # function, so a name that follows the imported files too keeps the cache from going stale.
        function.__qualname__ += f"_{_fingerprint(function.__module__)}"
        self._compile: Callable[..., Any] = partial(njit, function, nogil=True, **_OPTIONS)
        try:
            self.dispatcher: Any = self._compile(cache=True)
        except RuntimeError:  # No cache folder is writable.
            self.dispatcher = self._compile()
        _ALL_CACHED.append(self)

    def __call__(self, *arguments: Any) -> Any:
        for remedy in (_Cached._empty_cache, _Cached._give_up_cache):
            tried = self.dispatcher
            try:
                return tried(*arguments)
            except Exception as error:  # A damaged cache makes pickle raise almost anything.
                if caused_by_ctrl_c(error):
                    raise KeyboardInterrupt from None
                if tuple(map(typeof, arguments)) in tried.signatures:
                    if not isinstance(error, OSError):
                        raise  # The function itself failed.
                    return tried(*arguments)  # It is compiled, and only saving it failed.
            with _REPAIRING:
                # Another thread may have met the same fault, and repaired it already.
                if self.dispatcher is tried:
                    # The fault may lie in the cache of any function that this one calls.
                    for function in _ALL_CACHED:
                        remedy(function)
        return self.dispatcher(*arguments)

    def _empty_cache(self) -> None:
        try:
            dispatcher = self._compile(cache=True)
            dispatcher.recompile()  # It has compiled nothing yet, so this only empties the cache.
        except (RuntimeError, OSError):
            dispatcher = self._compile()
        self.dispatcher = dispatcher

    def _give_up_cache(self) -> None:
        self.dispatcher = self._compile()


_ALL_CACHED: list[_Cached] = []
_REPAIRING = threading.Lock()
# This lets one compiled function call another.
typeof_impl.register(_Cached, lambda function, _: typeof(function.dispatcher))  # type: ignore[no-untyped-call]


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
