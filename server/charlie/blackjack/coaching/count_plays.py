"""Whether the cards seen since the shuffle justify a play that the chart does not make."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from charlie.blackjack.coaching.prices import exact_prices
from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.protocol.history import CountPlay
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.strategy.index_plays import indexed_charts
from charlie.blackjack.strategy.playbook import Playbook
from charlie.blackjack.strategy.systems import System, hi_lo, knock_out


def count_play(turn: Turn, played: Action, by_chart: Action) -> CountPlay | None:
    """The first reason for `played`: a system's index, or the exact cards that were left."""
    for name, playbook in _playbooks(turn.rules).items():
        count = playbook.count.at(turn)
        if Action.INSURE in turn.actions:
            indexed = Action.INSURE if playbook.insures_at(count) else Action.DECLINE
        else:
            indexed = playbook.chart_at(count).action(turn.hand, turn.upcard, turn.actions)
        if played is indexed:
            return CountPlay(name, count)
    return CountPlay("exact", None) if _is_no_worse(turn, played, by_chart) else None


def _is_no_worse(turn: Turn, played: Action, by_chart: Action) -> bool:
    # Only these two are priced, because an offered split takes far longer than the rest.
    compared = turn if Action.INSURE in turn.actions else replace(turn, actions=(played, by_chart))
    evs = exact_prices(compared)
    return evs is not None and evs[played] >= evs[by_chart]


@lru_cache(maxsize=64)
def _playbooks(rules: Rules) -> dict[Literal["hi-lo", "ko"], Playbook]:
    chart = solved_game(rules).chart

    def playbook(system: System) -> Playbook:
        lowest, charts_from = indexed_charts(chart, system.plays, rules.charlie_cards)
        return Playbook(lowest, system.count, charts_from, insure_at=system.insure_at)

    return {"hi-lo": playbook(hi_lo(rules)), "ko": playbook(knock_out(rules))}
