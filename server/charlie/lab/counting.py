"""The Counts page's job and routes."""

import secrets
import threading
from dataclasses import asdict
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from fastapi import APIRouter
from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.responses import Response

from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.strategy.count_files import BLANK_SYSTEM
from charlie.blackjack.strategy.count_keys import CountKeys
from charlie.blackjack.strategy.count_values import read_tags
from charlie.blackjack.strategy.ramps import Bets
from charlie.blackjack.strategy.systems import SYSTEMS, System
from charlie.lab.bodies import Experiment, Seed, download
from charlie.lab.jobs import Bench, Job, job_routes

if TYPE_CHECKING:
    from charlie.blackjack.solver.indices.derive import Indices

_BETS = Bets(spread=8)


class Tags(Experiment):
    """`POST /rating`. `tags` are for A, 2, ... T. With `red_sevens`, a black seven counts 0."""

    tags: list[float] = Field(max_length=52)
    red_sevens: bool = False
    ace_side_count: bool = False

    def system(self, rules: Rules) -> System:
        tags = [
            {"red": tag, "black": 0} if value == 7 and self.red_sevens else tag
            for value, tag in enumerate(self.tags, 1)
        ]
        keys: dict[str, Any] = {"tags": tags, "ace_side_count": self.ace_side_count}
        if imbalance := read_tags(tags).imbalance:
            keys |= {"count": "running", "initial_per_deck": -imbalance}
        return CountKeys().overridden(keys).applied(BLANK_SYSTEM, rules)


class NewIndices(Tags):
    """`POST /indices`."""

    seed: Seed | None = None


def bundled_tags() -> dict[str, dict[str, Any]]:
    """The fields of `Tags` for each bundled system."""
    counts = {name: system(Rules()).count for name, system in SYSTEMS.items()}
    return {
        name: {
            "tags": [count.tag_of(Card(f"{rank}h")) for rank in "A23456789T"],
            "red_sevens": count.tag_of(Card("7h")) != count.tag_of(Card("7s")),
            "ace_side_count": bool(count.ace_side_count),
        }
        for name, count in counts.items()
    }


class IndicesJob(Job):
    """One search for a count's indices. A stopped one has none."""

    def __init__(self, body: NewIndices) -> None:
        super().__init__()
        self.file_text: str | None = None
        self._body = body
        self._rules = body.checked_rules()
        self._system = body.system(self._rules)
        self._seed = secrets.randbits(32) if body.seed is None else body.seed
        self._solved = self._shoes = 0
        self._found: Indices | None = None

    def work(self) -> None:
        from charlie.blackjack.solver.indices.derive import check_countable, derive_indices
        from charlie.blackjack.solver.indices.design import Design
        from charlie.blackjack.solver.indices.file_text import count_file_text

        check_countable(self._system.count, self._rules)
        design = Design(self._rules, self._system, _BETS, {})
        found = derive_indices(
            self._system.count,
            self._rules,
            seed=self._seed,
            units_at=design.units_by_count(),
            progress=self._note_progress,
        )
        self.file_text = count_file_text(design, found, self._seed)
        self._found = found

    def status(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "state": self.state,
            "error": self.error,
            **self._body.model_dump(include={"tags", "red_sevens", "ace_side_count"}),
            "rules": self._rules.to_dict(),
            "seed": self._seed,
            "solved": self._solved,
            "shoes": self._shoes,
            "found": self._found and self._found.to_dict(),
        }

    def _note_progress(self, solved: int, shoes: int) -> None:
        self._solved, self._shoes = solved, shoes
        self.check_stop()


@lru_cache(maxsize=16)
def _effects(rules: Rules) -> dict[str, float]:
    from charlie.blackjack.solver.removal import removal_effects

    return removal_effects(rules)


def routes(bench: Bench[IndicesJob]) -> APIRouter:
    router, one_at_a_time = APIRouter(), threading.Lock()
    router.include_router(job_routes("/indices", bench, IndicesJob.status))

    @router.post("/rating")
    def rate(body: Tags) -> dict[str, Any]:
        rules = body.checked_rules()
        count = body.system(rules).count
        from charlie.blackjack.solver.count_rating import rate_count

        with one_at_a_time:
            figures = asdict(rate_count(count, rules)) | {"effects": _effects(rules)}
        return figures | {"true_count": count.true_count, "initial": count.initial}

    @router.post("/indices")
    def start(body: NewIndices) -> dict[str, Any]:
        job = IndicesJob(body)
        bench.start(job)
        return job.status()

    @router.get("/indices/count.toml")
    def count_file() -> Response:
        if text := bench.latest().file_text:
            return download(text, "count.toml", "application/toml")
        raise HTTPException(404, "no indices have been found")

    return router
