"""The text of people's files, however their editor or shell saved it."""

import codecs

from charlie.game.errors import CharlieError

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


class BadText(CharlieError, ValueError):
    """Bytes that are not text."""

    code = "bad_text"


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
