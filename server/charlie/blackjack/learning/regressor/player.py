"""A bot that learns what each play is worth from the chips that it wins."""

import secrets
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rules import Rules, RulesLike, as_rules
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.learning.charts import Situation, chart_from
from charlie.blackjack.learning.regressor import estimators
from charlie.blackjack.learning.regressor.estimators import NAMES, BadRegressor
from charlie.blackjack.learning.regressor.features import first_turn, usual_features
from charlie.blackjack.learning.regressor.files import Saved, read_saved, write_saved
from charlie.blackjack.learning.regressor.gathering import Gatherer
from charlie.blackjack.learning.regressor.memory import Floats, Memory, Row
from charlie.blackjack.learning.regressor.table import LearningTable
from charlie.blackjack.plugins.base import Bot
from charlie.blackjack.strategy.chart import Chart
from charlie.core.errors import brief
from charlie.core.scalars import plain, plain_count

_USUAL_FITS, _USUAL_FITS_REMEMBERED = 16, 10
_FEWEST_USUAL_ROUNDS = 500
_MOST_CACHED = 100_000


class RegressorPlayer(Bot):
    """`regressor` is a name, or any object with `fit` and `predict`.

    `refit_every` and `memory` are in rounds, and by default suit the length of the first training.
    `exploration` is the share of training rounds that try a random play. Clear `training` to stop
    it learning at a `LearningTable`, and set it again to resume.
    """

    def __init__(
        self,
        regressor: Any = "gradient-boosting",
        rules: RulesLike = None,
        *,
        seed: int | None = None,
        refit_every: int | None = None,
        memory: int | None = None,
        exploration: float = 0.6,
    ) -> None:
        seed, exploration = plain(seed), plain(exploration)
        refit_every, memory = plain_count(refit_every), plain_count(memory)
        if seed is not None and type(seed) is not int:
            raise BadRegressor(f"a seed is a whole number, not {brief(seed)}")
        for name, count in (("refit_every", refit_every), ("memory", memory)):
            if count is not None:
                _check_count(name, count)
        if type(exploration) not in (int, float) or not 0 <= exploration <= 1:
            raise BadRegressor(f"exploration must be from 0 to 1, not {brief(exploration)}")
        if refit_every and memory and memory < refit_every:
            raise BadRegressor(f"memory ({memory:,}) is less than refit_every ({refit_every:,})")
        self.seed = secrets.randbits(32) if seed is None else seed
        self.name = regressor if isinstance(regressor, str) else type(regressor).__name__
        if isinstance(regressor, str):
            regressor = estimators.named(regressor, self.seed)
        if isinstance(regressor, type) or not all(
            callable(getattr(regressor, method, None)) for method in ("fit", "predict")
        ):
            raise BadRegressor(
                f"a regressor is a name or an object with fit and predict, not {brief(regressor)}"
            )
        self.regressor = regressor
        self.rules = as_rules(rules)
        self.refit_every: int | None = refit_every
        self.memory: int | None = memory
        self.exploration = exploration
        self.training = True
        self.fitted = False
        self.rounds = 0
        self.decisions = Memory()
        self._values: dict[Row, float] = {}
        self._chart: Chart | None = None
        self._width: int | None = None

    def features(self, turn: Turn, action: Action) -> Sequence[float]:
        """The numbers that the regressor is given for one legal action. Override it freely."""
        return usual_features(turn, action)

    def play(self, turn: Turn) -> Action:
        if not self.fitted:
            return turn.random.choice(turn.actions)
        return self._best([turn])[0]

    def insure(self, turn: Turn) -> bool:
        return self.play(turn) is Action.INSURE

    def chart_for(self, rules: Rules) -> Chart:
        """Its plays from a new shoe. Plays that its own rules never offered are left out."""
        if not self.fitted:
            raise BadRegressor("the player has no decisions to learn from yet; train it for longer")

        def choose(situations: list[Situation]) -> list[Action]:
            return self._best([first_turn(self.rules, *each) for each in situations])

        if self._chart is None:
            self._chart = chart_from(choose, self.rules)
        return self._chart

    def train(self, rounds: int, after_fit: Callable[[Self], object] | None = None) -> Self:
        """Learn alone for `rounds` more, ending with a fit."""
        rounds = plain_count(rounds)
        every, end = self.plan(rounds), self.rounds + rounds
        stream = f"{self.seed}/{self.rounds}"
        usual = getattr(self.features, "__func__", None) is RegressorPlayer.features
        dealer = Gatherer(self, stream) if usual else LearningTable([self], seed=stream)
        was_training, self.training = self.training, True
        try:
            while self.rounds < end:
                dealer.play(min(max(every - self.decisions.fresh.rounds, 1), end - self.rounds))
                if self.decisions.fresh.rounds:
                    self.refit()
                if after_fit and self.fitted:
                    after_fit(self)
        finally:
            self.training = was_training
        return self

    def plan(self, rounds: int) -> int:
        """Settle the settings that were left to suit the training, and give `refit_every`."""
        _check_count("rounds", rounds)
        if self.refit_every is None:
            usual = max(-(-rounds // _USUAL_FITS), _FEWEST_USUAL_ROUNDS)
            self.refit_every = min(usual, self.memory or usual)
        if self.memory is None:
            self.memory = _USUAL_FITS_REMEMBERED * self.refit_every
        return self.refit_every

    def refit(self) -> None:
        """Fit the regressor to the memory now."""
        self.decisions.slide(self.memory or self.rounds)
        rows, sums = self.decisions.merged().arrays()
        if len(rows):
            estimators.fit(self.regressor, rows, sums.sum(axis=1))
            self.fitted, self._values, self._chart = True, {}, None

    def row(self, turn: Turn, action: Action) -> Row:
        """`features`, checked."""
        features = self.features(turn, action)
        try:
            row = tuple(map(float, features))
        except (TypeError, ValueError):
            raise BadRegressor(f"features must give numbers, not {brief(features)}") from None
        self._width = self._width or len(row)
        if not row or len(row) != self._width:
            raise BadRegressor(f"features gave {len(row)} numbers, not {self._width or 'some'}")
        return row

    def values(self, rows: Floats) -> Floats:
        """The bets that each row of features is predicted to win."""
        return estimators.predict(self.regressor, rows)

    def save(self, path: str | PathLike[str]) -> None:
        """Write a `.skops` file, which is a bot or an advisor anywhere."""
        if self.decisions.fresh.rounds:
            self.refit()
        settings = {key: getattr(self, key) for key in ("refit_every", "memory", "exploration")}
        chart = self.chart_for(self.rules)
        saved = Saved(
            self.name, self.rules, self.seed, self.rounds, settings, chart, self.decisions.blocks
        )
        write_saved(Path(path), saved)

    @classmethod
    def load(cls, path: str | PathLike[str], regressor: Any = None) -> Self:
        """A saved player, fitted anew to its memory. Pass `regressor` if it was your own."""
        saved = read_saved(Path(path))
        if regressor is None and saved.regressor not in NAMES:
            raise BadRegressor(
                f"{path} was trained with {brief(saved.regressor)}; give a regressor to go on with"
            )
        regressor = saved.regressor if regressor is None else regressor
        player = cls(regressor, saved.rules, seed=saved.seed, **saved.settings)
        player.rounds, player.decisions = saved.rounds, Memory(saved.blocks)
        player._width = next((len(row) for block in saved.blocks for row in block.sums), None)
        player.refit()
        player.chart_for(player.rules)  # Other features than it was saved with are refused here.
        return player

    def _best(self, turns: list[Turn]) -> list[Action]:
        rows = [[self.row(turn, action) for action in turn.actions] for turn in turns]
        if len(self._values) > _MOST_CACHED:
            self._values = {}
        known = self._values
        if new := list(dict.fromkeys(row for some in rows for row in some if row not in known)):
            known.update(zip(new, self.values(np.array(new)).tolist(), strict=True))
        worths = [[known[row] for row in some] for some in rows]
        return [turn.actions[w.index(max(w))] for turn, w in zip(turns, worths, strict=True)]


def _check_count(name: str, count: object) -> None:
    if type(count) is not int or count < 1:
        raise BadRegressor(f"{name} must be a whole number from 1, not {brief(count)}")
