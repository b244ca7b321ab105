"""What a reader must be told beside a run's figures, lest they mislead."""

from charlie.blackjack.plugins.base import Bot
from charlie.blackjack.simulator.playbooks import ask_playbook
from charlie.blackjack.simulator.seats import SeatedBot
from charlie.blackjack.simulator.setup import Setup
from charlie.blackjack.strategy.playbook import Playbook
from charlie.blackjack.strategy.ramps import clipped_by_maximum

COMPANION_NOTE = (
    "Every seat may sit out, so an unreported basic player was added for the whole run. "
    "Without one, no cards would go by while they all sit out."
)
NO_LUCK_FREE_NOTE = (
    "There are no luck-free figures: they need every unseen card to be as likely as any other, "
    "which is not known of the shoe {shoe!r}."
)
SIDE_BET_LUCK_NOTE = (
    "The luck-free figures still hold the side bets' luck, and their intervals allow for it. "
    "`charlie solve side-bet` gives a side bet's exact edge."
)


def table_warnings(bots: list[SeatedBot], setup: Setup, spread: int | None) -> list[str]:
    """The warnings about each bot, and about the `spread` asked of the best ramp."""
    lines = [
        line for each in bots for line in _warnings(each.label, each.bot, each.playbook, setup)
    ]
    for problem in clipped_by_maximum(spread or 1, setup.min_bet, setup.max_bet):
        lines.append(f"For the best ramp, {problem}.")
    return list(dict.fromkeys(lines))


def bot_warnings(label: str, bot: Bot, setup: Setup) -> list[str]:
    """Where a prepared bot will not bet or count as its author is likely to expect."""
    return _warnings(label, bot, ask_playbook(bot, setup), setup)


def _warnings(label: str, bot: Bot, playbook: Playbook | None, setup: Setup) -> list[str]:
    problems = []
    # A bundled bot holds its bets within the limits itself, so only it knows what it gave up.
    if bet_warnings := getattr(bot, "bet_warnings", None):
        problems += bet_warnings(setup.rules, setup.min_bet, setup.max_bet)
    if playbook and playbook.count.true_count and (imbalance := playbook.count.imbalance):
        problems.append(
            f"unbalanced tags are used with a true count: a deck adds up to {imbalance:+g}, "
            "not 0, so the count drifts as cards are dealt. Check the tags, or use a running "
            'count (count = "running" in a count file)'
        )
    return [f"For the bot {label!r}, {problem}." for problem in problems]
