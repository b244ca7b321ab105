"""Routes for what a blackjack table can be made from, its chart, and its side bets' views."""

import logging
from contextlib import suppress
from functools import partial
from typing import Any

from fastapi import APIRouter, HTTPException, Response

from charlie.api.dependencies import TheHouse
from charlie.blackjack.game.rules import PRESETS, Rules
from charlie.blackjack.live.private_limits import PrivateLimits
from charlie.blackjack.live.table import BlackjackTable, side_bet_info
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.protocol.bodies import Catalog
from charlie.blackjack.solver.cache import solved_game
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import unknown
from charlie.house.house import House
from charlie.plugin.errors import PluginError

log = logging.getLogger(__name__)

router = APIRouter()


def warn_of_unknown_side_bets(house: House) -> None:
    """Log each side bet that private tables are allowed, but that is not installed."""
    installed = house.registry.names(Kind.SIDE_BET)
    for name in _private_limits(house).side_bets or []:
        if name not in installed:
            log.warning("[private_tables]: %s", unknown("side bet", name, installed))


@router.get("/tables/{table_id}/chart")
async def describe_chart(house: TheHouse, table_id: str) -> dict[str, Any]:
    table = await _blackjack_table(house, table_id)
    solved = table.solved or await house.background.run(partial(solved_game, table.rules))
    return solved.chart.to_dict()


@router.get("/tables/{table_id}/side-bets/{name}/view.js", include_in_schema=False)
async def serve_side_bet_view(house: TheHouse, table_id: str, name: str) -> Response:
    side_bet = (await _blackjack_table(house, table_id)).side_bets.get(name)
    if side_bet is None or side_bet.view.module is None:
        raise HTTPException(404, "this table has no such view")
    return Response(side_bet.view.module, media_type="text/javascript")


@router.get("/catalog")
def describe_catalog(house: TheHouse) -> Catalog:
    registry, allowed = house.registry, _private_limits(house)
    side_bets = []
    for name in registry.names(Kind.SIDE_BET):
        if allowed.side_bets is None or name in allowed.side_bets:
            with suppress(PluginError):
                side_bets.append(side_bet_info(name, registry.create(Kind.SIDE_BET, name)))
    return Catalog(
        presets={name: Rules.preset(name) for name in PRESETS},
        rule_choices=allowed.rule_choices(),
        bots=registry.names(Kind.BOT),
        advisors=registry.names(Kind.ADVISOR),
        side_bets=side_bets,
        bot_summaries=registry.summaries(Kind.BOT),
        advisor_summaries=registry.summaries(Kind.ADVISOR),
        private_presets=allowed.presets(),
        max_bet=house.config.private_tables.max_bet,
        max_edge=allowed.max_edge,
    )


def _private_limits(house: House) -> PrivateLimits:
    limits = house.config.private_tables.by_game[DEFAULT_GAME]
    assert isinstance(limits, PrivateLimits)
    return limits


async def _blackjack_table(house: House, table_id: str) -> BlackjackTable:
    table = (await house.tables.dealer(table_id)).table.game
    if not isinstance(table, BlackjackTable):
        raise HTTPException(404, "this is not a blackjack table")
    return table
