"""The house's frames: a JSON array of messages, each with its `type`."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from charlie.core.events import Event, tagged
from charlie.protocol.messages import Message


def encode_events(events: Iterable[Event], first_seq: int) -> str:
    """One frame of table events, numbered from `first_seq`."""
    return to_json([tagged(e, seq=seq) for seq, e in enumerate(events, first_seq)]).decode()


def encode_message(message: Message) -> str:
    """One frame for one connection."""
    return to_json([tagged(message)]).decode()


class FrameReader:
    """Reads the given kinds of event and message. Unknown types and fields are skipped."""

    def __init__(self, kinds: Iterable[type[Event | Message]]) -> None:
        self.adapters: dict[type[Event | Message], TypeAdapter[Any]] = {
            kind: TypeAdapter(kind) for kind in kinds
        }
        self._by_type = {kind.type: adapter for kind, adapter in self.adapters.items()}

    def read(self, frame: str | bytes) -> list[Event | Message]:
        """A frame's messages. Raises `ValueError` if it is malformed."""
        return self.read_items(json.loads(frame))

    def read_items(self, items: object) -> list[Event | Message]:
        """The same, from a frame that is already parsed."""
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise ValueError("a frame must be an array of objects")
        known = ((self._by_type.get(str(item.get("type"))), item) for item in items)
        return [adapter.validate_python(item) for adapter, item in known if adapter]
