"""The bundled advisors."""

from collections.abc import Callable

from charlie import Action, Advice, Advisor, Turn, hookimpl
from charlie_plugins.charts import SolvedChart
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
        hand = turn.hand
        action = self.chart_for(turn.rules).action(hand, turn.upcard, turn.actions)
        held = f"{'soft' if hand.soft else 'hard'} {hand.total}"
        if action is Action.SPLIT:
            held = "aces" if hand.soft else f"{hand.cards[0].value}s"
        elif turn.rules.charlie_cards and len(hand) > 2:
            held += f" of {len(hand)} cards"
        upcard = {1: "an ace", 8: "an 8"}.get(turn.upcard.value, f"a {turn.upcard.value}")
        return Advice(action, reason=f"Basic strategy {_VERBS[action]} {held} against {upcard}.")


@hookimpl
def charlie_advisors() -> dict[str, Callable[..., Advisor]]:
    return {"basic": BasicAdvisor, "exact": ExactAdvisor}
