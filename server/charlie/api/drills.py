"""Routes for the strategy drill."""

from random import Random
from typing import Annotated

from fastapi import APIRouter, Query

from charlie.api.dependencies import Address, Caller, TheHouse
from charlie.game.rules import Rules
from charlie.house.drills import BadDrill, Kind, deal, deal_again, missed_hands
from charlie.house.rates import SolverBudget
from charlie.protocol.drills import DrillHand, MissedHands

router = APIRouter()

_Cards = Annotated[str | None, Query(max_length=80)]


@router.get("/drills/hand")
async def deal_drill_hand(
    house: TheHouse,
    address: Address,
    preset: str = "classic",
    kind: Kind = "close",
    cards: _Cards = None,
    upcard: _Cards = None,
) -> DrillHand:
    if (cards is None) != (upcard is None):
        raise BadDrill("cards and upcard go together")
    house.reception.solver.spend(address, SolverBudget.DRILL)
    chart = (await house.analyst.game(Rules.preset(preset))).chart
    if cards is None or upcard is None:
        return await house.analyst.run(lambda: deal(preset, chart, kind, Random()))
    return await house.analyst.run(lambda: deal_again(preset, chart, cards, upcard, Random()))


@router.get("/drills/mistakes")
async def list_missed_hands(house: TheHouse, caller: Caller) -> MissedHands:
    house.reception.solver.spend(caller.id, SolverBudget.SUMMARY)
    mistakes = await house.history.mistakes(caller.id)
    return MissedHands(await house.analyst.run(lambda: missed_hands(mistakes)))
