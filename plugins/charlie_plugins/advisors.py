"""The bundled advisors."""

from collections.abc import Callable
from typing import Any

from charlie import Action, Advice, Advisor, Bot, Playbook, Rules, Turn, hookimpl
from charlie_plugins.charts import SolvedChart
from charlie_plugins.counters import Counter, FileCounter, HiLo, KnockOut
from charlie_plugins.evolved import Evolved
from charlie_plugins.exact import ExactAdvisor

_VERBS = {
    Action.HIT: "hits",
    Action.STAND: "stands on",
    Action.DOUBLE: "doubles",
    Action.SPLIT: "splits",
    Action.SURRENDER: "surrenders",
}


class BasicAdvisor(SolvedChart, Advisor):
    """Advises the play on the solved chart for its table's rules."""

    def advise(self, turn: Turn) -> Advice:
        if Action.DECLINE in turn.actions:
            return Advice(Action.DECLINE, reason="Insurance pays 2:1, but wins under 1 time in 3.")
        action = self.chart_for(turn.rules).action(turn.hand, turn.upcard, turn.actions)
        return Advice(action, reason=f"Basic strategy {_in_words(action, turn)}.")


class _CountingAdvisor(Advisor):
    _counter: Callable[..., Counter]
    _rules: Rules | None = None
    _playbook: Playbook

    def __init__(self, **options: Any) -> None:
        self._bot = self._counter(**options)

    def prepare(self, rules: Rules) -> None:
        if rules != self._rules:
            # Advice is on plays alone, so any limits will do.
            self._playbook, self._rules = self._bot.playbook(rules, 1, 1), rules

    def advise(self, turn: Turn) -> Advice:
        self.prepare(turn.rules)
        playbook = self._playbook
        count = playbook.count.at(turn)
        told = f"The running count is {_signed(playbook.count.running_at(turn))}"
        if playbook.count.true_count:
            told += f" and the true count {_signed(count)}"
        if Action.DECLINE in turn.actions:
            if playbook.insure_at is None:
                return Advice(Action.DECLINE, reason=f"{told}. This system never insures.")
            action = Action.INSURE if playbook.insures_at(count) else Action.DECLINE
            rule = f"Insurance is an index play, taken from {_signed(playbook.insure_at)}"
            return Advice(action, reason=f"{told}. {rule}.")
        asked = (turn.hand, turn.upcard, turn.actions)
        action = playbook.chart_at(count).action(*asked)
        by_chart = action is self._bot.base_chart(turn.rules).action(*asked)
        source = "Basic strategy" if by_chart else "An index play"
        return Advice(action, reason=f"{told}. {source} {_in_words(action, turn)}.")


class HiLoAdvisor(_CountingAdvisor):
    """Advises by the Hi-Lo count, with the Illustrious 18 and the Fab 4."""

    _counter = HiLo


class KnockOutAdvisor(_CountingAdvisor):
    """Advises by the Knock-Out count."""

    _counter = KnockOut


class FileAdvisor(_CountingAdvisor):
    """Advises by the counting system in a TOML file."""

    _counter = FileCounter


def _in_words(action: Action, turn: Turn) -> str:
    hand = turn.hand
    held = f"{'soft' if hand.soft else 'hard'} {hand.total}"
    if action is Action.SPLIT:
        held = "aces" if hand.soft else f"{hand.cards[0].value}s"
    elif turn.rules.charlie_cards and len(hand) > 2:
        held += f" of {len(hand)} cards"
    upcard = {1: "an ace", 8: "an 8"}.get(turn.upcard.value, f"a {turn.upcard.value}")
    return f"{_VERBS[action]} {held} against {upcard}"


def _signed(count: float) -> str:
    return f"{count:+g}" if count else "0"


@hookimpl
def charlie_advisors() -> dict[str, Callable[..., Advisor | Bot]]:
    return {
        "basic": BasicAdvisor,
        "evolved": Evolved,
        "exact": ExactAdvisor,
        "hi-lo": HiLoAdvisor,
        "ko": KnockOutAdvisor,
        ".toml": FileAdvisor,
    }
