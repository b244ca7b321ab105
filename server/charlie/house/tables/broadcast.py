"""Sending a table's events to everyone who is connected to it."""

import asyncio

from charlie.core.events import Secret, Told, seen_by
from charlie.house.tables.connection import Connection
from charlie.protocol.frames import encode_events


class Broadcast:
    """Numbers the events, and sends those of one turn of the event loop as one frame.

    Everyone gets the same frame, but for the accounts that it holds a secret for.
    """

    def __init__(self) -> None:
        self.seq = 0
        self._connections: set[Connection] = set()
        # A secret's reader is noted at once, since its seat may change hands before it is sent.
        self._unsent: list[tuple[Told, str | None]] = []

    def __len__(self) -> int:
        return len(self._connections)

    def admit(self, connection: Connection) -> None:
        """Add a connection, which hears the events after `seq`."""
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

    def tell(self, told: Told, reader: str | None) -> None:
        """Queue an event. `reader` is the account that may see it, if it is a person's secret."""
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent.append((told, reader))
        self.seq += 1

    def _flush(self) -> None:
        unsent, self._unsent = self._unsent, []
        if not (unsent and self._connections):
            return
        public = self._frame_for(None, unsent)
        own = {reader: self._frame_for(reader, unsent) for _, reader in unsent if reader}
        for connection in self._connections:
            connection.send_frame(own.get(connection.account_id or "", public))

    def _frame_for(self, account_id: str | None, unsent: list[tuple[Told, str | None]]) -> str:
        events = []
        for told, reader in unsent:
            may_read = reader is not None and reader == account_id
            events.append(
                seen_by(told.seat if may_read and isinstance(told, Secret) else None, told)
            )
        return encode_events(events, self.seq - len(events) + 1)
