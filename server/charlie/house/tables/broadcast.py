"""Everyone who is connected to a table."""

import asyncio
from collections.abc import Sequence

from charlie.blackjack.game.events import Event
from charlie.house.tables.connection import Connection
from charlie.protocol.frames import encode_events


class Broadcast:
    """Numbers the events, and sends those of one turn of the event loop as one frame."""

    def __init__(self) -> None:
        self.seq = 0
        self._connections: set[Connection] = set()
        self._unsent: list[Event] = []
        self._call_soon = asyncio.get_running_loop().call_soon

    def __len__(self) -> int:
        return len(self._connections)

    def admit(self, connection: Connection) -> None:
        """It hears the events after `seq`."""
        self._flush()
        self._connections.add(connection)
        connection.catch_up = self._flush

    def discard(self, connection: Connection) -> None:
        self._connections.discard(connection)

    def dismiss(self) -> None:
        """Hang up on everyone, once they have heard it all."""
        self._flush()
        for connection in self._connections:
            connection.hang_up()
        self._connections.clear()

    def tell(self, events: Sequence[Event]) -> None:
        if not self._unsent:
            self._call_soon(self._flush)
        self._unsent += events
        self.seq += len(events)

    def _flush(self) -> None:
        events, self._unsent = self._unsent, []
        if events and self._connections:
            frame = encode_events(events, self.seq - len(events) + 1)
            for connection in self._connections:
                connection.send_frame(frame)
