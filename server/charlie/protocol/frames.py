"""The house's frames: a JSON array of messages, each with its `type`."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter

from charlie.blackjack.game.events import EVENT_TYPES, Event
from charlie.protocol.messages import MESSAGE_TYPES, Message
from charlie.protocol.templates import TEMPLATES

_KINDS: tuple[type[Event | Message], ...] = (*EVENT_TYPES, *MESSAGE_TYPES)
ADAPTERS: dict[type[Event | Message], TypeAdapter[Any]] = {k: TypeAdapter(k) for k in _KINDS}
_BY_TYPE = {kind.type: adapter for kind, adapter in ADAPTERS.items()}


def encode_events(events: Iterable[Event], first_seq: int) -> str:
    """One frame of table events, numbered from `first_seq`."""
    template = TEMPLATES.get
    encoded = [template(type(e), _numbered)(e, seq) for seq, e in enumerate(events, first_seq)]
    return f"[{','.join(encoded)}]"


def encode_message(message: Message) -> str:
    """One frame for one connection."""
    return f"[{_encode(message, '')}]"


def decode_frame(frame: str | bytes) -> list[Event | Message]:
    """A frame's messages, without unknown types and fields. Raises `ValueError` if malformed."""
    items = json.loads(frame)
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise ValueError("a frame must be an array of objects")
    known = ((_BY_TYPE.get(str(item.get("type"))), item) for item in items)
    return [adapter.validate_python(item) for adapter, item in known if adapter]


def _numbered(event: Event, seq: int) -> str:
    return _encode(event, f',"seq":{seq}')


def _encode(item: Event | Message, extra: str) -> str:
    # `type` and `seq` are spliced in, so that headless tables do not pay for them per event.
    fields = ADAPTERS[type(item)].serializer.to_json(item).decode()[1:]
    return f'{{"type":"{item.type}"{extra}{"" if fields == "}" else ","}{fields}'
