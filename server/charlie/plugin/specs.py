"""Specs: the text that names a plugin and its options."""

import math
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from charlie.core.errors import brief
from charlie.plugin.errors import PluginError

MAX_NETWORK_LENGTH = 200

_DRIVE = r"(?:[A-Za-z]:[\\/])?"
# A path may hold ":" or "=", but with both it is an option's value, as in "name:file=tags.py".
_PYTHON_FILE = re.compile(
    rf"((?:{_DRIVE}[^:]*?|[^=]*?)\.(?:py|ipynb))(?::(?:([^:=]*)(?::|$))?(.*))?",
    re.DOTALL | re.IGNORECASE,
)
_NAME_OR_PATH = re.compile(rf"({_DRIVE}[^:]*):?(.*)", re.DOTALL)
_OPTION = re.compile(r"\s*([^\W\d][\w-]*)\s*=(.*)", re.DOTALL)
_NETWORK_NAME = re.compile(r"\w[\w+-]*")


@dataclass(frozen=True)
class Spec:
    """A registered name, a class in a Python file, or a data file, with options.

    With a Python file, `name` is the class, or empty if the file has only one. A notebook counts
    as a Python file. A worker runs the plugin in the first of any `folders`, and lets it import
    from them all.

    >>> spec = Spec.parse("bots/mine.py:Timid:limit=12,ramp=[1, 2],cards=A,K")
    >>> spec.path.name, spec.name, spec.options
    ('mine.py', 'Timid', {'limit': 12, 'ramp': [1, 2], 'cards': 'A,K'})
    """

    name: str
    options: dict[str, Any] = field(default_factory=dict, hash=False)
    path: Path | None = None
    text: str = field(default="", compare=False, repr=False)
    folders: tuple[Path, ...] = field(default=(), compare=False, repr=False)

    def __str__(self) -> str:
        if self.text:
            return self.text
        head = [str(self.path), self.name * self.is_python_file] if self.path else [self.name]
        return ":".join(part for part in (*head, _write_options(self.options)) if part)

    @property
    def is_python_file(self) -> bool:
        return self.path is not None and self.path.suffix.lower() in (".py", ".ipynb")

    @property
    def public_name(self) -> str:
        """What players see of it, which is never a path on this machine."""
        named_class = self.is_python_file and self.name
        return self.path.stem if self.path and not named_class else self.name

    @classmethod
    def of_setting(cls, value: str | Mapping[str, Any], base: Path | None) -> "Spec":
        """Read a table's setting: from `charlie.toml` in the folder `base`, or a stranger's."""
        if base is None:
            if not isinstance(value, str):
                raise PluginError(f"a plugin is named by text here, not {brief(value)}")
            return cls.from_network(value)
        return cls.parse(value, base) if isinstance(value, str) else cls.from_table(value, base)

    @classmethod
    def parse(cls, text: str, base: Path | None = None) -> "Spec":
        """Read a spec from a trusted source. Relative paths resolve against `base`."""
        if not isinstance(text, str):
            raise PluginError(f"a plugin is named by text such as 'basic', not {brief(text)}")
        if match := _PYTHON_FILE.fullmatch(text.strip()):
            head, name, tail = match[1], match[2] or "", match[3] or ""
        else:
            head, tail = _split_head(text)
            name = head
        if not head or ("=" in head and not _looks_like_path(head.partition("=")[0])):
            raise PluginError(f"{brief(text)} is not a spec: write NAME or NAME:KEY=VALUE,...")
        # A registered name still wins over a folder of the same name.
        is_path = _looks_like_path(head) or os.path.isdir(_resolve(head, base))  # noqa: PTH112
        path = _resolve(head, base) if is_path else None
        return cls(name, _resolve_files(_read_options(tail, text), base), path, text)

    @classmethod
    def from_table(cls, mapping: Mapping[str, Any], base: Path | None = None) -> "Spec":
        """Read the config file's form, `{ plugin = "scripted", cards = "T 9" }`."""
        options = dict(mapping)
        if "plugin" not in options:
            raise PluginError('a plugin\'s table needs its name, as in { plugin = "scripted" }')
        spec = cls.parse(options.pop("plugin"), base)
        text = spec.text
        if options:
            text += ("," if spec.options else ":") + _write_options(options)
        return cls(spec.name, spec.options | _resolve_files(options, base), spec.path, text)

    @classmethod
    def from_network(cls, text: str) -> "Spec":
        """Read a stranger's spec, which can name no file, not even in an option."""
        if len(text) > MAX_NETWORK_LENGTH:
            raise PluginError(f"a spec is at most {MAX_NETWORK_LENGTH} characters long")
        name, tail = _split_head(text)
        if not _NETWORK_NAME.fullmatch(name):
            raise PluginError(f"{brief(name)} is not a plugin's name; files cannot be named here")
        options = _read_options(tail, text)
        for key, value in options.items():
            items = list(value.values()) if isinstance(value, dict) else value
            numbers = items if isinstance(items, list) else [items]
            if not all(_is_finite_number(number) for number in numbers):
                raise PluginError(
                    f"the option {key} must be a number, true, false,"
                    " or a list or table of numbers here"
                )
        return cls(name, options, None, text)


def read_value(text: str) -> Any:
    """A TOML value, or else the text itself.

    >>> [read_value(text) for text in ("12", "true", "6:5", "9-11", '"1"')]
    [12, True, '6:5', '9-11', '1']
    """
    text = text.strip()
    # Text copied from a page has no-break spaces and minus signs, which TOML does not take.
    typed = text if re.search("[\"']", text) else re.sub(r"\s", " ", text).replace("\u2212", "-")
    try:
        # Inside brackets, a "#" cannot turn the rest of the value into a comment.
        (value,) = tomllib.loads(f"value = [{typed}]")["value"]
    except (ValueError, RecursionError):
        return text
    return value if isinstance(value, str | int | float | list | dict) else text


def _split_head(text: str) -> tuple[str, str]:
    match = _NAME_OR_PATH.fullmatch(text.strip())
    assert match is not None
    return match[1].strip(), match[2]


def _read_options(tail: str, spec: str) -> dict[str, Any]:
    values: dict[str, str] = {}
    key = None
    for piece in split_commas(tail):
        if match := _OPTION.fullmatch(piece):
            key = match[1]
            if key in values:
                raise PluginError(f"the option {key} is given twice in {brief(spec)}")
            values[key] = match[2]
        elif not piece.strip():
            continue
        elif key is None:
            raise PluginError(f"options are written KEY=VALUE, not {brief(piece)}")
        else:
            values[key] += f",{piece}"
    return {key: read_value(value) for key, value in values.items()}


def split_commas(text: str) -> Iterator[str]:
    """The pieces between the commas that are outside any brackets or quotes."""
    start = depth = 0
    quote, escaped = "", False
    for index, letter in enumerate(text):
        if escaped:
            escaped = False
        elif quote:
            escaped = letter == "\\" and quote == '"'
            quote = "" if letter == quote else quote
        elif letter in "\"'" and (depth or text[start:index].rstrip().endswith("=")):
            quote = letter
        elif letter in "[{":
            depth += 1
        elif letter in "]}":
            depth = max(depth - 1, 0)
        elif letter == "," and not depth:
            yield text[start:index]
            start = index + 1
    yield text[start:]


def _write_options(options: Mapping[str, Any]) -> str:
    return ",".join(
        f"{key}={str(value).lower() if isinstance(value, bool) else value}"
        for key, value in options.items()
    )


def _is_finite_number(value: object) -> bool:
    return isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))


def _looks_like_path(head: str) -> bool:
    return any(mark in head for mark in "./\\")


def _resolve(head: str, base: Path | None) -> Path:
    path = Path.home() / head[2:] if head.startswith("~/") else Path(head)
    return path if base is None else base / path


def _resolve_files(options: dict[str, Any], base: Path | None) -> dict[str, Any]:
    if base is None:
        return options
    return {
        key: str(base / value) if isinstance(value, str) and _is_file(base / value) else value
        for key, value in options.items()
    }


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # A long value, such as a script of cards, is too long for a file name.
        return False
