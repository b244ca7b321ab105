"""The bundled advisors."""

from collections.abc import Callable
from typing import Any

from charlie import Action, Advice, Advisor, Bot, Playbook, Rules, Turn, hookimpl
from charlie_plugins import counters
from charlie_plugins.charts import SolvedChart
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
    _counter: Callable[..., counters.Counter]
    _rules: Rules | None = None
    _playbook: Playbook

    def __init__(self, **options: Any) -> None:
        self._bot = self._counter(**options)

    def prepare(self, rules: Rules) -> None:
        if rules != self._rules:
            # Advice is on plays alone, so any wide limits will do.
            self._playbook, self._rules = self._bot.playbook(rules, 1, 10**6), rules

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

    _counter = counters.HiLo


class KnockOutAdvisor(_CountingAdvisor):
    """Advises by the Knock-Out count."""

    _counter = counters.KnockOut


class ZenAdvisor(_CountingAdvisor):
    """Advises by the Zen Count."""

    _counter = counters.Zen


class OmegaTwoAdvisor(_CountingAdvisor):
    """Advises by Omega II."""

    _counter = counters.OmegaTwo


class HalvesAdvisor(_CountingAdvisor):
    """Advises by Wong Halves."""

    _counter = counters.Halves


class RedSevenAdvisor(_CountingAdvisor):
    """Advises by Red Seven."""

    _counter = counters.RedSeven


class HiOptOneAdvisor(_CountingAdvisor):
    """Advises by Hi-Opt I."""

    _counter = counters.HiOptOne


class HiOptTwoAdvisor(_CountingAdvisor):
    """Advises by Hi-Opt II."""

    _counter = counters.HiOptTwo


class FileAdvisor(_CountingAdvisor):
    """Advises by the counting system in a TOML file."""

    _counter = counters.FileCounter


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
        "zen": ZenAdvisor,
        "omega-2": OmegaTwoAdvisor,
        "halves": HalvesAdvisor,
        "red-7": RedSevenAdvisor,
        "hi-opt-1": HiOptOneAdvisor,
        "hi-opt-2": HiOptTwoAdvisor,
        ".toml": FileAdvisor,
    }
