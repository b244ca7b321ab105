"""Checking a plugin in a child process, which may hang or die without harm."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from charlie.blackjack.checking.cases import record_from
from charlie.blackjack.checking.probe import SET_UP_SECONDS
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.plugins.kinds import Kind
from charlie.plugin.errors import PluginError
from charlie.plugin.stack_dumps import ask_for_a_dump, traceback_in
from charlie.plugin.workers.reaper import REAPER

MAX_FINDINGS = 30


@dataclass
class Finding:
    """One fault, where it first showed, and how often it did."""

    problem: str
    message: str
    traceback: str | None
    method: str
    doing: str
    table: str
    record: dict[str, Any] | None
    times: int = 1


@dataclass
class Verdict:
    """`complete` is false if a fault ended the check early."""

    spec: str
    kind: str | None
    seed: int
    rounds: int = 0
    complete: bool = False
    findings: list[Finding] = field(default_factory=list)
    house_edge: dict[str, Any] | None = None


def check_plugin(spec: str, kind: Kind | None, rules: Rules, seed: int) -> Verdict:
    """Check a plugin; `rules` are for a side bet's edge. Raises `PluginError` for a bad spec."""
    job = json.dumps({"spec": spec, "kind": kind, "rules": rules.to_dict(), "seed": seed})
    # -P keeps a random.py in the working folder from hiding the standard library's.
    command = [sys.executable, "-P", "-m", f"{__package__}.child", job]
    mark = REAPER.new_mark()
    with tempfile.TemporaryDirectory(prefix="charlie-check-") as folder:
        stack = Path(folder, "stack")
        with stack.open("wb") as file:
            child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=file,
                env=os.environ | {mark: "1"},
                start_new_session=True,
            )
        lines: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=_pass_on, args=(child.stdout, lines), daemon=True).start()
        try:
            return _listen(child, lines, stack.read_bytes, Verdict(spec, kind, seed))
        finally:
            REAPER.end(child, mark)
            child.wait()


def _pass_on(stream: Any, lines: SimpleQueue[bytes]) -> None:
    with stream:
        whole: Iterable[bytes] = (line for line in stream if line.endswith(b"\n"))
        for line in whole:
            lines.put(line)
    lines.put(b"")


def _listen(
    child: subprocess.Popen[bytes],
    lines: SimpleQueue[bytes],
    stack: Callable[[], bytes],
    verdict: Verdict,
) -> Verdict:
    step: dict[str, Any] = {"method": "", "doing": "starting", "table": "", "sketch": None}
    seconds = SET_UP_SECONDS
    known: dict[tuple[str, str, str], Finding] = {}

    def note(key: str, problem: str, message: str, traceback: str | None = None) -> None:
        if same := known.get((problem, step["method"], key)):
            same.times += 1
        elif len(known) < MAX_FINDINGS or problem in ("hang", "crash"):
            record = step["sketch"] and record_from(step["sketch"])
            where = (step["method"], step["doing"], step["table"])
            finding = Finding(problem, message, traceback, *where, record)
            known[problem, step["method"], key] = finding
            verdict.findings.append(finding)

    while True:
        try:
            line = lines.get(timeout=seconds)
        except Empty:
            ask_for_a_dump(child, stack)
            note(
                "",
                "hang",
                f"there was no answer within {seconds:g} s",
                traceback_in(stack()) or None,
            )
            return verdict
        if not line:
            child.kill()
            ending = f"it ended the process, with the exit code {child.wait()}"
            note("", "crash", ending, traceback_in(stack()) or None)
            return verdict
        message = json.loads(line)
        if "step" in message:
            step, seconds = message["step"], message["seconds"]
        elif "finding" in message:
            note(message["key"], **message["finding"])
        elif "round" in message:
            verdict.rounds += 1
        elif "bad_spec" in message:
            raise PluginError(message["bad_spec"])
        elif "done" in message:
            return verdict
        else:
            vars(verdict).update(message)
