"""Reading a counting system from a TOML file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.strategy.count_keys import KEYS, CountKeys
from charlie.blackjack.strategy.count_values import check_keys
from charlie.blackjack.strategy.counts import Count
from charlie.blackjack.strategy.systems import System
from charlie.core.errors import CharlieError, brief
from charlie.files.text import decode_text, parse_toml

VERSION = 1
MAX_BYTES = 256 * 1024
# What a file starts from: a true count from zero, with no tags and no indices.
BLANK_SYSTEM = System(Count((0,) * 10))


class BadCountFile(CharlieError, ValueError):
    """A file that does not describe a counting system."""

    code = "bad_count_file"


@dataclass(frozen=True, slots=True)
class CountFile:
    """What a file says."""

    keys: CountKeys

    def system_for(self, rules: Rules) -> System:
        return self.keys.applied(BLANK_SYSTEM, rules)


def read_count_file(path: Path) -> CountFile:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BadCountFile(f"a count file is at most {MAX_BYTES // 1024} KB")
        return count_file_of(parse_toml(decode_text(data)), path.parent)
    except CharlieError as error:
        problem = str(error)
    except OSError as error:
        problem = error.strerror or "it cannot be read"
    raise BadCountFile(f"{path}: {problem}")


def count_file_of(data: dict[str, Any], folder: Path) -> CountFile:
    """What a file's parsed TOML says. The path of a chart starts from `folder`."""
    if "version" not in data:
        raise BadCountFile(f"a count file starts with version = {VERSION}")
    if type(data["version"]) is not int:
        raise BadCountFile(f"version is a number without quotes, not {brief(data['version'])}")
    if data["version"] != VERSION:
        raise BadCountFile(f"only version {VERSION} can be read, not {brief(data['version'])}")
    check_keys(data, ("version", *KEYS))
    given = {key: value for key, value in data.items() if key != "version"}
    return CountFile(CountKeys().overridden({"tags": None, **given}, folder))
