"""Asking a plugin a question and checking its answer, the same way at every kind of table."""

import math
import operator
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action, offered_action
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.side_bets import FinishedRound, SideBetResult, SideBetView
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins.base import Advice, Advisor, Bot, SideBet, overrides
from charlie.blackjack.plugins.hints import add_hint
from charlie.core.errors import BadBet, brief
from charlie.core.money import CENTS, Bet, BetLimits, winnings_cents
from charlie.plugin.errors import PluginError


def ask_bet(bot: Bot, betting: Betting, limits: BetLimits) -> Bet | None:
    """The bot's bet, or `None` if it sits out. Raises `BadBet` if the table would refuse it."""
    bankroll_cents = betting.bankroll_cents
    try:
        answer = bot.bet(betting)
    except Exception as error:
        add_hint(error)
        raise
    if type(answer) is int and answer:
        limits.check(answer, {}, bankroll_cents)
        return Bet(answer, {})
    chips, sides = (answer.chips, answer.side_bets) if isinstance(answer, Bet) else (answer, {})
    bet = Bet(_whole(chips), {name: _whole(side) for name, side in sides.items() if side != 0})
    if bet.chips == 0 and not bet.side_bets:
        return None
    boxes = answer.boxes if isinstance(answer, Bet) else 1
    if type(boxes) is not int or not 1 <= boxes <= betting.boxes:
        raise BadBet(f"there is room to bet on 1 to {betting.boxes} boxes, not {brief(boxes)}")
    limits.check(bet.chips, bet.side_bets, bankroll_cents // boxes)
    return replace(bet, boxes=boxes)


def ask_action(bot: Bot, turn: Turn) -> Action:
    """The bot's play or answer to insurance. Raises `IllegalAction` if it is not on offer."""
    offered = turn.actions
    try:
        if offered != INSURANCE_ACTIONS:
            return offered_action(bot.play(turn), offered)
        answer: object = bot.insure(turn)
    except Exception as error:
        add_hint(error)
        raise
    if isinstance(answer, str):
        return offered_action(answer, offered)
    return Action.INSURE if answer else Action.DECLINE


def ask_advice(advisor: Advisor, turn: Turn) -> Advice | None:
    """Advice that names only plays on offer. A bare action counts as advice."""
    offered = turn.actions
    answer: object = advisor.advise(turn)
    if answer is None:
        return None
    if not isinstance(answer, Advice):
        return Advice(offered_action(answer, offered))
    evs = {
        Action(action): float(ev)
        for action, ev in (answer.evs or {}).items()
        if action in offered and math.isfinite(ev)
    }
    reason = None if answer.reason is None else str(answer.reason)
    return Advice(offered_action(answer.action, offered), evs or None, reason)


def judge_side_bet(
    side_bet: SideBet, round_: FinishedRound, chips: int, paytable: Mapping[str, str] | None = None
) -> SideBetResult:
    """What a side bet of `chips` wins or loses on a finished round, by default at its own odds."""
    line = side_bet.winning_line(round_)
    if line is None:
        return SideBetResult(None, -chips * CENTS)
    paytable = paytable or side_bet.view.paytable
    if not isinstance(line, str) or line not in paytable:
        raise PluginError(f"the winning line {brief(line)} is not in the paytable")
    return SideBetResult(line, winnings_cents(chips * CENTS, paytable[line]))


def custom_paytables(side_bets: Mapping[str, SideBet]) -> dict[str, Any]:
    """A record's key for the side bets whose options changed their odds, if there are any."""
    custom = {
        name: dict(side_bet.view.paytable)
        for name, side_bet in side_bets.items()
        if isinstance(usual := getattr(type(side_bet), "view", None), SideBetView)
        and usual.paytable != side_bet.view.paytable
    }
    return {"paytables": custom} if custom else {}


class BotAsAdvisor(Advisor):
    """Advises whatever a bot would do."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    def prepare(self, rules: Rules) -> None:
        self.bot.prepare(rules)

    def advise(self, turn: Turn) -> Advice:
        return Advice(ask_action(self.bot, turn))


def as_advisor(plugin: Advisor | Bot) -> Advisor:
    """An advisor, or any bot in the role of one."""
    return plugin if isinstance(plugin, Advisor) else BotAsAdvisor(plugin)


def listener_in(plugin: object) -> Bot | None:
    """The bot that hears events for a plugin, if its `observe` does anything."""
    bot = plugin.bot if isinstance(plugin, BotAsAdvisor) else plugin
    return bot if isinstance(bot, Bot) and overrides(bot, "observe") else None


def _whole(chips: int) -> int:
    # `operator.index` admits NumPy's integers and refuses floats.
    if isinstance(chips, bool) or not hasattr(chips, "__index__"):
        raise BadBet(f"a bet is a whole number of chips, not {brief(chips)}")
    return operator.index(chips)
