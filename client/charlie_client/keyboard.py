"""Keys from a terminal, or lines from a pipe, without blocking the event loop."""

import asyncio
import os
import sys
import threading
from contextlib import ExitStack, suppress
from typing import Self

_END = "\x04"
_ERASE = "\x7f\b"


class Keyboard:
    """The end of input reads as "q"."""

    def __init__(self) -> None:
        self._keys: asyncio.Queue[str] = asyncio.Queue()
        self._restore = ExitStack()
        self._is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._by_key = False

    def __enter__(self) -> Self:
        if sys.platform != "win32" and self._is_terminal:
            import termios
            import tty

            # A terminal that has been closed has no settings to restore.
            self._restore.enter_context(suppress(termios.error))
            self._restore.callback(termios.tcsetattr, 0, termios.TCSAFLUSH, termios.tcgetattr(0))
            tty.setcbreak(0)
            self._by_key = True
        threading.Thread(target=self._pump, args=[asyncio.get_running_loop()], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._restore.close()

    def forget_early_keys(self) -> None:
        """A key pressed before its question must not stake chips. Quitting still counts."""
        if self._by_key:
            early = [self._keys.get_nowait() for _ in range(self._keys.qsize())]
            if "q" in early or _END in early:
                self._keys.put_nowait(_END)

    async def read(self, *, one_key: bool) -> str:
        line = ""
        while (key := await self._keys.get()) != "\n":
            if key == _END:
                self._keys.put_nowait(_END)
                line = line or "q"
                break
            if key in _ERASE:
                self._echo("\b \b" if line else "")
                line = line[:-1]
            elif key.isprintable():
                line += key
                self._echo(key)
                if self._by_key and (one_key or line in ("q", "?")):
                    break
        if self._by_key or not self._is_terminal:
            print("" if self._by_key else line)
        return line.strip()

    def _echo(self, text: str) -> None:
        if self._by_key:
            print(text, end="", flush=True)

    def _pump(self, loop: asyncio.AbstractEventLoop) -> None:
        # `sys.stdin` has a lock, which a daemon thread must not hold when Python exits.
        with suppress(RuntimeError):
            with suppress(OSError):
                while data := os.read(0, 1024):
                    for key in data.decode(errors="replace"):
                        loop.call_soon_threadsafe(self._keys.put_nowait, key)
            loop.call_soon_threadsafe(self._keys.put_nowait, _END)
