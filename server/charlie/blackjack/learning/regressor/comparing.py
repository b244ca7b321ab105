"""Regressors compared on one memory, and players compared by their length of training."""

from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from charlie.blackjack.analysis.reports.plot_style import picture
from charlie.blackjack.learning.regressor import estimators
from charlie.blackjack.learning.regressor.estimators import NAMES, BadRegressor
from charlie.blackjack.learning.regressor.memory import FOLDS
from charlie.blackjack.learning.regressor.player import RegressorPlayer
from charlie.blackjack.learning.regressor.table import BET, LearningTable
from charlie.core.money import CENTS

_RACE_ROUNDS, _RACE_STEP = 10_000, 20
_SHORTER_BY, _SHORT_FITS = (10_000, 1000, 100), 4


@dataclass(frozen=True, slots=True)
class Validation:
    """How well single decisions' winnings are predicted: the mean of the folds, and its error."""

    regressor: str
    mse: float
    mse_error: float
    r2: float


def cross_validate(player: RegressorPlayer) -> list[Validation]:
    """Each named regressor's scores on rounds of the memory that it was not fitted to."""
    rows, sums = player.decisions.merged().arrays()
    if not len(rows) or not sums[:, :, 0].sum(axis=0).all():
        raise BadRegressor("there are too few decisions to cross-validate; train for longer")
    count, total, squares = sums.sum(axis=(0, 1))
    variance = squares / count - (total / count) ** 2
    scores = []
    for name in NAMES:
        errors = []
        for fold in range(FOLDS):
            estimator = estimators.named(name, player.seed)
            estimators.fit(estimator, rows, np.delete(sums, fold, axis=1).sum(axis=1))
            guess, (counts, totals, squared) = estimators.predict(estimator, rows), sums[:, fold].T
            errors.append((squared - 2 * guess * totals + counts * guess**2).sum() / counts.sum())
        mse, spread = float(np.mean(errors)), float(np.std(errors, ddof=1) / FOLDS**0.5)
        scores.append(Validation(name, mse, spread, float(1 - mse / variance) if variance else 0))
    return sorted(scores, key=lambda score: score.mse)


def race(player: RegressorPlayer) -> dict[int, list[float]]:
    """Seat the player beside less trained ones. Gives chips won so far, by rounds of training."""
    players = []
    for rounds in sorted({0, *(player.rounds // part for part in _SHORTER_BY)}):
        every = max(-(-rounds // _SHORT_FITS), 1)
        rival = RegressorPlayer(
            player.name,
            player.rules,
            seed=player.seed,
            refit_every=every,
            memory=every * (_SHORT_FITS - 1),
            exploration=player.exploration,
        )
        players.append(rival.train(rounds) if rounds else rival)
    players.append(player)
    for each in players:
        each.training = False
    table = LearningTable(players, seed=f"{player.seed}/race")
    history = [table.net_cents]
    for _ in range(_RACE_ROUNDS // _RACE_STEP):
        table.play(_RACE_STEP)
        history.append(table.net_cents)
    return {
        each.rounds: [won[seat] / CENTS for won in history] for seat, each in enumerate(players)
    }


def bankroll_plot(winnings: dict[int, list[float]], title: str, form: str) -> bytes:
    """Random play loses so fast that the others get a panel of their own."""

    def draw(figure: Figure) -> None:
        everyone, trained = figure.subplots(1, 2)
        for seat, (rounds, chips) in enumerate(winnings.items()):
            name = f"{rounds:,} rounds" if rounds else "none (random play)"
            for axes in (everyone, trained) if rounds else (everyone,):
                axes.plot(np.arange(len(chips)) * _RACE_STEP, chips, f"C{seat}", label=name, lw=1.2)
        for axes, name in ((everyone, "Every player"), (trained, "The trained players")):
            axes.set(title=name, xlabel=f"Rounds at one table, at {BET} chips")
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        everyone.set_ylabel("Bankroll less buy-ins, in chips")
        everyone.legend(title="Training", loc="lower left")
        figure.suptitle(title, x=0.01, ha="left", wrap=True)

    return picture(draw, (10, 4.4), form, title)
