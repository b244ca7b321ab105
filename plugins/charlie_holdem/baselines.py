"""The bots that do not look at their cards."""

from charlie.games import Move
from charlie_holdem.betting import RAISE
from charlie_holdem.turn import Bot, Turn


class RandomBot(Bot):
    """Picks any action, and raises to any legal amount."""

    def play(self, turn: Turn) -> Move | str:
        action = turn.random.choice(turn.actions)
        if turn.raises and action == RAISE:
            return Move(RAISE, turn.random.choice(turn.raises.as_range()))
        return action


class CallerBot(Bot):
    """Checks or calls, whatever it holds."""

    def play(self, turn: Turn) -> str:
        return turn.check_or_call()
