"""A stored round of a guest game, as one of its seats saw it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from charlie.core.errors import BadRecord
from charlie.core.events import Event, Secret, seen_by
from charlie.core.match_events import CardsHeld, names_in
from charlie.core.match_records import outcome_of
from charlie.core.match_replay import GameT, replayed


@dataclass(frozen=True, slots=True)
class SeenRound:
    """A past round for a game's own download format. `events` are those that `seat` was sent.

    `played_at` is in milliseconds since 1970, `table` is its name, and `names` are by seat.
    A round of a simulation has no time, and no `seat`: its events show every hand.
    """

    id: int
    played_at: int | None
    table: str
    seat: int | None
    names: Mapping[int, str]
    events: Sequence[Event]


class SeatReplay(Generic[GameT]):
    """Plays the house's record again, and gives out only what one seat was sent.

    Making one raises if the record does not play to its result. That error may name hidden cards.
    """

    def __init__(self, game_class: type[GameT], record: Mapping[str, Any], seat: int) -> None:
        self._record = record
        self._seat = seat
        self.game, round_, self._told = replayed(game_class, record["game"], record)
        self._cards = [str(card) for card in round_.cards]
        if round_.outcome()["net_cents"] != record["expect"]["net_cents"]:
            raise BadRecord("it plays to another result than is stored")
        self.events = [seen_by(seat, each) for each in self._told]

    def playable_cards(self) -> tuple[str, dict[str, Any]] | None:
        """A record's `cards` that gives the seat the same round, and that record's result.

        It lists only cards that the seat was shown. Those that it saw come into play keep their
        places. The others fill the gaps in the order in which they were shown, because their true
        order would tell what another seat held at each moment. It is `None` if no such list plays.
        """
        deck = set(self._cards)
        if len(deck) < len(self._cards):
            return None  # A repeated card's name does not say which copy was shown.
        shown = dict.fromkeys(n for event in self.events for n in names_in(event) if n in deck)
        seen_dealt = self._seen_coming_into_play()
        kept = {at: card for at, card in enumerate(self._cards) if card in seen_dealt}
        if any(at >= len(shown) for at in kept):
            return None
        later = (name for name in shown if name not in seen_dealt)
        cards = " ".join(kept.get(at) or next(later) for at in range(len(shown)))
        record = {**self._record, "cards": cards}
        try:
            _, round_, told = replayed(type(self.game), record["game"], record)
        except Exception:  # A match expects a whole deck, so it may fail in any way on part of one.
            return None
        is_same = [seen_by(self._seat, each) for each in told] == self.events
        return (cards, outcome_of(round_, self.game.keeps_stacks)) if is_same else None

    def _seen_coming_into_play(self) -> set[str]:
        in_play: set[str] = set()
        seen: set[str] = set()
        for told, event in zip(self._told, self.events, strict=True):
            if isinstance(event, CardsHeld):
                seen |= set(names_in(event)) - in_play
            for version in (told.event, told.stand_in) if isinstance(told, Secret) else (told,):
                in_play.update(names_in(version))
        return seen
