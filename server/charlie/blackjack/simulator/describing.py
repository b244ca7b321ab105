"""What a report says of how its run was made: the command, and each seat's system."""

import shlex

from charlie.blackjack.analysis.result_types import CountingSystem
from charlie.blackjack.game.rule_tables import RANK_LETTERS
from charlie.blackjack.simulator.request import Request
from charlie.blackjack.simulator.seats import SeatedBot
from charlie.blackjack.simulator.setup import Setup, label_of
from charlie.blackjack.strategy.chart import row_label


def command_for(setup: Setup, request: Request, seed: int) -> str:
    """The command that repeats a run. A plugin that was given as a class is named by it."""
    usual = Setup(setup.rules, setup.bots)
    options: list[tuple[str, object]] = [("--bot", label_of(bot)) for bot in setup.bots]
    options += [("--rule", f"{k}={v}".lower()) for k, v in setup.rules.changes().items()]
    options += [
        ("--side-bet", f"{label_of(bet)}={chips}") for bet, chips in setup.side_bets.items()
    ]
    optional = {
        "--shoe-plugin": label_of(setup.shoe) != usual.shoe and label_of(setup.shoe),
        "--min-bet": setup.min_bet != usual.min_bet and setup.min_bet,
        "--max-bet": setup.max_bet != usual.max_bet and setup.max_bet,
        "--rounds": request.rounds,
        "--precision": request.precision,
        "--engine": request.engine != "auto" and request.engine,
        "--bankroll": request.bankroll,
        "--spread": request.spread,
    }
    options += [(name, value) for name, value in optional.items() if value]
    words = [str(word) for option in (*options, ("--seed", seed)) for word in option]
    return shlex.join(["charlie", "simulate", *words, *["--luck-free"] * setup.luck_free])


def system_of(seated: SeatedBot, setup: Setup) -> CountingSystem | None:
    """The seat's count and what turns on it, if it plays by one."""
    playbook = seated.playbook
    if playbook is None:
        return None
    if not (playbook.charts_from or len(playbook.ramp) > 1 or playbook.insure_at is not None):
        return None
    count, system = playbook.count, getattr(seated.bot, "system", None)
    kind = f"true, by {count.rounding}" if count.true_count else "running"
    kind += f", from {count.initial:+g}" if count.initial else ""
    kind += f", decks judged to {count.deck_estimate:g}" if count.deck_estimate else ""
    kind += f", {count.ace_side_count:+g} a spare ace for bets" if count.ace_side_count else ""
    # Only a counter of ours lists its index plays. Any other playbook has just their charts.
    indices = [f"another chart from {count:+}" for count in playbook.charts_from]
    if indices and hasattr(seated.bot, "takes_ramp_option") and system:
        indices = [
            f"{play.action} {row_label(play.kind, play.value)} against {play.upcard} "
            f"{'below' if play.below else 'from'} {play.index:+}".replace("+0", "0")
            for play in system(setup.rules).plays
        ]
    tags = dict(zip(RANK_LETTERS, count.tags, strict=True))
    tags |= {str(card): tag for card, tag in count.card_tags.items()}
    ramp = {str(count): chips for count, chips in playbook.ramp.items()}
    return CountingSystem(tags, kind, playbook.insure_at, tuple(indices), ramp)
