"""Asking a bot how it plays, while making sure that it goes by its hand and the upcard alone."""

import dis
import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins.base import Bot, overrides
from charlie.blackjack.plugins.calls import ask_action
from charlie.blackjack.solver.shoes import Unsolvable
from charlie.core.money import CENTS, BetLimits
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError
from charlie.plugin.tracebacks import describe_with_line

_BANKROLL_CENTS = 1_000_000 * CENTS
_CARDS_OF_VALUE = {value: [card for card in DECK if card.value == value] for value in range(1, 11)}
# A hand of two cards decides far more rounds than a longer one, so it is asked about more often.
_REPEATS_OF_TWO_CARDS = 8

_IDLE_STEPS = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}

_COUNTS = "it counts cards"
_BEYOND_THE_HAND = {
    "seen": _COUNTS,
    "unseen": _COUNTS,
    "random": "it uses randomness",
    "bankroll_cents": "it goes by its bankroll",
    "bet": "it goes by the size of its bet",
}


class NotByHand(Unsolvable):
    """A bot whose play depends on more than its hand and the upcard. The message says on what."""


class _Watched:
    """Notes in `read` each attribute that a bot reads, beyond its hand and the upcard."""

    read: list[str]

    def __getattribute__(self, name: str) -> Any:
        if name in _BEYOND_THE_HAND:
            self.read.append(name)
        return super().__getattribute__(name)

    def __repr__(self) -> str:
        # A bot that prints its turn does not go by all that is in it.
        shown: Any = self
        names = (field.name for field in fields(shown) if field.name not in _BEYOND_THE_HAND)
        return ", ".join(f"{name}={getattr(self, name)!r}" for name in names)


class _WatchedTurn(_Watched, Turn):
    pass


class _WatchedBetting(_Watched, Betting):
    pass


# Python names the class in an `AttributeError`, and authors know it by its public name.
_WatchedTurn.__name__, _WatchedBetting.__name__ = Turn.__name__, Betting.__name__


@dataclass(frozen=True, slots=True)
class _Question:
    hand: Hand
    upcard: Card
    offered: tuple[Action, ...]
    hands: int

    def __str__(self) -> str:
        split = f" as one of {self.hands} split hands" * self.hand.from_split
        return f"{self.hand} against {self.upcard}{split}"


class Questioner:
    """Puts hands to a prepared bot. Its methods raise `NotByHand`, or `PluginError` on a fault."""

    def __init__(self, bot: Bot, rules: Rules) -> None:
        self._bot = bot
        self._rules = rules
        self._random = random.Random(0)
        self._answers: list[tuple[_Question, Action]] = []

    def ask(self, hand: Hand, upcard: Card, offered: tuple[Action, ...]) -> Action:
        question = _Question(hand, upcard, offered, 1 + hand.from_split)
        self._answers.append((question, answer := self._put(question)))
        return answer

    def check_bets_and_events(self) -> None:
        """Refuse a bot that counts outside `play`: for its bets, or as it hears the cards."""
        if overrides(self._bot, "observe") and not _does_nothing(self._bot.observe):
            raise NotByHand("it hears every card in `observe`, so it may count them")
        limits = BetLimits()
        betting = _WatchedBetting(
            self._rules, (), _BANKROLL_CENTS, self._random, limits.min_bet, limits.max_bet, ()
        )
        betting.read = []
        try:
            self._bot.bet(betting)
        except PLUGIN_FAULTS as error:
            raise PluginError(f"betting: {describe_with_line(error)}") from error
        for name in betting.read:
            if _BEYOND_THE_HAND[name] == _COUNTS:
                raise NotByHand(f"{_COUNTS} (`betting.{name}`)")

    def check_answers_repeat(self) -> None:
        """Ask everything again in another order, with other suits, faces and order of cards."""
        repeats = [
            each
            for each in self._answers
            for _ in range(_REPEATS_OF_TWO_CARDS if len(each[0].hand) == 2 else 1)
        ]
        self._random.shuffle(repeats)
        for question, answer in repeats:
            alike = self._alike(question)
            if (other := self._put(alike)) is not answer:
                raise NotByHand(
                    f"it chose {answer} with {question}, and then {other} with {alike}, so it "
                    "keeps state, uses randomness, or goes by more than the cards' values"
                )

    def _alike(self, question: _Question) -> _Question:
        hand, pick = question.hand, self._random.choice
        cards = [pick(_CARDS_OF_VALUE[card.value]) for card in hand.cards]
        kept = int(hand.from_split)  # A split hand starts with the card that was split.
        cards[kept:] = self._random.sample(cards[kept:], len(cards) - kept)
        counts = [question.hands]
        if hand.from_split and (Action.SPLIT in question.offered or not hand.is_pair):
            may_split = Action.SPLIT in question.offered
            counts = list(range(2, self._rules.max_hands + 1 - may_split))
        return _Question(
            Hand(tuple(cards), hand.total, hand.soft, hand.from_split),
            pick(_CARDS_OF_VALUE[question.upcard.value]),
            question.offered,
            pick(counts),
        )

    def _put(self, question: _Question) -> Action:
        hand, upcard = question.hand, question.upcard
        others = (Hand.of(hand.cards[:1], from_split=True) for _ in range(question.hands - 1))
        seen, hands = (upcard, *hand.cards), (hand, *others)
        turn = _WatchedTurn(
            self._rules,
            seen,
            _BANKROLL_CENTS,
            self._random,
            hand,
            upcard,
            question.offered,
            BetLimits().min_bet,
            hands,
        )
        turn.read = []
        try:
            answer = ask_action(self._bot, turn)
        except PLUGIN_FAULTS as error:
            raise PluginError(f"playing {question}: {describe_with_line(error)}") from error
        if turn.read:
            raise NotByHand(f"{_BEYOND_THE_HAND[turn.read[0]]} (`turn.{turn.read[0]}`)")
        return answer


@contextmanager
def without_global_randomness() -> Iterator[None]:
    """Raise `NotByHand` if Python's or NumPy's global generator is used within."""

    def states() -> object:
        return random.getstate(), repr(np.random.get_state()[1:3])  # type: ignore[index]

    before = states()
    yield
    if states() != before:
        raise NotByHand("it uses randomness (the global `random`)")


def _does_nothing(method: Any) -> bool:
    """Whether a method is only `pass` or a docstring, as one from a template is."""
    code = getattr(method, "__code__", None)
    if code is None:
        return False
    return all(step.opname in _IDLE_STEPS for step in dis.get_instructions(code))
