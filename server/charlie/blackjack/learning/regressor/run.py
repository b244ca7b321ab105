"""One run of `charlie train regressor`. The solver grades each fit, and teaches nothing."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from charlie.blackjack.game.rules import PRESETS, Rules
from charlie.blackjack.learning.curves import write_curve
from charlie.blackjack.learning.regressor.player import RegressorPlayer
from charlie.blackjack.learning.regressor.table import LearningTable
from charlie.blackjack.solver.api import score_chart

ROUNDS_ALONE, ROUNDS_SHARED = 32_000_000, 200_000

# The most points on a curve, since grading one takes longer than a small fit.
_MOST_GRADES = 16


def changed(player: RegressorPlayer, settings: dict[str, Any]) -> RegressorPlayer:
    """Give a player new settings, checked as a new player's are."""
    checked = RegressorPlayer(player.regressor, **settings)
    if "refit_every" in settings or "memory" in settings:
        player.refit_every, player.memory = checked.refit_every, checked.memory
    player.seed = settings.get("seed", player.seed)
    player.exploration = settings.get("exploration", player.exploration)
    return player


class Training:
    """`curves` has each player's (rounds, EV) so far."""

    def __init__(self, player: RegressorPlayer, beside: Sequence[str]) -> None:
        self.players = [player] + [
            RegressorPlayer(
                name,
                player.rules,
                seed=player.seed,
                refit_every=player.refit_every,
                memory=player.memory,
                exploration=player.exploration,
            )
            for name in beside
        ]
        self._table = LearningTable(self.players) if beside else None
        self.rebuys = self._table.rebuys if self._table else [0]
        self.curves: list[list[tuple[int, float]]] = [[] for _ in self.players]
        self.best_ev = 0.0
        presets = (name for name in PRESETS if Rules.preset(name) == player.rules)
        self.title = f"Regressor players on {next(presets, 'custom')} rules, seed {player.seed}"

    def run(self, rounds: int, say: Callable[[str], object]) -> None:
        first = self.players[0]
        every, end, due = first.plan(rounds), first.rounds + rounds, first.rounds

        def grade(_: object = None) -> None:
            nonlocal due
            if first.rounds < min(due, end):
                return
            due = first.rounds + rounds // _MOST_GRADES
            for player, points in zip(self.players, self.curves, strict=True):
                if player.fitted:
                    score = score_chart(player.chart_for(player.rules), player.rules)
                    self.best_ev = score.best_ev
                    points.append((player.rounds, score.ev))
                    say(
                        f"{first.rounds:>{len(f'{end:,}')},} of {end:,} rounds: {player.name}, "
                        f"EV {score.ev:+.3%}, {100 * score.regret:.3f} points behind the best chart"
                    )

        if self._table is None:
            first.train(rounds, grade)
            return
        for player in self.players:
            player.plan(rounds)
        while first.rounds < end:
            self._table.play(min(every, end - first.rounds))
            for player in self.players:
                if player.decisions.fresh.rounds:
                    player.refit()
            grade()

    def save(self, files: Sequence[Path], curve: Path) -> None:
        series = {}
        for seat, (player, file) in enumerate(zip(self.players, files, strict=True)):
            player.save(file)
            name = f"{player.name}, seat {seat + 1}" if self._table else player.name
            series[name] = self.curves[seat]
        write_curve(curve, self.title, series, self.best_ev)
