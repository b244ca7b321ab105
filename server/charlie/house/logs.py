"""The house's log, as text or as one JSON object a line."""

import json
import logging
import re
from datetime import UTC, datetime
from typing import Literal

# Nothing logs a secret on purpose. This is for an exception or a library that quotes one:
# a token by its shape, a password hash, the password of a URL, and a named secret.
_SECRETS = re.compile(
    r"(?<![\w-])[\w-]{43}(?![\w-])|\$argon2[\w$=,+/]+"
    r"|(?P<user>://[^\s:/@]*:)[^\s/]+(?=@)"
    r"""|(?P<key>\b(?:password|token)["']?(?:=|(?<=["']): ?))"""
    r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^\s&,)]+)""",
    re.ASCII,
)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_USUAL_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


def configure(format: Literal["text", "json"]) -> None:
    """Log warnings and errors to stderr, and as JSON the house's ordinary events too."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines() if format == "json" else TextLines())
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger("charlie").setLevel(logging.INFO if format == "json" else logging.NOTSET)
    logging.captureWarnings(True)
    logging.getLogger("uvicorn.error").addFilter(_is_our_fault)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Whether a log record should be kept.

    A frame that is not UTF-8 closes its socket. uvicorn would also log it as a crash.
    """
    return not str(record.msg).startswith("Invalid UTF-8")


class TextLines(logging.Formatter):
    """Formats a record as text.

    Only a record's first line starts at the margin, so quoted text cannot forge one.
    """

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        text = _CONTROLS.sub("?", _without_secrets(super().format(record)))
        return text.replace("\n", "\n  ")


class JsonLines(logging.Formatter):
    """Formats a record as one line of JSON. A record's `extra` values become fields."""

    def format(self, record: logging.LogRecord) -> str:
        fields = {key: value for key, value in vars(record).items() if key not in _USUAL_FIELDS}
        if record.exc_info:
            fields["exception"] = self.formatException(record.exc_info)
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        } | fields
        return json.dumps({key: _field(key, value) for key, value in entry.items()})


def _field(key: str, value: object) -> object:
    if key in ("token", "password"):
        return "[hidden]"
    return value if isinstance(value, int | float | None) else _without_secrets(str(value))


def _without_secrets(text: str) -> str:
    return _SECRETS.sub(lambda found: f"{found['user'] or found['key'] or ''}[hidden]", text)
