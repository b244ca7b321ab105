"""Playing a file of round records, each by its own game."""

import io
from collections.abc import Iterator
from typing import Any

from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import BadRecord, CharlieError, unknown
from charlie.headless.record_files import parse_line, record_lines
from charlie.plugin.registry import Registry


def replay_file(stream: io.BufferedReader, registry: Registry) -> Iterator[dict[str, Any]]:
    """Each record's result or `error`, as the records arrive."""
    for number, line in record_lines(stream):
        try:
            if (record := parse_line(line)) is not None:
                name, installed = record.get("game", DEFAULT_GAME), registry.game_names()
                if name not in installed:
                    raise BadRecord(unknown("game", name, installed))
                yield registry.game(name).replay(name, record, registry)
        except CharlieError as error:
            yield {"error": {"code": error.code, "message": f"line {number}: {error}"}}
