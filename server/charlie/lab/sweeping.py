"""The Sweep page's job and routes."""

import secrets
from typing import TYPE_CHECKING, Any

from fastapi import APIRouter
from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.responses import Response

from charlie.blackjack.game.rules import MAX_SEATS
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.core.errors import CharlieError, brief
from charlie.lab.bodies import Experiment, Seed, download, framed_report
from charlie.lab.jobs import Bench, Job, Stopped, job_routes
from charlie.plugin.specs import Spec, read_value, split_commas

if TYPE_CHECKING:
    from charlie.blackjack.analysis.sweep_results import Sweep

# A sweep stops only between cells, so none may take long.
MAX_ROUNDS = 10**8


class NewSweep(Experiment):
    """`POST /sweep`. `vary` and `options` have a line such as "decks=2,6" for each key."""

    bots: list[str] = Field(min_length=1, max_length=MAX_SEATS)
    vary: str = Field(default="", max_length=2000)
    options: str = Field(default="", max_length=2000)
    rounds: int = Field(default=100_000, ge=1, le=MAX_ROUNDS)
    seed: Seed | None = None


class SweepJob(Job):
    """One sweep. A stopped one reports the cells that it finished."""

    def __init__(self, body: NewSweep, registry: BlackjackRegistry) -> None:
        super().__init__()
        self.result: Sweep | None = None
        self.report: str | None = None
        self._body = body
        self._rules = body.checked_rules()
        self._seed = secrets.randbits(32) if body.seed is None else body.seed
        self._done = self._cells = 0
        self._bots = [Spec.from_network(bot) for bot in body.bots]
        for bot in self._bots:
            registry.create_bot(bot)
        self._vary = {key: list(map(read_value, words)) for key, words in _lists(body.vary).items()}
        # Options are read as a stranger's are, so that none can name a file.
        self._options = {
            key: [Spec.from_network(f"bot:{key}={word}").options[key] for word in words]
            for key, words in _lists(body.options).items()
        }

    def work(self) -> None:
        from charlie.blackjack.simulator.sweep import SweepInterrupted, sweep

        try:
            result = sweep(
                self._bots,
                self._body.rounds,
                rules=self._rules,
                vary=self._vary,
                options=self._options,
                seed=self._seed,
                progress=self._note_progress,
            )
        except SweepInterrupted as interruption:
            result = interruption.result
        if result.rows:
            self.result, self.report = result, result.to_html()
        if result.interrupted:
            raise Stopped

    def status(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "state": self.state,
            "error": self.error,
            **self._body.model_dump(include={"bots", "vary", "options", "rounds"}),
            "rules": self._rules.to_dict(),
            "seed": self._seed,
            "done": self._done,
            "cells": self._cells,
            "has_report": self.report is not None,
        }

    def _note_progress(self, done: int, cells: int) -> None:
        self._done, self._cells = done, cells
        self.check_stop()


def _lists(text: str) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for line in filter(str.strip, text.splitlines()):
        key, equals, values = (part.strip() for part in line.partition("="))
        if not (key.isascii() and key.isidentifier() and equals):
            raise CharlieError(f"write a key and its values, such as decks=2,6, not {brief(line)}")
        lists.setdefault(key, []).extend(filter(str.strip, split_commas(values)))
    return lists


def routes(bench: Bench[SweepJob], registry: BlackjackRegistry) -> APIRouter:
    router = job_routes("/sweep", bench, SweepJob.status)

    def finished() -> "tuple[Sweep, str]":
        job = bench.latest()
        if job.result and job.report:
            return job.result, job.report
        raise HTTPException(404, "the sweep has no report")

    @router.post("")
    def start(body: NewSweep) -> dict[str, Any]:
        job = SweepJob(body, registry)
        bench.start(job)
        return job.status()

    @router.get("/report")
    def report_page() -> Response:
        return framed_report(finished()[1])

    @router.get("/report.html")
    def report_file() -> Response:
        return download(finished()[1], "sweep.html", "text/html")

    @router.get("/sweep.csv")
    def table_file() -> Response:
        return download(finished()[0].to_csv(), "sweep.csv", "text/csv")

    return router
