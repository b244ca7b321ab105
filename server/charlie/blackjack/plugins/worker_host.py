"""The steps that a worker process runs on blackjack's plugins."""

from collections.abc import Callable
from random import SystemRandom
from typing import Any

from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.side_bets import FinishedRound
from charlie.blackjack.plugins import packing
from charlie.blackjack.plugins.base import overrides
from charlie.blackjack.plugins.calls import (
    as_advisor,
    ask_action,
    ask_advice,
    ask_bet,
    judge_side_bet,
    listener_in,
)
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.pack import cards_of, order_of
from charlie.core.errors import brief
from charlie.core.events import Event
from charlie.core.money import BetLimits
from charlie.plugin.errors import PluginError
from charlie.plugin.workers.host import Host


class BlackjackHost(Host):
    """Holds a shoe, bot, side bet or advisor. Its context is the table's rules."""

    def play(self, key: int, packed: tuple[Any, ...]) -> str:
        turn = packing.unpack_turn(packed, self.context, self.randoms[key])
        return ask_action(self.plugins[key], turn).value

    def bet(self, key: int, packed: tuple[Any, ...]) -> tuple[int, dict[str, int]] | None:
        betting = packing.unpack_betting(packed, self.context, self.randoms[key])
        limits = BetLimits(betting.min_bet, betting.max_bet, betting.side_bets)
        bet = ask_bet(self.plugins[key], betting, limits)
        return (bet.chips, {str(name): n for name, n in bet.side_bets.items()}) if bet else None

    def advise(self, key: int, packed: tuple[Any, ...]) -> tuple[Any, ...] | None:
        turn = packing.unpack_turn(packed, self.context, self.randoms[key])
        advice = ask_advice(self.plugins[key], turn)
        if advice is None:
            return None
        evs = {action.value: ev for action, ev in (advice.evs or {}).items()}
        return advice.action.value, evs, advice.reason

    def judge(self, key: int, round_: FinishedRound) -> str | None:
        line = judge_side_bet(self.plugins[key], round_, 1).line
        return None if line is None else str(line)

    def declare_cards(self, key: int, _: None) -> str:
        return " ".join(cards_of(self.plugins[key], self.context))

    def shuffle(self, key: int, cards: str) -> None:
        self.plugins[key].shuffle(list(packing.cards_in(cards)), self.context, SystemRandom())

    def order(self, key: int, _: None) -> str | None:
        order = order_of(self.plugins[key])
        return None if order is None else " ".join(order)

    def draw(self, key: int, _: None) -> str | None:
        card = self.plugins[key].draw()
        if card is not None and not isinstance(card, Card):
            raise PluginError(f"the shoe drew {brief(card)}, which is not a charlie.Card")
        return None if card is None else str(card)

    def wants_shuffle(self, key: int, _: None) -> bool:
        return bool(self.plugins[key].wants_shuffle())

    def _make(self) -> Any:
        plugin = super()._make()
        return as_advisor(plugin) if self.kind is Kind.ADVISOR else plugin

    def _observe_of(self, plugin: Any) -> Callable[[Event], object]:
        listener = listener_in(plugin)
        assert listener is not None, "only a plugin that observes is told events"
        return listener.observe

    def _facts_of(self, plugin: Any) -> dict[str, Any]:
        facts: dict[str, Any] = {
            "observes": listener_in(plugin) is not None,
            "chooses_bets": overrides(plugin, "bet"),
        }
        if self.kind is Kind.SIDE_BET:
            view = plugin.view
            facts["view"] = (view.label, dict(view.paytable), view.description, view.module)
        return facts

    def _prepare(self, plugin: Any) -> None:
        if self.kind in (Kind.BOT, Kind.ADVISOR):
            plugin.prepare(self.context)
