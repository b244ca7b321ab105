"""Files of round records, read and written a line at a time."""

import io
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import Any

from charlie.core.errors import BadRecord, brief
from charlie.files.atomic import CannotWrite
from charlie.files.text import BadText, decode_text, reading_of

# Byte order marks turn up within a file that was joined from several; Ctrl-Z ends a DOS one.
_PADDING = " \t\n\f\xa0\u200b\ufeff\x1a"
_HEAD_BYTES = 64


def start_of(stream: io.BufferedReader, size: int) -> tuple[str, str]:
    """The text in a stream's first bytes, which stay unread, and its encoding."""
    with suppress(BadText):  # Whoever reads the stream reports what is not text.
        head = stream.peek(size)[:size]
        reading = reading_of(head[: len(head) // 4 * 4])
        return str(reading).lstrip(_PADDING), reading.encoding
    return "", "utf_8"


def record_lines(stream: io.BufferedReader) -> Iterator[tuple[int, bytes]]:
    """Each line's number and bytes, as soon as it arrives. UTF-16 is given as UTF-8."""
    _, encoding = start_of(stream, _HEAD_BYTES)
    wide = encoding if encoding.startswith(("utf_16", "utf_32")) else None
    # Latin-1 passes any byte through. A broken UTF-16 unit becomes \xNN, which JSON refuses.
    lines = io.TextIOWrapper(stream, wide or "latin-1", errors="backslashreplace")
    for number, line in enumerate(lines, 1):
        yield number, line.encode("utf-8" if wide else "latin-1")


def parse_line(line: bytes) -> dict[str, Any] | None:
    """The object on a line, or `None` if the line is blank."""
    try:
        text = decode_text(line).rstrip(_PADDING)
        content = text.lstrip(_PADDING)
        if not content:
            return None
        record = json.loads(content.rjust(len(text)), object_pairs_hook=_without_repeats)
    except (BadText, BadRecord) as error:
        raise BadRecord(str(error)) from None
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise BadRecord(f"not JSON ({cause}); write each record as one object on a line") from None
    except RecursionError:
        raise BadRecord("the JSON is nested too deeply") from None
    except ValueError:
        raise BadRecord("a number has too many digits") from None
    if not isinstance(record, dict):
        raise BadRecord(f"a record is one JSON object on a line, not {brief(content)}")
    return record


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise BadRecord(f"the key {brief(key)} appears twice")
        found[key] = value
    return found


def json_line(record: dict[str, Any]) -> str:
    return json.dumps(record) + "\n"


class RecordFile:
    """A file of records. What it held is kept until there are rounds to put in its place."""

    def __init__(
        self, path: str | PathLike[str], text_of: Callable[[dict[str, Any]], str] = json_line
    ) -> None:
        self._path, self._text_of = Path(path), text_of
        with self._reporting_faults():
            self._file = self._path.open("a", encoding="utf-8", newline="\n")
        self._stale = self._path.is_file()

    def write(self, records: Iterable[dict[str, Any]]) -> None:
        lines = "".join(map(self._text_of, records))
        with self._reporting_faults():
            if self._stale:
                self._file.truncate(0)
                self._stale = False
            self._file.write(lines)
            self._file.flush()

    def close(self) -> None:
        with self._reporting_faults():
            self._file.close()

    @contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CannotWrite(f"cannot write {self._path}: {error.strerror}") from error
