"""A private table's settings, which come from the network."""

from charlie.game.rules import Rules
from charlie.house.settings import TableConfig
from charlie.plugin.specs import Spec
from charlie.protocol.bodies import NewTable


def private_config(table_id: str, request: NewTable) -> TableConfig:
    return TableConfig(
        id=table_id,
        name=request.name,
        rules=Rules.preset(request.preset, **request.rules),
        min_bet=request.min_bet,
        max_bet=request.max_bet,
        shoe=Spec.parse("standard"),
        bots=tuple(map(Spec.from_network, request.bots)),
        advisor=Spec.from_network(request.advisor) if request.advisor else None,
        side_bets=tuple(map(Spec.from_network, request.side_bets)),
        bet_seconds=request.bet_seconds,
        turn_seconds=request.turn_seconds,
        pace=request.pace,
        private=True,
    )
