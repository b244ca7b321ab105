"""What `charlie solve score` makes of its argument: a chart's file, or a bot."""

import os
from collections.abc import Sequence
from pathlib import Path

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.plugins.base import Bot
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.playbook_bot import PlaybookBot
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.playbooks import playbook_gap
from charlie.blackjack.simulator.seats import seat_bot
from charlie.blackjack.simulator.setup import RunPlugins, Setup
from charlie.blackjack.solver.api import score_chart
from charlie.blackjack.solver.bot_score import score_bot
from charlie.blackjack.solver.questioning import NotByHand
from charlie.blackjack.solver.score import Score
from charlie.blackjack.solver.shoes import checked_shoe
from charlie.blackjack.strategy.chart import Chart
from charlie.blackjack.strategy.chart_files import read_chart
from charlie.blackjack.strategy.playbook import Playbook
from charlie.blackjack.strategy.rules_line import stated_rules
from charlie.cli.options import rules_from
from charlie.core.errors import BadRules, brief
from charlie.plugin.errors import PluginError
from charlie.plugin.specs import Spec


def rules_in_file(source: str) -> Rules | None:
    """The rules that a chart downloaded from the lab carries."""

    # Unlike Path.is_file, this does not raise for a spec that is too long to be a file's name.
    if not (source.lower().endswith((".csv", ".xlsx")) and os.path.isfile(source)):  # noqa: PTH113
        return None
    words = stated_rules(Path(source))
    try:
        return rules_from(None, words) if words else None
    except BadRules as error:
        raise BadRules(f"{source}, in its line of rules: {error}") from None


def score_of(source: str, rules: Rules, counts: Sequence[int] | None) -> Score:

    player = _chart_or_bot(source, rules)

    if isinstance(player, Chart):
        return score_chart(player, rules, counts)
    try:
        return score_bot(player, rules, checked_shoe(counts, rules))
    except NotByHand as reason:
        raise NotByHand(
            f"the bot {brief(source)} does not go by its hand and the upcard alone, so it has no "
            f"chart to score: {reason}. Measure it with charlie simulate"
        ) from None
    except PluginError as error:
        raise PluginError(f"the bot {brief(source)} failed, {error}") from error


def _chart_or_bot(source: str, rules: Rules) -> Chart | Bot:

    registry, path = BlackjackRegistry.discover(), Path(source)
    spec: Spec | str = source
    try:
        # A registered name wins over a file of that name, as it does for --bot.
        on_disk = source.strip() not in ("", *registry.names(Kind.BOT)) and path.exists()
    except OSError:
        on_disk = False
    if on_disk and path.is_dir():
        return read_chart(path, rules)
    if on_disk:
        spec = Spec("", path=path)  # A file's name may hold what a spec would read as options.
    bot = registry.create_bot(spec)
    return _chart_behind(bot, rules) or bot


def _chart_behind(bot: Bot, rules: Rules) -> Chart | None:
    """The chart that a bot declares to be all of its play, if it does."""

    if hasattr(bot, "chart_for"):
        return chart if isinstance(chart := bot.chart_for(rules), Chart) else None
    # Such a bot looks at the cards seen even if its playbook makes no use of a count.
    if isinstance(bot, PlaybookBot) and playbook_gap(bot) is None:
        playbook = seat_bot(bot, Setup(rules, [bot]), RunPlugins(BlackjackRegistry())).playbook
        if playbook and playbook == Playbook(playbook.chart):
            return playbook.chart
    return None
