"""Checking a plugin in a child process, which may hang or die without harm."""

import json
from dataclasses import dataclass, field
from typing import Any

from charlie.blackjack.checking.cases import record_from
from charlie.blackjack.checking.probe import SET_UP_SECONDS
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.plugins.kinds import Kind
from charlie.plugin.errors import PluginError
from charlie.plugin.workers.process import Died, Process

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
    """The result of a check. `complete` is false if a fault ended the check early."""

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
    try:
        process = Process(f"{__package__}.child", job)
    except Died as death:
        raise PluginError(f"cannot check {spec!r}: {death}") from None
    try:
        return _collect_findings(process, Verdict(spec, kind, seed))
    finally:
        process.kill()


def _collect_findings(process: Process, verdict: Verdict) -> Verdict:
    """Fill in the verdict from the child's messages, until it is done, hangs or crashes."""
    step: dict[str, Any] = {"method": "", "doing": "starting", "table": "", "sketch": None}
    seconds = SET_UP_SECONDS
    known: dict[tuple[str, str, str], Finding] = {}

    def time_allowed(_index: int) -> float:
        return seconds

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
            message = json.loads(process.receive(time_allowed))
        except Died as death:
            if death.status is None:
                note("", "hang", f"there was {death}", death.output or None)
            else:
                ending = f"it ended the process, with the exit code {death.status}"
                note("", "crash", ending, death.output or None)
            return verdict
        if "step" in message:
            step, seconds = message["step"], message["seconds"]
        elif "seconds" in message:
            seconds = message["seconds"]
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
