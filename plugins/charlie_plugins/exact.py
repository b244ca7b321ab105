"""The advisor and the bot that solve each decision for the cards that are left."""

from charlie import Action, Advice, Advisor, Bot, Rules, Turn
from charlie.blackjack.solver.shoes import Unsolvable
from charlie_plugins.charts import SolvedChart


class ExactAdvisor(SolvedChart, Advisor):
    """Prices every action from the cards seen since the shuffle."""

    def prepare(self, rules: Rules) -> None:
        from charlie.blackjack.solver.api import solve_hand

        solve_hand("8 8", "T", rules)  # Compiles the solver before anyone is waiting for it.

    def advise(self, turn: Turn) -> Advice:
        from charlie.blackjack.solver.optimal import turn_solution

        try:
            solution = turn_solution(turn)
        except Unsolvable:
            action = self.chart_for(turn.rules).action(turn.hand, turn.upcard, turn.actions)
            return Advice(action, reason="The shoe may run out, so this is the chart's play.")
        reason = f"The best EV with the {sum(turn.unseen)} unseen cards."
        return Advice(solution.best, solution.actions, reason)


class ExactBot(Bot):
    """Makes the best play, insurance included, for the cards seen since the shuffle."""

    def __init__(self) -> None:
        self._advisor = ExactAdvisor()

    def prepare(self, rules: Rules) -> None:
        self._advisor.prepare(rules)

    def play(self, turn: Turn) -> Action:
        return self._advisor.advise(turn).action

    def insure(self, turn: Turn) -> bool:
        return self.play(turn) is Action.INSURE
