"""Routes for the strategy drill."""

import asyncio
from random import Random
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import TypeAdapter, ValidationError

from charlie.api.blackjack.past_rounds import TheHistory
from charlie.api.dependencies import Address, Caller, TheHouse
from charlie.blackjack.coaching.drills import BadDrill, Kind, deal, deal_hand, missed_hands
from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import PRESETS, Rules
from charlie.blackjack.protocol.drills import DrillHand, MissedHands
from charlie.blackjack.solver.cache import known_game, solved_game
from charlie.core.errors import BadRules, unknown
from charlie.house.accounts.rates import SolverBudget

router = APIRouter()

_Cards = Annotated[str | None, Query(max_length=80)]
_RULE_CHANGES = TypeAdapter(dict[str, Any])


@router.get("/drills/hand")
async def deal_drill_hand(
    house: TheHouse,
    address: Address,
    preset: str = "classic",
    kind: Kind = "close",
    cards: _Cards = None,
    upcard: _Cards = None,
    rules: Annotated[str, Query(max_length=500)] = "{}",
    offered: Annotated[list[Action] | None, Query()] = None,
    from_split: bool = False,
) -> DrillHand:
    if (cards is None) != (upcard is None):
        raise BadDrill("cards and upcard go together")
    try:
        changes = _RULE_CHANGES.validate_json(rules)
    except ValidationError:
        raise BadDrill('rules must be a JSON object, such as {"decks": 2}') from None
    if cards is None and (changes or offered or from_split):
        raise BadDrill("rules, offered and from_split need cards and upcard")
    # Only the named presets are shipped solved, so abbreviations would dodge the solver's budget.
    if preset not in PRESETS:
        raise BadRules(unknown("preset", preset, PRESETS))
    game = Rules.preset(preset, **changes)
    solved = not changes or await asyncio.to_thread(known_game, game) is not None
    house.sign_in.solver.spend(address, SolverBudget.DRILL if solved else SolverBudget.NEW_RULES)
    chart = (await house.background.run(lambda: solved_game(game))).chart
    if cards is None or upcard is None:
        return await house.background.run(lambda: deal(preset, game, chart, kind, Random()))
    asked = Hand.of(cards, from_split=from_split), Card(upcard)
    return await house.background.run(
        lambda: deal_hand(preset, game, chart, *asked, Random(), offered or ())
    )


@router.get("/drills/mistakes")
async def list_missed_hands(house: TheHouse, history: TheHistory, caller: Caller) -> MissedHands:
    house.sign_in.solver.spend(caller.id, SolverBudget.SUMMARY)
    mistakes = await history.mistakes(caller.id)
    return MissedHands(await house.background.run(lambda: missed_hands(mistakes)))
