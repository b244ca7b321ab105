"""One table, on the same session as every other."""

from collections.abc import Sequence
from functools import cache, partial
from random import Random
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.rules import RulesLike
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.kernel.decisions import ANSWERS, BETTING, INSURING, OVER, PLAYING
from charlie.blackjack.learning.environment.design import Design, hand_fields
from charlie.blackjack.learning.environment.starting_hand import read_starting_hand
from charlie.blackjack.plugins.pack import Pack
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.core.errors import CharlieError, unknown
from charlie.core.money import CENTS
from charlie.core.session import Session

Observation = NDArray[np.float32]

# A unit of this many chips makes the rounding of odd cents vanish from the rewards.
_UNIT_CHIPS = 1_000_000
_NO_HAND = (0, 0, 0, 0, 0, 0, 0)


class CharlieEnv(gymnasium.Env[Observation, np.int64]):
    """An episode is a round, and the shoe carries over. `docs/gymnasium.md` gives the spaces."""

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: RulesLike = "classic",
        bets: Sequence[int] | None = None,
        seen: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise CharlieError(unknown("render_mode", render_mode, self.metadata["render_modes"]))
        self._design = Design(rules, bets, seen)
        self.observation_space = self._design.observation_space
        self.action_space = self._design.action_space
        self.render_mode = render_mode
        self._registry = BlackjackRegistry.discover()
        self._pack: Pack | None = None
        self._round: Round | None = None
        self._phase = OVER
        self._offered: tuple[Action, ...] = ()
        self._seen = [0] * 10
        self._counted: tuple[object, int] = (None, 0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a round: with `options["hand"]` or `options["upcard"]`, from a shoe of its own."""
        start = read_starting_hand(options, self._design.rules.decks)
        super().reset(seed=seed)
        if seed is not None or self._pack is None:
            random = Random(self.np_random.bytes(16))
            self._pack = Pack(self._registry.create_shoe("standard"), self._design.rules, random)
            self._session = Session(self._pack)
        elif self._round:
            while self._round.turn:  # An abandoned round stands, so that its cards are shown.
                self._session.play(None)
            self._session.finish()
        if start:
            self._pack.call_for_shuffle()
        self._session.open_betting()
        if start:
            cards = map(DECK.__getitem__, start.shuffled(self.np_random).tolist())
            self._pack.draw = partial(next, cards, None)
            self._pack.call_for_shuffle()  # The table's own shoe comes back with the next round.
        self._round, self._phase, self._offered = None, BETTING, ()
        if not self._design.bets:
            self._deal(1)
        return self._observe(), {"action_mask": self.action_masks()}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        round_, bets = self._round, self._design.bets
        index = _index_of(action) if isinstance(action, str) else int(action)
        if self._phase == OVER:
            raise ResetNeeded("the round is over; call reset")
        if not 0 <= index < self._design.actions:
            raise CharlieError(f"an action is from 0 to {self._design.actions - 1}, not {index}")
        legal, reward = bool(_mask(self._offered, len(bets))[index]), 0.0
        if round_ is None:
            self._deal(bets[index - len(ANSWERS)] if legal else min(bets))
        else:
            if round_.turn:
                self._session.play(ANSWERS[index] if legal else None)
            if round_.turn:
                self._offer(round_)
            else:
                self._session.settle()
                reward, self._phase = round_.stakes[0].net_cents / (_UNIT_CHIPS * CENTS), OVER
                self._offered = (Action.STAND,)
        info = {"action_mask": self.action_masks(), "illegal_action": not legal}
        return self._observe(), reward, self._phase == OVER, False, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action, as `info["action_mask"]` has it."""
        return _mask(self._offered, len(self._design.bets)).copy()

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        if self._pack is None:
            raise ResetNeeded("there is nothing to render; call reset")
        if self.render_mode == "rgb_array":
            from charlie.blackjack.learning.environment.picture import picture_of

            return picture_of(self._round, self._design.bets)
        text = self._in_words()
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def _deal(self, units: int) -> None:
        round_ = self._round = self._session.begin([Stake(0, units * _UNIT_CHIPS)])
        self._session.deal()
        self._offer(round_)

    def _offer(self, round_: Round) -> None:
        # A round without a decision still needs a step, to carry its reward.
        self._offered = round_.turn.actions if round_.turn else (Action.STAND,)
        self._phase = INSURING if self._offered == INSURANCE_ACTIONS else PLAYING

    def _observe(self) -> Observation:
        round_, hand = self._round, _NO_HAND
        if round_ and round_.turn:
            hands = round_.stakes[0].hands
            playing = next(each for each in hands if each.hand_id == round_.turn.hand_id)
            hand = (*hand_fields(playing.freeze()), round_.cards[1].value, len(hands))  # type: ignore[assignment]
        if self.render_mode == "human":
            self.render()
        seen = self._count_seen() if self._design.shows_seen else ()
        return np.array((self._phase, *hand, *seen), np.float32)

    def _count_seen(self) -> list[int]:
        assert self._pack is not None
        seen, (counted_in, counted) = self._pack.seen, self._counted
        if seen is not counted_in or self._pack.ran_dry:
            self._seen, counted = [0] * 10, 0
        for card in seen[counted:]:
            self._seen[card.value - 1] += 1
        self._counted = (seen, len(seen))
        return self._seen

    def _in_words(self) -> str:
        round_ = self._round
        if round_ is None:
            return f"Bet {' or '.join(map(str, self._design.bets))}."
        [stake] = round_.stakes
        dealer = (
            round_.cards[1] if round_.turn or round_.voided else round_.as_seen_by(stake).dealer
        )
        lines = [f"Dealer: {dealer}"]
        for hand in stake.hands:
            total = f"{'soft ' * hand.soft}{hand.total}"
            lines.append(f"Player: {' '.join(hand.cards)} ({total}) {hand.outcome or ''}".rstrip())
            if round_.turn and round_.turn.hand_id == hand.hand_id:
                lines[-1] += f": {', '.join(self._offered)}?"
        return "\n".join(lines)


def _index_of(action: str) -> int:
    if action not in ANSWERS:
        raise CharlieError(unknown("action", action, map(str, ANSWERS)))
    return ANSWERS.index(Action(action))


@cache
def _mask(offered: tuple[Action, ...], bets: int) -> NDArray[np.int8]:
    """With no play on offer, a bet is."""
    return np.array([*(action in offered for action in ANSWERS), *[not offered] * bets], np.int8)
