"""Reading a file of round records, a line at a time."""

import io
import json
from collections.abc import Iterator
from typing import Any

from charlie.core.errors import BadRecord, brief
from charlie.files.text import BadText, decode_text, wide_encoding

# Byte order marks turn up within a file that was joined from several; Ctrl-Z ends a DOS one.
_PADDING = " \t\n\f\xa0\u200b\ufeff\x1a"


def record_lines(stream: io.BufferedReader) -> Iterator[tuple[int, bytes]]:
    """Each line's number and bytes, as soon as it arrives. UTF-16 is given as UTF-8."""
    wide = wide_encoding(stream.peek(4))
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
