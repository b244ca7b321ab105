"""Routes for the strategy drill, and for a player's progress in all the drills."""

import asyncio
from random import Random
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import TypeAdapter, ValidationError

from charlie.api.blackjack.past_rounds import TheHistory
from charlie.api.dependencies import Address, Caller, TheHouse, TokenIfAny
from charlie.blackjack.coaching import reviews
from charlie.blackjack.coaching.drills import BadDrill, Kind, deal, deal_hand, missed_hands
from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import PRESETS, Rules
from charlie.blackjack.protocol.drills import DrillHand, MissedHands, Schedule, ScheduleChanges
from charlie.blackjack.solver.cache import known_game, solved_game
from charlie.core.errors import BadRules, unknown
from charlie.house.accounts.rates import SolverBudget
from charlie.house.house import House
from charlie.store import progress

router = APIRouter()

_Cards = Annotated[str | None, Query(max_length=80)]
_RULE_CHANGES = TypeAdapter(dict[str, Any])


async def pay_for_rules(house: House, payer: str, rules: Rules) -> None:
    """Charge the solver's budget for a little work, or for solving rules that are new to it."""
    solved = await asyncio.to_thread(known_game, rules) is not None
    house.sign_in.solver.spend(payer, SolverBudget.DRILL if solved else SolverBudget.NEW_RULES)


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
    await pay_for_rules(house, address, game)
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


@router.post("/drills/schedule")
async def change_schedule(
    house: TheHouse,
    history: TheHistory,
    address: Address,
    token: TokenIfAny,
    changes: ScheduleChanges,
) -> Schedule:
    """Change the caller's schedule. A visitor's is made from `held`, and is not stored."""
    caller = await house.sign_in.identify(token) if token else None
    cost = SolverBudget.DRILL * (1 + len(changes.held))
    house.sign_in.solver.spend(caller.id if caller else address, cost)
    missed = []
    if caller and changes.table_mistakes:
        missed = (await list_missed_hands(house, history, caller)).mistakes

    def apply(stored: str) -> str:
        schedule = Schedule.model_validate_json(stored)
        for held in changes.held:
            reviews.take_over(schedule, held)
        for answer in changes.answers:
            reviews.record(schedule, answer)
        reviews.adopt(schedule, missed)
        for spot in changes.dropped:
            reviews.drop(schedule, spot)
        for bests in changes.bests:
            reviews.improve(schedule, bests)
        return schedule.model_dump_json()

    if caller is None:
        return Schedule.model_validate_json(await asyncio.to_thread(apply, "{}"))
    stored = await house.database.write(
        lambda db: progress.revise(db, caller.id, progress.DRILLS, apply)
    )
    return Schedule.model_validate_json(stored)
