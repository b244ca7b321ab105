"""The protocol as JSON Schema, from which clients can generate their types."""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from charlie.blackjack.game.events import EVENT_TYPES
from charlie.blackjack.protocol import drills, history
from charlie.protocol import bodies
from charlie.protocol.commands import COMMANDS
from charlie.protocol.frames import ADAPTERS
from charlie.protocol.messages import MESSAGE_TYPES

_REQUESTS: tuple[Any, ...] = (bodies.NewGuest, bodies.NewAccount, bodies.Login, bodies.NewTable)
_RESPONSES: tuple[Any, ...] = (
    bodies.Session,
    bodies.Lobby,
    bodies.OwnTables,
    bodies.Catalog,
    bodies.Refusal,
    *drills.BODIES,
    *history.BODIES,
)


def protocol_schema() -> dict[str, Any]:
    """Every message and body under `$defs`; `ClientMessage` and `ServerFrame` are the roots."""
    sent = _definitions([*ADAPTERS.values(), *map(TypeAdapter, _RESPONSES)], "serialization")
    for definition in sent.values():
        if "properties" in definition:
            definition["required"] = list(definition["properties"])
    # A snapshot holds the current turn without the `type` and `seq` of the event.
    sent["OpenTurn"] = sent["TurnOffered"]
    sent["TableView"]["properties"]["turn"]["anyOf"][0] = _ref("OpenTurn")
    for kind in ADAPTERS:
        envelope: dict[str, Any] = {"type": {"const": kind.type}}
        if kind in EVENT_TYPES:
            envelope["seq"] = {"type": "integer"}
        properties = envelope | sent[kind.__name__]["properties"]
        sent[kind.__name__] = sent[kind.__name__] | {
            "properties": properties,
            "required": list(properties),
        }

    received = _definitions([COMMANDS, *map(TypeAdapter, _REQUESTS)], "validation")
    commands = COMMANDS.json_schema()["oneOf"]
    for command in commands:
        received[command["$ref"].rpartition("/")[2]].setdefault("required", []).insert(0, "type")

    roots = {
        "ClientMessage": {"oneOf": commands},
        "TableEvent": {"oneOf": [_ref(kind.__name__) for kind in EVENT_TYPES]},
        "ServerMessage": {
            "oneOf": [_ref("TableEvent"), *(_ref(kind.__name__) for kind in MESSAGE_TYPES)]
        },
        "ServerFrame": {"type": "array", "items": _ref("ServerMessage")},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Charlie protocol, version 1",
        "anyOf": [_ref("ClientMessage"), _ref("ServerFrame")],
        "$defs": received | sent | roots,
    }


def _definitions(adapters: list[TypeAdapter[Any]], mode: JsonSchemaMode) -> dict[str, Any]:
    _, schema = TypeAdapter.json_schemas([(i, mode, each) for i, each in enumerate(adapters)])
    definitions: dict[str, Any] = schema["$defs"]
    return definitions


def _ref(name: str) -> dict[str, str]:
    return {"$ref": f"#/$defs/{name}"}
