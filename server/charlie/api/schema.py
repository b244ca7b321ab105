"""The protocol as JSON Schema, from which clients can generate their types."""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from charlie.blackjack.game.events import EVENT_TYPES
from charlie.blackjack.protocol import bodies as table_bodies
from charlie.blackjack.protocol import coach, drills, history
from charlie.blackjack.protocol.commands import Play
from charlie.blackjack.protocol.frames import ADAPTERS, MESSAGE_TYPES
from charlie.core.events import TABLE_EVENTS, Event
from charlie.core.match_events import MATCH_EVENTS
from charlie.protocol import bodies, game_history, tournaments
from charlie.protocol.commands import MakeMove, commands_with
from charlie.protocol.messages import Advice, Error, GameSnapshot, Pong, Superseded, ToppingUp

_COMMANDS = commands_with((Play, MakeMove))
_GAME_MESSAGES = (GameSnapshot, Advice, ToppingUp, Pong, Superseded, Error)
_SENT: dict[Any, TypeAdapter[Any]] = {
    kind: TypeAdapter(kind) for kind in (*MATCH_EVENTS, *_GAME_MESSAGES)
}
_SENT |= ADAPTERS
_REQUESTS: tuple[Any, ...] = (
    bodies.NewGuest,
    bodies.NewAccount,
    bodies.Login,
    bodies.NewTournament,
    bodies.NewEntry,
    table_bodies.NewTable,
    *coach.REQUESTS,
)
_RESPONSES: tuple[Any, ...] = (
    bodies.Session,
    table_bodies.Lobby,
    table_bodies.OwnTables,
    table_bodies.Catalog,
    bodies.Refusal,
    bodies.GameMenus,
    tournaments.TournamentStatus,
    tournaments.OwnTournaments,
    *coach.BODIES,
    *drills.BODIES,
    *history.BODIES,
    *game_history.BODIES,
)


def protocol_schema() -> dict[str, Any]:
    """Every message and body under `$defs`; `ClientMessage` and `ServerFrame` are the roots.

    A guest game's table sends each `GameMessage`, and the game's own events.
    """
    sent = _definitions([*_SENT.values(), *map(TypeAdapter, _RESPONSES)], "serialization")
    for definition in sent.values():
        if "properties" in definition:
            definition["required"] = list(definition["properties"])
    # A snapshot holds the current turn without the `type` and `seq` of the event.
    sent["OpenTurn"] = sent["TurnOffered"]
    sent["TableView"]["properties"]["turn"]["anyOf"][0] = _ref("OpenTurn")
    sent["OpenDecision"] = sent["DecisionOffered"]
    sent["MatchView"]["properties"]["turn"]["anyOf"][0] = _ref("OpenDecision")
    for kind in _SENT:
        envelope: dict[str, Any] = {"type": {"const": kind.type}}
        if issubclass(kind, Event):
            envelope["seq"] = {"type": "integer"}
        properties = envelope | sent[kind.__name__]["properties"]
        sent[kind.__name__] = sent[kind.__name__] | {
            "properties": properties,
            "required": list(properties),
        }

    received = _definitions([_COMMANDS, *map(TypeAdapter, _REQUESTS)], "validation")
    commands = _COMMANDS.json_schema()["oneOf"]
    for command in commands:
        received[command["$ref"].rpartition("/")[2]].setdefault("required", []).insert(0, "type")

    roots = {
        "ClientMessage": {"oneOf": commands},
        "TableEvent": {"oneOf": [_ref(kind.__name__) for kind in EVENT_TYPES]},
        "ServerMessage": {
            "oneOf": [_ref("TableEvent"), *(_ref(kind.__name__) for kind in MESSAGE_TYPES)]
        },
        "ServerFrame": {"type": "array", "items": _ref("ServerMessage")},
        "GameEvent": {"oneOf": [_ref(kind.__name__) for kind in (*TABLE_EVENTS, *MATCH_EVENTS)]},
        "GameMessage": {
            "oneOf": [_ref("GameEvent"), *(_ref(kind.__name__) for kind in _GAME_MESSAGES)]
        },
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
