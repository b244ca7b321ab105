"""The last line of a downloaded chart, which says what rules the chart was made for."""

from pathlib import Path

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.strategy.reading.grid import read_sheets

_HEADING = "rules:"


def rules_line(rules: Rules) -> str:
    """Every rule as `--rule` takes it, in one cell. Below the rows, chart readers skip it."""
    words = [f"{key}={value}".lower() for key, value in rules.to_dict().items()]
    return " ".join([_HEADING, *words]) + "\n"


def stated_rules(path: Path) -> list[str]:
    """The KEY=VALUE words of a chart file's rules line, if it has one."""
    for sheet in read_sheets(path):
        for line in sheet.lines:
            words = " ".join(line.cells).split()
            # A person's own "Rules: 6 decks, S17" is a title, and is skipped like any other.
            if words[:1] == [_HEADING] and all("=" in word for word in words[1:]):
                return words[1:]
    return []
