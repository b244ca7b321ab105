"""One game of Briscola against a bot, as a Gymnasium episode."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from charlie import CharlieError, games
from charlie_briscola.cards import ALL_POINTS, DECK, HAND_SIZE, Card
from charlie_briscola.turn import Turn, turn_from
from charlie_briscola.wording import table_in_words

Observation = NDArray[np.float32]

_REWARDS = ("win", "points")
_INDEX = {card: index for index, card in enumerate(DECK)}
_FULL_STOCK = len(DECK) - 2 * HAND_SIZE


def observation_of(turn: Turn) -> Observation:
    """Flags for the hand, the played cards, the led card and the turned card, then three shares."""
    groups = (turn.hand, turn.played, [turn.led] if turn.led else [], [turn.trump])
    shares = [*(points / ALL_POINTS for points in turn.points), turn.cards_left / _FULL_STOCK]
    return np.concatenate([*map(_flags, groups), shares], dtype=np.float32)


def _flags(cards: Iterable[Card]) -> NDArray[np.int8]:
    flags = np.zeros(len(DECK), np.int8)
    flags[[_INDEX[card] for card in cards]] = 1
    return flags


class BriscolaEnv(gymnasium.Env[Observation, np.int64]):
    """An episode is a game, and a step is one card. `docs/briscola-bots.md` gives the spaces."""

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, opponent: object = "greedy", reward: str = "win", render_mode: str | None = None
    ) -> None:
        if reward not in _REWARDS:
            raise CharlieError(f"reward is 'win' or 'points', not {reward!r}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise CharlieError(f"render_mode is 'ansi' or 'human', not {render_mode!r}")
        if opponent is None:
            raise CharlieError("the opponent is a bot's spec, class or instance, not None")
        self.observation_space = gymnasium.spaces.Box(0, 1, (4 * len(DECK) + 3,), np.float32)
        self.action_space = gymnasium.spaces.Discrete(len(DECK))
        self.render_mode = render_mode
        self._reward = reward
        # Seat 0 leads at a newly seeded table, so there is a table for each of the agent's seats.
        self._tables = [
            games.Table("briscola", bots) for bots in ([None, opponent], [opponent, None])
        ]
        self._seat = 0
        self._turn: Turn | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal a game. The first lead alternates, unless `options["lead"]` says who has it."""
        if (options or {}).keys() - {"lead"}:
            raise CharlieError(f"the only option is 'lead', not {options!r}")
        super().reset(seed=seed)
        if (lead := (options or {}).get("lead")) is not None:
            self._seat = 0 if lead else 1
        elif seed is not None or self._turn is None:
            self._seat = int(self.np_random.integers(2))
        else:
            self._seat = 1 - self._seat
        table = self._tables[self._seat]
        table.reseed(int(self.np_random.integers(2**63)))
        table.deal()
        return observation_of(self._look()), {"action_mask": self.action_masks()}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play a card. One that is not in the hand is replaced by the cheapest that is."""
        if not (before := self._turn) or not before.hand:
            raise ResetNeeded("no game is in play; call reset")
        card = _card_of(action)
        legal = card in before.hand
        over = self._tables[self._seat].play(card if legal else None) is None
        turn = self._look()
        lead = turn.points[0] - turn.points[1]
        if self._reward == "points":
            reward = float(lead - (before.points[0] - before.points[1]))
        else:
            reward = over * (0.5 if lead == 0 else float(lead > 0))
        info = {"action_mask": self.action_masks(), "illegal_action": not legal}
        return observation_of(turn), reward, over, False, info | {"points": turn.points}

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each card in the hand, as `info["action_mask"]` has it."""
        return _flags(self._turn.hand if self._turn else ())

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        if self._turn is None:
            raise ResetNeeded("there is nothing to render; call reset")
        opponent = self._tables[self._seat].names[1 - self._seat]
        text = "\n".join(table_in_words(self._turn, opponent))
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def _look(self) -> Turn:
        self._turn = turn_from(self._tables[self._seat].seen_from(self._seat))
        if self.render_mode == "human":
            self.render()
        return self._turn


def _card_of(action: Any) -> Card:
    if isinstance(action, Card | str):
        return Card.parse(str(action))
    if not 0 <= int(action) < len(DECK):
        raise CharlieError(f"an action is from 0 to {len(DECK) - 1}, not {action}")
    return DECK[int(action)]
