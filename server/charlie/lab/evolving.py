"""The Evolve page's job and routes."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, fields
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.responses import Response

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.learning.evolution.settings import BadSettings, Settings
from charlie.core.errors import CharlieError, brief, unknown
from charlie.headless.executors import Executor, Result, Task, open_executor
from charlie.lab.bodies import Experiment, Seed, download
from charlie.lab.jobs import Bench, Job

if TYPE_CHECKING:
    from charlie.blackjack.learning.evolution.run import Evolution, Generation

# Tighter than the command's limits, so that a page's request fits in memory and in a plot.
_MOST = {
    "population": 2000,
    "elites": 1999,
    "rounds": 10**7,
    "final_rounds": 10**7,
    "generations": 5000,
}
_RANGES = {
    each.name: (each.metadata["range"][0], _MOST.get(each.name, each.metadata["range"][1]))
    for each in fields(Settings)
    if "range" in each.metadata
}
_PLOTTED = ("number", "rounds", "seconds", "best_fitness", "mean_fitness", "ev")


class NewEvolution(Experiment):
    """`POST /evolution`."""

    settings: dict[str, Any] = Field(default_factory=dict)
    seed: Seed | None = None

    def checked_settings(self) -> Settings:
        types = {each.name: each.type for each in fields(Settings)}
        for name, value in self.settings.items():
            if name not in types:
                raise CharlieError(unknown("setting", name, types))
            if name in _RANGES:
                _check_number(name, value, whole=types[name] is int)
        return Settings(**self.settings)


def _check_number(name: str, value: Any, *, whole: bool) -> None:
    """`Settings` checks this too, but its refusal quotes the command's wider limits."""
    low, high = _RANGES[name]
    if type(value) not in ((int,) if whole else (int, float)) or not low <= value <= high:
        raise BadSettings(
            f"{name} must be a {'whole ' * whole}number, at least {low:,} and at most {high:,}, "
            f"not {brief(value)}"
        )


def settings_form() -> list[dict[str, Any]]:
    return [
        {
            "name": each.name,
            "default": each.default,
            "help": each.metadata["help"],
            "choices": each.metadata.get("choices"),
            "range": _RANGES.get(each.name),
        }
        for each in fields(Settings)
    ]


class _Stoppable(Executor):
    """Lets a job stop between tasks, however long its generation is."""

    def __init__(self, executor: Executor, job: Job) -> None:
        self.workers = executor.workers
        self._executor = executor
        self._job = job

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        for result in self._executor.map(work, tasks):
            self._job.check_stop()
            yield result

    def close(self) -> None:
        self._executor.close()


class EvolutionJob(Job):
    """One evolution. Its history outlasts a stop."""

    def __init__(self, rules: Rules, settings: Settings, seed: int) -> None:
        super().__init__()
        self.rules = rules
        self._settings = settings
        self._seed = seed
        self._evolution: Evolution | None = None

    @property
    def history(self) -> "list[Generation]":
        return list(self._evolution.history) if self._evolution else []

    def work(self) -> None:
        from charlie.blackjack.learning.evolution.run import Evolution

        self._evolution = Evolution(self.rules, self._settings, self._seed)
        with _Stoppable(open_executor(gil_free=True), self) as executor:
            for _ in self._evolution.generations(executor):
                self.check_stop()

    def status(self, after: int = 0) -> dict[str, Any]:
        # The state is read first, so that an ended job's status holds its last generation.
        state, history, evolution = self.state, self.history, self._evolution
        return {
            "id": self.id,
            "state": state,
            "error": self.error,
            "rules": self.rules.to_dict(),
            "settings": asdict(self._settings),
            "seed": self._seed,
            "best_ev": evolution and evolution.best_ev,
            "stopped_by": evolution and evolution.stopped_by,
            "generations": [{key: getattr(g, key) for key in _PLOTTED} for g in history[after:]],
            "chart": history[-1].chart.to_dict() if history else None,
            "wrong_cells": history[-1].wrong_cells if history else [],
        }


def routes(bench: Bench[EvolutionJob]) -> APIRouter:
    router = APIRouter(prefix="/evolution")

    def history(job: EvolutionJob) -> "list[Generation]":
        if generations := job.history:
            return generations
        raise HTTPException(404, "no generation has finished")

    @router.post("")
    def start(body: NewEvolution) -> dict[str, Any]:
        seed = secrets.randbits(32) if body.seed is None else body.seed
        job = EvolutionJob(body.checked_rules(), body.checked_settings(), seed)
        bench.start(job)
        return job.status()

    @router.get("")
    def watch(job: str = "", after: Annotated[int, Query(ge=0)] = 0) -> dict[str, Any] | None:
        """A page that has `after` generations of this `job` gets only the later ones."""
        latest = bench.job
        return latest.status(after if job == latest.id else 0) if latest else None

    @router.delete("", status_code=204)
    def stop() -> None:
        bench.latest().stop()

    @router.get("/chart.csv")
    def chart_file() -> Response:
        from charlie.blackjack.strategy.chart_files import chart_csv
        from charlie.blackjack.strategy.rules_line import rules_line

        job = bench.latest()
        text = chart_csv(history(job)[-1].chart) + rules_line(job.rules)
        return download(text, "evolved.csv", "text/csv")

    @router.get("/generations.csv")
    def generations_file() -> Response:
        generations = history(bench.latest())
        from charlie.blackjack.learning.evolution.outputs import generations_csv

        return download(generations_csv(generations), "generations.csv", "text/csv")

    return router
