"""The Solve page's route."""

import threading
from typing import Any

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import Field

from charlie.lab.bodies import Experiment


class Question(Experiment):
    """`POST /solution`. `shoe` is ten counts, before the named cards are removed."""

    cards: str = Field(max_length=100)
    upcard: str = Field(max_length=10)
    shoe: list[int] | None = Field(default=None, max_length=10)


def answer(question: Question) -> dict[str, Any]:
    rules = question.checked_rules()
    from charlie.blackjack.solver.api import MAX_DEPTH, solve_chart, solve_graph, solve_hand
    from charlie.blackjack.solver.shoes import Unsolvable

    situation = (question.cards, question.upcard, rules, question.shoe)
    solution = solve_hand(*situation)
    chart = no_chart = None
    try:
        chart = solve_chart(rules, question.shoe).to_dict()
    except Unsolvable as error:  # A shoe can be enough for one hand, and not for every hand.
        no_chart = str(error)
    return {
        "actions": solution.actions,
        "best": solution.best,
        "graph": solve_graph(*situation, MAX_DEPTH).to_dict(),
        "chart": chart,
        "no_chart": no_chart,
    }


def routes() -> APIRouter:
    router = APIRouter()
    one_at_a_time = threading.Lock()

    @router.post("/solution")
    def solve(question: Question) -> JSONResponse:
        with one_at_a_time:
            return JSONResponse(answer(question))

    return router
