"""Routes for the coach: a player's settings and system, and marks for answers, bets and plays."""

import asyncio
import binascii
from base64 import b64decode
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeVar

from fastapi import APIRouter
from sqlalchemy import Connection

from charlie.api.blackjack.drills import pay_for_rules
from charlie.api.dependencies import Address, Caller, TheHouse
from charlie.blackjack.coaching.count_plays import system_play
from charlie.blackjack.coaching.descriptions import describe
from charlie.blackjack.coaching.drills import BadDrill, offered_to
from charlie.blackjack.coaching.marks import mark_answer, mark_bets
from charlie.blackjack.coaching.methods import Method, count_file_text, method_for
from charlie.blackjack.coaching.periods import Periods
from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.protocol.coach import (
    OWN_FILE,
    CoachedTable,
    CoachSettings,
    CountAnswer,
    CountFileText,
    CountFileUpload,
    CountingSystem,
    Mark,
    OpenPlay,
    PlacedBets,
    SystemPlay,
    SystemQuery,
)
from charlie.blackjack.strategy.count_files import BadCountFile
from charlie.house.accounts.rates import SolverBudget
from charlie.house.house import House
from charlie.store import progress
from charlie.store.schema import now

router = APIRouter()

# Count files and held schedules are larger than any other request.
LARGE_BODIES = dict.fromkeys(
    ("/coach/count-file", "/coach/system", "/me/coach", "/drills/schedule"), 256 * 1024
)

_Result = TypeVar("_Result")


@router.post("/coach/count-file")
async def read_uploaded_count(
    house: TheHouse, address: Address, upload: CountFileUpload
) -> CountFileText:
    house.sign_in.solver.spend(address, SolverBudget.SUMMARY)
    try:
        data = b64decode(upload.base64.encode(errors="replace"), validate=True)
    except binascii.Error:
        raise BadCountFile("the file's bytes must be sent in base64") from None
    return CountFileText(await asyncio.to_thread(count_file_text, data))


@router.post("/coach/system")
async def describe_system(house: TheHouse, address: Address, query: SystemQuery) -> CountingSystem:
    # A file may hold hundreds of indices, each with a chart to make.
    is_file = query.settings.system == OWN_FILE
    house.sign_in.solver.spend(address, SolverBudget.SUMMARY if is_file else SolverBudget.DRILL)
    work = partial(describe, min_bet=query.min_bet, max_bet=query.max_bet)
    return await _with_method(house, address, query.settings, query, work)


@router.get("/me/coach")
async def show_settings(house: TheHouse, caller: Caller) -> CoachSettings:
    return await _settings(house, caller.id)


@router.patch("/me/coach")
async def change_settings(house: TheHouse, caller: Caller, changes: CoachSettings) -> CoachSettings:
    house.sign_in.solver.spend(caller.id, SolverBudget.SUMMARY)
    changed = changes.model_dump(exclude_unset=True)

    def apply(stored: str) -> str:
        settings = CoachSettings.model_validate_json(stored).model_copy(update=changed)
        return settings.model_dump_json()

    def save(db: Connection) -> CoachSettings:
        saved = CoachSettings.model_validate_json(
            progress.revise(db, caller.id, progress.COACH, apply)
        )
        progress.revise(db, caller.id, progress.COACH_PERIODS, partial(_with_period, saved))
        return saved

    wanted = (await _settings(house, caller.id)).model_copy(update=changed)
    await _with_method(house, caller.id, wanted, CoachedTable(), lambda m: m.with_ramp(1, 1000))
    return await house.database.write(save)


@router.post("/me/coach/answers")
async def mark_count_answer(house: TheHouse, caller: Caller, answer: CountAnswer) -> Mark:
    return await _mark(house, caller.id, answer, lambda method: mark_answer(method, answer))


@router.post("/me/coach/bets")
async def mark_placed_bets(house: TheHouse, caller: Caller, placed: PlacedBets) -> Mark:
    return await _mark(house, caller.id, placed, lambda method: mark_bets(method, placed))


@router.post("/me/coach/plays")
async def name_system_play(house: TheHouse, caller: Caller, play: OpenPlay) -> SystemPlay:
    def decide(method: Method) -> SystemPlay:
        hand, actions = Hand.of(play.cards, from_split=play.from_split), tuple(play.actions)
        allowed = offered_to(method.rules, hand, play.upcard)
        if actions != INSURANCE_ACTIONS and not {Action.STAND} <= set(actions) <= set(allowed):
            raise BadDrill("actions must be stand and other plays that these cards are offered")
        shown = method.rules, tuple(play.seen), 0, Random(0), hand, play.upcard
        return system_play(method, Turn(*shown, actions, 1, (hand,), play.composition))

    return await _with_method(house, caller.id, await _settings(house, caller.id), play, decide)


async def _settings(house: House, account_id: str) -> CoachSettings:
    stored = await house.database.read(lambda db: progress.document(db, account_id, progress.COACH))
    return CoachSettings.model_validate_json(stored)


def _with_period(settings: CoachSettings, stored: str) -> str:
    periods = Periods.model_validate_json(stored)
    periods.begin(settings, now())
    return periods.model_dump_json()


async def _with_method(
    house: House,
    payer: str,
    settings: CoachSettings,
    table: CoachedTable,
    work: Callable[[Method], _Result],
) -> _Result:
    """Do some work with a player's method at a table, on the solver's thread."""
    rules = Rules().replace(**table.rules)
    await pay_for_rules(house, payer, rules)
    return await house.background.run(lambda: work(method_for(settings, rules)))


async def _mark(
    house: House, account_id: str, sent: CountAnswer | PlacedBets, work: Callable[[Method], Mark]
) -> Mark:
    mark = await _with_method(house, account_id, await _settings(house, account_id), sent, work)
    await house.database.write(
        lambda db: progress.add_mark(
            db, account_id, sent.id, mark.kind, mark.right, mark.cost_cents
        )
    )
    return mark
