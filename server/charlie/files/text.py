"""The text of people's files, however their editor or shell saved it."""

import codecs
import re
import tomllib
import unicodedata
from typing import Any

from charlie.core.errors import CharlieError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BY_ZERO_BYTES: dict[tuple[bool, ...], str] = {
    (False, True): "utf-16-le",
    (True, False): "utf-16-be",
}
_TOML_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|#.*""")
_LONGEST_TOML_LINE = 2_000


class BadText(CharlieError, ValueError):
    """Bytes that are not text."""

    code = "bad_text"


class BadToml(CharlieError, ValueError):
    """Text that is not TOML."""

    code = "bad_toml"


def wide_encoding(start: bytes) -> str | None:
    """The kind of UTF-16 or UTF-32 that a file beginning with `start` is in, if any."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # Without a mark, an ASCII first character gives UTF-16 away by its zero byte.
    return _BY_ZERO_BYTES.get(tuple(byte == 0 for byte in start[:2]))


def decode_text(data: bytes) -> str:
    r"""Read UTF-8, UTF-16 or Windows-1252. A byte order mark is dropped, and lines end in "\n".

    >>> decode_text("café\r\n".encode("utf-16")), decode_text(b"caf\xe9")
    ('café\n', 'café')
    """
    if wide := wide_encoding(data):
        encodings = [wide]
    else:
        encodings = ["utf-8"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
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
