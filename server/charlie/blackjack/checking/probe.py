"""Calling a plugin under watch. Each call is announced first, since it may never return."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

from charlie.blackjack.checking.cases import sketch_of
from charlie.blackjack.checking.solver_start import SolverWatch, compile_solver
from charlie.blackjack.game.round import Round
from charlie.blackjack.plugins.hints import add_hint
from charlie.core.errors import BadBet, BadCard, IllegalAction
from charlie.plugin.errors import PluginError, describe_fault
from charlie.plugin.tracebacks import authors_frames, authors_traceback

SLOW_SECONDS = 0.1
SLOW_CALLS = 3
VERY_SLOW_SECONDS = 2.0
HANG_SECONDS = 5.0
SET_UP_SECONDS = 60.0
COMPILING_SECONDS = 180.0

_BREACHES = {IllegalAction: "illegal-play", BadBet: "illegal-bet", BadCard: "bad-card"}
_T = TypeVar("_T")


class TooSlow(BaseException):
    """Ends the check, which at this speed would take minutes."""


class Probe:
    """Sends the parent process what is about to be done, and what was found."""

    def __init__(self, send: Callable[[dict[str, Any]], None]) -> None:
        self.send = send
        self.table = ""
        self.round: Round | None = None
        self.findings = 0
        self._slow: Counter[tuple[str, str]] = Counter()
        self._solver_is_starting = False
        SolverWatch(self._allow_for_solver)

    def announce(self, method: str, doing: str, seconds: float) -> None:
        sketch = self.round and sketch_of(self.table, self.round)
        step = {"method": method, "doing": doing, "table": self.table, "sketch": sketch}
        self.send({"step": step, "seconds": seconds})

    def _allow_for_solver(self) -> None:
        self._solver_is_starting = True
        self.send({"seconds": COMPILING_SECONDS})

    def find(self, problem: str, message: str, *, key: str = "", trace: str | None = None) -> None:
        """Report on the step last announced. Findings with one key are the same fault."""
        self.findings += 1
        found = {"problem": problem, "message": message, "traceback": trace}
        self.send({"finding": found, "key": key or message})

    def call(
        self, method: str, doing: str, question: Callable[[], _T], *, set_up: bool = False
    ) -> _T | None:
        """The answer, or `None` after a fault, which is reported.

        A call that loads Charlie's solver is not timed, and the solver is compiled before the next.
        """
        if self._solver_is_starting and not set_up:
            self._solver_is_starting = False
            self.announce("", "compiling Charlie's solver", COMPILING_SECONDS)
            compile_solver()
        allowed = SET_UP_SECONDS if set_up else HANG_SECONDS
        self.announce(method, doing, COMPILING_SECONDS if self._solver_is_starting else allowed)
        started, answer = time.perf_counter(), None
        try:
            answer = question()
        except TooSlow:
            raise
        except BaseException as error:
            self.blame(error)
        seconds = time.perf_counter() - started
        if seconds > SLOW_SECONDS and not (set_up or self._solver_is_starting):
            self._slow[self.table, method] += 1
            if self._slow[self.table, method] >= SLOW_CALLS or seconds > VERY_SLOW_SECONDS:
                self.find("slow", f"it took {seconds:.2f} s; slow set-up belongs in `prepare`")
                raise TooSlow
        return answer

    def blame(self, error: BaseException) -> None:
        own = authors_frames(error)
        if isinstance(error, Exception):
            add_hint(error)
        message = describe_fault(error)
        if not own:
            for breach, problem in (*_BREACHES.items(), (PluginError, "bad-answer")):
                if isinstance(error, breach):
                    # What else was on offer does not make it another fault.
                    key = (
                        message.partition(";")[0] if breach is IllegalAction else repr(type(error))
                    )
                    self.find(problem, message, key=key)
                    return
        trace = authors_traceback(error) or None
        where = f"{own[-1].filename} {own[-1].lineno}" if own else message
        self.find("exception", message, key=f"{type(error).__name__} {where}", trace=trace)
