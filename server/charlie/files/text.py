"""The text of people's files, however their editor or shell saved it."""

import re
import tomllib
import unicodedata
from math import inf
from typing import TYPE_CHECKING, Any

from charlie.core.errors import CharlieError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# Each encoding's rank. The library's own ranking would read a UTF-8 "5€" as Windows-1252.
_ENCODINGS = {"utf_8": 0, "utf_32": 1, "utf_16": 2, "cp1252": 3, "utf_16_le": 4, "utf_16_be": 4}
_TOML_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|#.*""")
_LONGEST_TOML_LINE = 2_000


class BadText(CharlieError, ValueError):
    """Bytes that are not text."""

    code = "bad_text"


class BadToml(CharlieError, ValueError):
    """Text that is not TOML."""

    code = "bad_toml"


def decode_text(data: bytes) -> str:
    r"""Read UTF-8, UTF-16 or Windows-1252. A byte order mark is dropped, and lines end in "\n".

    >>> decode_text("café\r\n".encode("utf-16")), decode_text(b"caf\xe9")
    ('café\n', 'café')
    """
    return str(reading_of(data)).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def reading_of(data: bytes) -> "CharsetMatch":
    """The bytes as text, with their `encoding`. Raises `BadText` if they are not text."""
    from charset_normalizer import from_bytes

    # Almost any bytes pass for UTF-16, but a real file in it has a zero in every ASCII letter.
    allowed = list(_ENCODINGS) if 0 in data else ["utf_8", "cp1252"]
    matches = from_bytes(data, cp_isolation=allowed, threshold=inf)
    if texts := [match for match in matches if "\0" not in str(match)]:
        return min(texts, key=lambda match: _ENCODINGS[match.encoding])
    raise BadText("this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")


def parse_toml(text: str) -> dict[str, Any]:
    """Read TOML. The error names a character that only looks right, such as a no-break space."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadToml(f"not valid TOML: {_stray_character(text, str(error)) or error}") from None


def _stray_character(text: str, error: str) -> str | None:
    """Describe a character on the error's line that TOML allows only in strings and comments."""
    lines = text.split("\n")
    place = re.search(r"\(at (?:line (\d+), column \d+|end of document)\)$", error)
    if place is None:
        return None
    number = int(place[1]) if place[1] else text.rstrip("\n").count("\n") + 1
    line = lines[number - 1][:_LONGEST_TOML_LINE]
    bare = _TOML_STRING_OR_COMMENT.sub(lambda found: " " * len(found[0]), line)
    # After a quote that is never closed, the likely cause is a curly quote that should close it.
    unclosed = re.match(r"""[ \t!#-&(-~]*["']""", bare)
    stray = re.search("[\u2018-\u201f]" if unclosed else r"[^\t -~]", bare)
    if stray is None:
        return None
    name = unicodedata.name(stray[0], "control character").lower()
    if stray[0].isspace():
        remedy = "type an ordinary space instead"
    elif not stray[0].isprintable():
        remedy = "it is invisible, so retype the line"
    elif "quotation" in name:
        remedy = 'type a straight quote (") instead'
    elif re.search("dash|hyphen|minus", name):
        remedy = "type an ordinary hyphen (-) instead"
    else:
        remedy = "only text in quotes may hold it"
    article = "an" if name[0] in "aeio" else "a"
    where = f"line {number}, column {stray.start() + 1}"
    return f"{where} has {article} {name} (U+{ord(stray[0]):04X}); {remedy}"
