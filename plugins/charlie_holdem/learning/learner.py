"""A player that learns, with any regressor, what each action is worth."""

import math
from collections.abc import Sequence
from os import PathLike
from typing import Any, Self

import numpy as np

from charlie.games import CENTS, MAX_CHIPS, Move
from charlie.toolkit import brief
from charlie_holdem.betting import FOLD, RAISE
from charlie_holdem.cards import BOARD_SIZE, RANKS
from charlie_holdem.learning import player_files
from charlie_holdem.learning.checks import BadLearner, number, whole
from charlie_holdem.learning.memory import Floats, Memory
from charlie_holdem.learning.plain_models import Layers, Trees, plain_form
from charlie_holdem.turn import Bot, Turn

USUAL_BANKROLL = 2000
_MOST_MEMORY = 20_000_000
# A loss that is this many times the size that a player fears counts as no worse.
_MOST_FEARED = 10


class Learner(Bot):
    """Acts at random until its first fit, and then takes the action that is predicted best.

    It raises its whole stack, or `raise_factor` of that, and so on, for `raises` sizes. Its
    features are basic: its cards and its stack. A subclass writes its own.
    """

    def __init__(
        self,
        regressor: Any,
        *,
        name: str | None = None,
        bankroll: float = USUAL_BANKROLL,
        memory: int = 100_000,
        raises: int = 10,
        raise_factor: float = 0.6,
        risk_aversion: float = 0,
        exploration: float = 0,
    ) -> None:
        if isinstance(regressor, type):
            raise BadLearner(f"give a regressor, as in {regressor.__name__}(), and not its class")
        if not all(callable(getattr(regressor, each, None)) for each in ("fit", "predict")):
            raise BadLearner(f"a regressor has `fit` and `predict`, and {brief(regressor)} has not")
        self.regressor = regressor
        self.name = type(regressor).__name__ if name is None else str(name)
        self.bankroll = self.first_bankroll = number("bankroll", bankroll, 1, MAX_CHIPS)
        self.raises = whole("raises", raises, 0, 100)
        self.raise_factor = number("raise_factor", raise_factor, 0.01, 0.99)
        self.risk_aversion = number("risk_aversion", risk_aversion, 0, 1000)
        self.exploration = number("exploration", exploration, 0, 1)
        self.is_training = True
        self.fits = 0
        self.facts: dict[str, Any] = {}
        # Each row is a sample's features, then its scale, and then its label.
        self._memory = Memory(whole("memory", memory, 1, _MOST_MEMORY))
        self._width: int | None = None
        self._plain: Layers | Trees | None = None

    def state_features(self, turn: Turn) -> Sequence[float]:
        """Numbers that describe a decision, as many at every turn. These are cards and stack."""
        hole, board = (
            sorted([(RANKS.index(card[0]) + 2) / 14 for card in cards], reverse=True)
            for cards in (turn.cards, turn.board)
        )
        is_suited = turn.cards[0][1] == turn.cards[1][1]
        board += [0] * (BOARD_SIZE - len(board))
        return [*hole, is_suited, *board, turn.stack_cents / turn.big_blind_cents / 100]

    def action_features(self, turn: Turn, move: Move) -> Sequence[float]:
        """Numbers that describe a move. These are its kind, and its share of the stack."""
        return [move.action == FOLD, move.action == RAISE, turn.cost_of(move) / turn.stack_cents]

    def label(self, before: float, after: float) -> float:
        """What an action was worth, from the bankroll before it and at the end of the hand.

        It is the change in chips. With `risk_aversion` it is the change in the utility
        -exp(-risk_aversion * bankroll / first_bankroll), in units of one more chip's worth.
        """
        if not self.risk_aversion:
            return after - before
        feared = self.first_bankroll / self.risk_aversion
        return -feared * math.expm1(min((before - after) / feared, _MOST_FEARED))

    def scale(self, turn: Turn, move: Move) -> float:
        """The usual size of this move's label, above 0. The regressor learns label over scale."""
        return 1

    def start_training(self) -> None:
        self.is_training = True

    def stop_training(self) -> None:
        """Play on as it is: a run stores no more samples for it, and neither explores nor fits."""
        self.is_training = False

    @property
    def features(self) -> Floats:
        """A row for each remembered action, oldest first: the state's, and then the action's."""
        return self._samples()[:, :-2]

    @property
    def labels(self) -> Floats:
        return self._samples()[:, -1]

    def fit(self) -> None:
        """Fit the regressor to all that is remembered."""
        if not len(samples := self._samples()):
            raise BadLearner(f"{brief(self.name)} has nothing to fit to; play it in a `run` first")
        self.regressor.fit(samples[:, :-2], samples[:, -1] / samples[:, -2])
        self._plain = plain_form(self.regressor, samples[:, :-2])
        self.fits += 1

    def moves(self, turn: Turn) -> list[Move]:
        """The moves that it chooses among. A raise that is too small is made the least allowed."""
        moves = [Move(action) for action in turn.actions if action != RAISE]
        if turn.raises:
            sizes = (turn.raises.most_cents * self.raise_factor**n for n in range(self.raises))
            moves += dict.fromkeys(map(turn.raise_to, sizes))
        return moves

    def prepare(self, settings: Any) -> None:
        # This finds features that cannot be used, and compiles any loops, before a clock runs.
        turn = Turn.of("As Kd")
        self._rows(turn, self.moves(turn))

    def play(self, turn: Turn) -> Move:
        return self._choose(turn, exploration=0)[0]

    def save(self, path: str | PathLike[str]) -> None:
        """Write a `.safetensors` file, which holds numbers and settings, and never code."""
        if not self.fits:
            raise BadLearner(f"{brief(self.name)} has not been fitted, so there is nothing to save")
        settings = {key: getattr(self, key) for key in player_files.SETTINGS}
        settings |= {"bankroll": self.first_bankroll, "memory": self._memory.size}
        assert self._width is not None
        samples = None if self._plain else self._samples()
        saved = player_files.Saved(
            type(self).__name__, self._width, settings, self.facts, self._plain, samples
        )
        player_files.write(path, saved)

    @classmethod
    def load(cls, path: str | PathLike[str], regressor: Any = None) -> Self:
        """The player in a file. Call it on the class that has the player's features.

        With a `regressor` it goes on training. A file that holds samples is fitted with it now.
        """
        return cls._from(player_files.read(path), regressor)

    @classmethod
    def _from(cls, saved: player_files.Saved, regressor: Any = None) -> Self:
        if saved.class_name != cls.__name__:
            raise BadLearner(
                f"this player has the features of {brief(saved.class_name)}, not {cls.__name__}; "
                "call `load` on that class"
            )
        if regressor is None and saved.model is None:
            raise BadLearner(
                "this player's regressor could not be saved as numbers, so its samples were; "
                f"give one to fit, as in {cls.__name__}.load(path, regressor)"
            )
        # A subclass may have an `__init__` of its own, which need not take the settings.
        learner = cls(_NoRegressor() if regressor is None else regressor)
        Learner.__init__(learner, learner.regressor, **saved.settings)
        learner.facts, learner.is_training = saved.facts, regressor is not None
        learner._width, learner._plain, learner.fits = saved.width, saved.model, 1
        if saved.samples is not None:
            for row in saved.samples:
                learner._memory.add(row)
            learner.fit()
        return learner

    def _choose(self, turn: Turn, exploration: float) -> tuple[Move, Floats]:
        """A move, and its row without a label."""
        moves = self.moves(turn)
        if not self.fits or (exploration and turn.random.random() < exploration):
            # The kind of action comes first, or nearly every random move would be a raise.
            action = turn.random.choice([*dict.fromkeys(move.action for move in moves)])
            move = turn.random.choice([move for move in moves if move.action == action])
            return move, self._rows(turn, [move])[0]
        rows = self._rows(turn, moves)
        values = np.ravel((self._plain or self.regressor).predict(rows[:, :-1]))
        if len(values) != len(rows) or not np.isfinite(values).all():
            raise BadLearner("the regressor's predict must give one finite number for each row")
        best = int((values * rows[:, -1]).argmax())
        return moves[best], rows[best]

    def _rows(self, turn: Turn, moves: Sequence[Move]) -> Floats:
        """For each move: the state's features, its own, and its scale."""
        state = self.state_features(turn)
        parts = [(self.action_features(turn, move), self.scale(turn, move)) for move in moves]
        try:
            own = np.array([[*features, scale] for features, scale in parts], np.float32)
            shared = np.array([*state], np.float32)
            rows = np.hstack([np.broadcast_to(shared, (len(own), len(shared))), own])
        except (TypeError, ValueError):
            raise BadLearner(
                "features are a list of numbers, of one length for every move, "
                f"not {brief(state)} and {brief(parts[-1][0])}"
            ) from None
        if not (np.isfinite(rows).all() and rows[:, -1].min() > 0):
            raise BadLearner(f"features must be finite, and a scale above 0, not {brief(rows[0])}")
        if self._width not in (None, width := rows.shape[1] - 1):
            raise BadLearner(
                f"there are {width} features here, but before there were {self._width}"
            )
        self._width = width
        return rows

    def _remember(self, row: Floats, before_cents: int, after_cents: int) -> None:
        label = self.label(before_cents / CENTS, after_cents / CENTS)
        self._memory.add(np.append(row, number("a label", label, -1e30, 1e30)))

    def _samples(self) -> Floats:
        if len(self._memory):
            return self._memory.oldest_first()
        return np.zeros((0, (self._width or 0) + 2), np.float32)


class _NoRegressor:
    """Stands in for the regressor of a player that was loaded only to play."""

    def fit(self, *_: object) -> None:
        raise BadLearner("to train a saved player further, give `load` a regressor")

    predict = fit
