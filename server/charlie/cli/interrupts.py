"""Keeping Ctrl-C from being lost inside a library."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType

from charlie.core.errors import caused_by_ctrl_c

INTERRUPTED = 130
_REPEAT_SECONDS = 0.1


@contextmanager
def reliable_ctrl_c() -> Iterator[None]:
    """Repeat a Ctrl-C that Python dropped, and exit quietly on one that became another error.

    Python drops an exception that is raised in a finaliser or in a callback from C. Both JAX, at
    each garbage collection, and numba, while it compiles, spend much of their time in those.
    """
    report = sys.unraisablehook
    repeats: list[threading.Timer] = []

    def repeat_if_ctrl_c(dropped: "sys.UnraisableHookArgs") -> None:
        if dropped.exc_value is None or not caused_by_ctrl_c(dropped.exc_value):
            report(dropped)
            return
        # Sent at once, the signal would be raised in this hook, and dropped again.
        repeats.append(_ctrl_c_soon())

    sys.unraisablehook = repeat_if_ctrl_c
    try:
        yield
    except (Exception, KeyboardInterrupt) as error:
        # A callback that was cut short can make its library fail before the repeat arrives.
        if repeats or caused_by_ctrl_c(error):
            sys.exit(INTERRUPTED)
        raise
    finally:
        sys.unraisablehook = report
        for repeat in repeats:
            repeat.cancel()


@contextmanager
def ctrl_c_safe_for_jax() -> Iterator[None]:
    """Put Ctrl-C off while JAX loads or compiles, since stopping it there crashes the process."""
    repeats: list[threading.Timer] = []

    def stop_or_put_off(_: int, frame: FrameType | None) -> None:
        if not any(_jax_is_busy(caller) for caller, _ in walk_stack(frame)):
            raise KeyboardInterrupt
        repeats.append(_ctrl_c_soon())

    handler = signal.getsignal(signal.SIGINT)
    if handler is signal.default_int_handler:  # A background job goes on ignoring Ctrl-C.
        signal.signal(signal.SIGINT, stop_or_put_off)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        for repeat in repeats:
            repeat.cancel()


def _jax_is_busy(frame: FrameType) -> bool:
    function = frame.f_code.co_name
    in_jax = frame.f_globals.get("__name__", "").startswith("jax")
    return bool(in_jax) and (function == "<module>" or "compile" in function)


def _ctrl_c_soon() -> threading.Timer:
    timer = threading.Timer(_REPEAT_SECONDS, _press_ctrl_c)
    timer.start()
    return timer


def _press_ctrl_c() -> None:
    main_thread = threading.main_thread().ident
    if sys.platform != "win32" and main_thread is not None:
        signal.pthread_kill(main_thread, signal.SIGINT)  # This also ends a wait for a lock.
    else:
        signal.raise_signal(signal.SIGINT)
