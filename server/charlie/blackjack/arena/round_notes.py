"""What a heat keeps of its rounds: their records, and their story in words."""

from typing import Any

from charlie.blackjack.game.events import Event
from charlie.blackjack.game.records import record_of
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.turn import Turn
from charlie.blackjack.simulator.narration import Narrator
from charlie.headless.watching import Wanted

Place = tuple[int, int]


class RoundNotes:
    """A heat's records and lines, by shoe and round, since its tables play side by side."""

    def __init__(self, label: str, wanted: Wanted) -> None:
        self._label, self._wanted = label, wanted
        self._records: dict[Place, dict[str, Any]] = {}
        self._stories: dict[Place, list[str]] = {}

    def add(self, place: Place, round_: Round, bot_played: bool, events: list[Event]) -> None:
        """Note a finished round. `events` are its own, after those that seated the players."""
        where = f"shoe {place[0]:,}, round {place[1]:,}"
        if self._wanted.records and bot_played and not round_.voided:
            self._records[place] = record_of(round_) | {"name": self._label, "note": where}
        if self._wanted.tells(*place):
            lines = [line for line in Narrator().tell(events) if line.startswith(" ")]
            self._stories[place] = [f"{self._label}, {where}", *lines]

    def add_fault(self, place: Place, line: str) -> None:
        if self._wanted.tells(*place):
            heading = f"{self._label}, shoe {place[0]:,}, round {place[1]:,}"
            self._stories.setdefault(place, [heading]).append(f"  {line}")

    def records(self) -> list[dict[str, Any]]:
        return [self._records[place] for place in sorted(self._records)]

    def story(self) -> list[str]:
        return [line for place in sorted(self._stories) for line in self._stories[place]]


def hand_in(turn: Turn) -> str:
    hand = turn.hand
    return f"{hand} ({'soft' if hand.soft else 'hard'} {hand.total}) against {turn.upcard}"
