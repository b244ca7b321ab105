"""A table at which several regressor players learn together, from one shoe."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action
from charlie.blackjack.game.events import HandSettled, InsuranceSettled
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.rules import MAX_SEATS, MOST_BETS_IN_A_ROUND
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.learning.regressor.estimators import BadRegressor
from charlie.blackjack.learning.regressor.features import EXPLORED_PLAY_ODDS
from charlie.blackjack.learning.regressor.learner import Learner
from charlie.blackjack.learning.regressor.memory import Row
from charlie.blackjack.plugins.pack import Pack
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.core.errors import brief
from charlie.core.events import Told
from charlie.core.money import CENTS
from charlie.core.scalars import plain_count
from charlie.core.session import Session

BET = 10
# With less, a player would be denied plays that it should learn.
_ENOUGH = MOST_BETS_IN_A_ROUND * BET
_NEVER = -1


@dataclass(slots=True)
class _Notes:
    """A seat's round so far. A play is noted with the ids of the hands that it is credited with."""

    explored: int
    made: int = 0
    plays: list[tuple[Row, set[int]]] = field(default_factory=list)
    insurance: Row | None = None


class LearningTable:
    """Up to seven `RegressorPlayer`s with the same rules, each betting 10 chips a round.

    A player who runs short buys another `buy_in`. By seat, `bankrolls_cents` has what is held,
    `rebuys` the number of rebuys, and `net_cents` what is won in all. `shoe` is a shoe's spec.
    """

    def __init__(
        self,
        players: Sequence[Learner],
        *,
        seed: int | str | None = None,
        buy_in: int = 1000,
        shoe: str = "standard",
    ) -> None:
        self.players = tuple(players)
        if not 1 <= len(self.players) <= MAX_SEATS:
            raise BadRegressor(f"a table seats 1 to {MAX_SEATS} players, not {len(self.players)}")
        if len({id(player.regressor) for player in self.players}) < len(self.players):
            raise BadRegressor("each seat needs a player and a regressor of its own")
        if len({player.rules for player in self.players}) > 1:
            raise BadRegressor("players at one table must have the same rules")
        if type(buy_in) is not int or buy_in < _ENOUGH:
            raise BadRegressor(f"buy_in must be whole chips from {_ENOUGH}, not {brief(buy_in)}")
        if seed is None:
            seed = f"{self.players[0].seed}/{self.players[0].rounds}"
        cards = BlackjackRegistry.discover().create_shoe(shoe)
        self._pack = Pack(cards, self.players[0].rules, Random(f"{seed}/shoe"))
        self._session = Session(self._pack)
        self._randoms = [Random(f"{seed}/seat {seat}") for seat in range(len(self.players))]
        self._buy_in = buy_in
        self._cents = [buy_in * CENTS] * len(self.players)
        self.rebuys = [0] * len(self.players)

    @property
    def bankrolls_cents(self) -> list[int]:
        return list(self._cents)

    @property
    def net_cents(self) -> list[int]:
        seats = zip(self._cents, self.rebuys, strict=True)
        return [cents - self._buy_in * CENTS * (1 + rebuys) for cents, rebuys in seats]

    def play(self, rounds: int) -> None:
        """Play on. Those who are `training` explore, remember, and refit when it is due."""
        rounds = plain_count(rounds)
        learners = [(player, player.plan(rounds)) for player in self.players if player.training]
        for _ in range(rounds):
            self._play_round()
            for player, refit_every in learners:
                player.rounds += 1
                player.decisions.fresh.rounds += 1
                if player.decisions.fresh.rounds >= refit_every:
                    player.refit()

    def _play_round(self) -> None:
        self._session.open_betting()
        for seat, cents in enumerate(self._cents):
            if cents < _ENOUGH * CENTS:
                self._cents[seat] += self._buy_in * CENTS
                self.rebuys[seat] += 1
        stakes = [Stake(seat, BET, cents) for seat, cents in enumerate(self._cents)]
        notes = [_Notes(self._play_to_explore(stake.seat)) for stake in stakes]
        told: list[Told] = []
        round_ = self._session.play_round(stakes, partial(self._decide, notes), told.extend)
        if not round_.voided:
            self._learn_from(round_, told, notes)

    def _play_to_explore(self, seat: int) -> int:
        player, random = self.players[seat], self._randoms[seat]
        if player.training and player.fitted and random.random() < player.exploration:
            return random.choices(range(len(EXPLORED_PLAY_ODDS)), EXPLORED_PLAY_ODDS)[0]
        return _NEVER

    def _decide(self, all_notes: list[_Notes], round_: Round) -> Action:
        assert round_.turn is not None
        seat, hand_id = round_.turn.seat, round_.turn.hand_id
        notes = all_notes[seat]
        player, random = self.players[seat], self._randoms[seat]
        turn = round_.turn_for(random)
        if not player.training:
            return player.play(turn)
        insuring = turn.actions == INSURANCE_ACTIONS
        explores = notes.explored != _NEVER if insuring else notes.explored == notes.made
        action = random.choice(turn.actions) if explores else round_.turn.check(player.play(turn))
        if insuring:
            notes.insurance = player.row(turn, action)
            return action
        if notes.made >= notes.explored:
            notes.plays.append((player.row(turn, action), {hand_id}))
        notes.made += 1
        if action is Action.SPLIT:
            for _, hands in notes.plays:
                if hand_id in hands:
                    hands.add(round_.next_hand_id)
        return action

    def _learn_from(self, round_: Round, events: list[Told], notes: list[_Notes]) -> None:
        won = {e.hand_id: e.net_cents for e in events if isinstance(e, HandSettled)}
        insured = {e.seat: e.net_cents for e in events if isinstance(e, InsuranceSettled)}
        for stake, player, noted in zip(round_.stakes, self.players, notes, strict=True):
            self._cents[stake.seat] += stake.net_cents
            fresh = player.decisions.fresh
            for row, hands in noted.plays:
                fresh.add(row, sum(won[hand] for hand in hands) / (BET * CENTS))
            if noted.insurance:
                fresh.add(noted.insurance, insured.get(stake.seat, 0) / (BET * CENTS))
