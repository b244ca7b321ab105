"""The option `pays`, which gives a bundled side bet another casino's paytable."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from charlie import SideBet
from charlie.core.errors import CharlieError, brief, unknown
from charlie.core.money import parse_odds


class RepricedSideBet(SideBet):
    """A side bet whose `pays` is the odds of every line, a list by line, or a table by name."""

    def __init__(self, pays: object = None) -> None:
        if pays is not None:
            usual = self.view.paytable
            changed = {line: _odds(each) for line, each in _by_line(pays, list(usual)).items()}
            self.view = replace(self.view, paytable={**usual, **changed})


def _by_line(pays: object, lines: list[str]) -> dict[str, object]:
    if isinstance(pays, list | tuple):
        if len(pays) != len(lines):
            raise CharlieError(f"pays lists {len(pays)} odds, but the lines are {', '.join(lines)}")
        return dict(zip(lines, pays, strict=True))
    if not isinstance(pays, Mapping):
        return dict.fromkeys(lines, pays)
    known, found = {_plain(line): line for line in lines}, {}
    for name, odds in pays.items():
        line = known.get(_plain(str(name)))
        if line is None:
            raise CharlieError(unknown("line in pays", name, known))
        if line in found:
            raise CharlieError(f"pays gives the line {line} twice")
        found[line] = odds
    return found


def _plain(line: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", line.lower()))


def _odds(value: object) -> str:
    text = str(value)
    try:
        if ":" not in text and type(value) in (int, float):
            text = "{}:{}".format(*Fraction(text).as_integer_ratio())
        return "{}:{}".format(*parse_odds(text))
    except ValueError:
        raise CharlieError(
            f'pays takes odds above 0 and under a million, such as 9, 2.5 or "5:2", '
            f"not {brief(value)}"
        ) from None
