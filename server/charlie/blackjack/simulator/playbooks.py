"""Getting a bot's playbook, and judging whether it is the whole of the bot."""

from charlie.blackjack.plugins.base import Bot
from charlie.blackjack.simulator.setup import Setup
from charlie.blackjack.strategy.playbook import Playbook
from charlie.core.errors import BadBet, brief
from charlie.plugin.errors import PluginError


def playbook_gap(bot: Bot) -> str | None:
    """Why a playbook cannot stand in for the bot, going by where its methods are defined."""
    layers = [getattr(bot, "__dict__", {}), *map(vars, type(bot).__mro__)]

    def depth(method: str) -> int:
        return next(index for index, layer in enumerate(layers) if method in layer)

    if layers[depth("playbook")]["playbook"] is Bot.playbook:
        return "has no playbook"
    for method in ("play", "bet", "insure", "observe"):
        if depth(method) < depth("playbook"):
            return f"has its own `{method}`, which the playbook it inherits does not know"
    return None


def ask_playbook(bot: Bot, setup: Setup) -> Playbook | None:
    """A prepared bot's playbook. If the bot bets by its ramp, the table must take those bets."""
    playbook = bot.playbook(setup.rules, setup.min_bet, setup.max_bet)
    if playbook is None:
        return None
    if not isinstance(playbook, Playbook):
        raise PluginError(f"`playbook` must give a Playbook or None, not {brief(playbook)}")
    if playbook_gap(bot) is None:
        for count, chips in playbook.ramp.items():
            if chips and not setup.min_bet <= chips <= setup.max_bet:
                raise BadBet(
                    f"its ramp bets {chips:,} at a count of {count}, but bets here run from "
                    f"{setup.min_bet:,} to {setup.max_bet:,} chips"
                )
    return playbook
