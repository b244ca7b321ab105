"""Playing a file of round records, each by its own game."""

import io
from collections.abc import Callable, Iterator
from typing import Any

from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import BadRecord, CharlieError, unknown
from charlie.core.game import Game
from charlie.core.match_replay import replayed
from charlie.core.moves import as_spelled_in
from charlie.core.wording import story_of
from charlie.headless.own_histories import game_of_history, replay_history
from charlie.headless.record_files import parse_line, record_lines
from charlie.plugin.registry import Registry


def replay_file(
    stream: io.BufferedReader,
    registry: Registry,
    narrate: Callable[[str], object] | None = None,
    file_name: str = "",
) -> Iterator[dict[str, Any]]:
    """Each record's result or `error`, as the records arrive.

    `narrate` is first given each line of the story of a guest game's round.
    """
    if owner := game_of_history(file_name, stream, registry):
        for each in replay_history(owner, stream, narrate):
            yield _refusal(each, str(each)) if isinstance(each, CharlieError) else each
        return
    for number, line in record_lines(stream):
        try:
            if (record := parse_line(line)) is not None:
                name, installed = record.get("game", DEFAULT_GAME), registry.game_names()
                if isinstance(name, str):
                    name = record["game"] = as_spelled_in(name.strip(), installed)
                if name not in installed:
                    raise BadRecord(unknown("game", name, installed))
                kind = registry.game(name)
                if narrate and issubclass(kind, Game):
                    game, round_, told = replayed(kind, name, record)
                    names = {stake.seat: f"Seat {stake.seat}" for stake in round_.stakes}
                    for text in (f"Line {number}: {game.title}", *story_of(game, told, names)):
                        narrate(text)
                yield kind.replay(name, record, registry)
        except CharlieError as error:
            yield _refusal(error, f"line {number}: {error}")


def _refusal(error: CharlieError, message: str) -> dict[str, Any]:
    return {"error": {"code": error.code, "message": message}}
