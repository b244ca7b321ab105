"""Files of rounds in a guest game's own format: writing one for `--record`, and replaying one."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

from charlie.core.errors import BadRecord, CharlieError
from charlie.core.events import Secret
from charlie.core.game import Game
from charlie.core.match_replay import replayed
from charlie.core.seen_rounds import SeenRound
from charlie.files.text import decode_text
from charlie.headless.record_files import json_line, start_of
from charlie.plugin.errors import PluginError
from charlie.plugin.registry import Registry

_START_BYTES = 4096
_MOST_BYTES = 32 * 2**20


def line_writer(
    path: str | PathLike[str], game: object, bots: Sequence[str] = ()
) -> Callable[[dict[str, Any]], str]:
    """What writes a record to this file: as JSON, unless the file has the game's own extension."""
    if not isinstance(game, Game):
        return json_line
    if Path(path).suffix.lower() != (own := f".{game.history_extension}"):
        if game.is_history(Path(path).name, ""):
            raise CharlieError(f"a record holds many rounds, so end its name in {own} or .jsonl")
        return json_line
    numbers = count(1)

    def own_text(record: dict[str, Any]) -> str:
        _, round_, told = replayed(type(game), game.name, record)
        # The arena names a round after its two bots, which take every other seat.
        seated = bots or record["name"].split(" against ", 1)
        names = {each.seat: seated[each.seat % len(seated)] for each in round_.stakes}
        events = [each.event if isinstance(each, Secret) else each for each in told]
        table = record.get("name", game.title)
        return game.write_history(SeenRound(next(numbers), None, table, None, names, events))

    return own_text


def game_of_history(name: str, stream: io.BufferedReader, registry: Registry) -> type[Game] | None:
    """The game in whose own format a file is. Round records need no game to be loaded for this."""
    start, _ = start_of(stream, _START_BYTES)
    for each in () if start.startswith("{") else registry.game_names():
        with suppress(PluginError):
            if issubclass(game := registry.game(each), Game) and game.is_history(name, start):
                return game
    return None


def replay_history(
    game: type[Game], stream: io.BufferedReader, narrate: Callable[[str], object] | None
) -> Iterator[dict[str, Any] | CharlieError]:
    """Each round's result or refusal. Raises `CharlieError` if no round can be read."""
    if len(data := stream.read(_MOST_BYTES + 1)) > _MOST_BYTES:
        raise BadRecord(f"the file is over {_MOST_BYTES >> 20} MiB; split it into smaller ones")
    return game.replay_history(decode_text(data), narrate or (lambda line: None))
