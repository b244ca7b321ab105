"""Commits a live table to each shoe's order, and reveals it once that can do no harm."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.events import Event, RoundEnded, RoundVoided, ShoeRevealed, Shuffled
from charlie.blackjack.game.fairness import commitment_of
from charlie.blackjack.game.view import TableView
from charlie.blackjack.plugins.pack import Pack, order_of

_SALT_BYTES = 32


class CommittedPack(Pack):
    """A pack that commits to its shoe's order at each shuffle. `seal` is the latest, and secret."""

    seal: ShoeRevealed | None = None

    def _shuffle(self, cards: list[Card]) -> None:
        self.seal = None
        super()._shuffle(cards)
        if (order := order_of(self._shoe)) is not None:
            salt = secrets.token_hex(_SALT_BYTES)
            self.seal = ShoeRevealed(commitment_of(salt, order), salt, order)


class ShoeCommitments:
    """Adds commitments and reveals to a table's events.

    It goes by the events that are told, since an outside shoe shuffles on another thread.
    """

    def __init__(self, pack: CommittedPack) -> None:
        self._pack = pack
        self._current: ShoeRevealed | None = None
        self._retired: list[Event] = []

    def stamp(self, events: Sequence[Event]) -> Sequence[Event]:
        """The events with their commitments, and with the reveals that they make safe."""
        if self._pack.seal is self._current and not self._retired:
            return events
        stamped: list[Event] = []
        for event in events:
            if type(event) is Shuffled:
                self._retire()
                if not event.discards_only:
                    stamped += self._release()
                seal = self._current = self._pack.seal
                stamped.append(replace(event, commitment=seal.commitment) if seal else event)
                continue
            stamped.append(event)
            if type(event) is RoundEnded or type(event) is RoundVoided:
                stamped += self._release()
        return stamped

    def close(self, view: TableView) -> list[Event]:
        """Retire the shoe in use and reveal it, unless a round is open."""
        if view.phase == "playing":
            return []
        self._pack.call_for_shuffle()
        self._retire()
        return self._release()

    def _retire(self) -> None:
        if self._current:
            self._retired.append(self._current)
        self._current = None

    def _release(self) -> list[Event]:
        released, self._retired = self._retired, []
        return released
