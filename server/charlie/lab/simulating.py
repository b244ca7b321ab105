"""The Simulate page's job and routes."""

import secrets
from typing import Any

from fastapi import APIRouter
from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.responses import Response

from charlie.blackjack.game.rules import MAX_SEATS, Rules
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.lab.bodies import Experiment, Seed, download, framed_report
from charlie.lab.jobs import Bench, Job, Stopped, job_routes
from charlie.plugin.specs import Spec

MAX_ROUNDS = 10**10


class NewSimulation(Experiment):
    """`POST /simulation`. Bots are named as installed; files are never read for a page."""

    bots: list[str] = Field(min_length=1, max_length=MAX_SEATS)
    rounds: int = Field(default=100_000, ge=1, le=MAX_ROUNDS)
    seed: Seed | None = None


class SimulationJob(Job):
    """One simulation. A stopped one reports the rounds that it played."""

    def __init__(self, rules: Rules, bots: list[Spec], rounds: int, seed: int) -> None:
        super().__init__()
        self.report: str | None = None
        self._rules = rules
        self._bots = bots
        self._rounds = rounds
        self._seed = seed
        self._played = 0

    def work(self) -> None:
        from charlie.blackjack.analysis.report import report_html
        from charlie.blackjack.simulator.run import Interrupted, simulate

        try:
            result = simulate(
                self._bots,
                self._rounds,
                rules=self._rules,
                seed=self._seed,
                paths=True,
                progress=self._note_progress,
            )
        except Interrupted as interruption:
            result = interruption.result
        self._played = result.rounds
        self.report = report_html(result)
        if result.interrupted:
            raise Stopped

    def status(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "state": self.state,
            "error": self.error,
            "rules": self._rules.to_dict(),
            "bots": [str(bot) for bot in self._bots],
            "rounds": self._rounds,
            "seed": self._seed,
            "played": self._played,
            "has_report": self.report is not None,
        }

    def _note_progress(self, played: int) -> None:
        self._played = played
        self.check_stop()


def routes(bench: Bench[SimulationJob], registry: BlackjackRegistry) -> APIRouter:
    router = job_routes("/simulation", bench, SimulationJob.status)

    def report() -> str:
        if page := bench.latest().report:
            return page
        raise HTTPException(404, "the simulation has no report")

    @router.post("")
    def start(body: NewSimulation) -> dict[str, Any]:
        rules, bots = body.checked_rules(), [Spec.from_network(bot) for bot in body.bots]
        for bot in bots:
            registry.create_bot(bot)  # A bad option must not cost the last run its report.
        seed = secrets.randbits(32) if body.seed is None else body.seed
        job = SimulationJob(rules, bots, body.rounds, seed)
        bench.start(job)
        return job.status()

    @router.get("/report")
    def report_page() -> Response:
        return framed_report(report())

    @router.get("/report.html")
    def report_file() -> Response:
        return download(report(), "report.html", "text/html")

    return router
