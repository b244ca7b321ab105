"""Keeping Ctrl-C from being lost inside a library."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from charlie.game.errors import caused_by_ctrl_c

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
        repeats.append(threading.Timer(_REPEAT_SECONDS, _press_ctrl_c))
        repeats[-1].start()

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


def _press_ctrl_c() -> None:
    main_thread = threading.main_thread().ident
    if sys.platform != "win32" and main_thread is not None:
        signal.pthread_kill(main_thread, signal.SIGINT)  # This also ends a wait for a lock.
    else:
        signal.raise_signal(signal.SIGINT)
