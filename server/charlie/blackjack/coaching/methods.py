"""A player's way of counting and betting: the coach's settings, fitted to a table's rules."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.protocol.coach import MOST_FILE_BYTES, OWN_FILE, CoachSettings
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.strategy.count_files import BadCountFile, CountFile, count_file_of
from charlie.blackjack.strategy.counts import BadPlaybook, Count
from charlie.blackjack.strategy.index_plays import indexed_charts
from charlie.blackjack.strategy.playbook import Playbook
from charlie.blackjack.strategy.ramps import Bets, gain
from charlie.blackjack.strategy.systems import SYSTEMS, System
from charlie.core.errors import CharlieError, brief, unknown
from charlie.files.text import decode_text, parse_toml

TITLES = {
    "hi-lo": "Hi-Lo",
    "ko": "Knock-Out",
    "red-7": "Red Seven",
    "zen": "Zen",
    "omega-2": "Omega II",
    "halves": "Wong Halves",
    "hi-opt-1": "Hi-Opt I",
    "hi-opt-2": "Hi-Opt II",
}
_USUAL_BETS = Bets(spread=8)
_DECK_ESTIMATES = (0.25, 0.5, 1)
_UNITS = r"([0-9]{1,7}(?:\.[0-9]+)?)"
# Phones and word processors turn a hyphen into one of these.
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}", "---")


@dataclass(frozen=True, slots=True)
class Method:
    """A system under one set of rules. The playbook counts with the decks judged by eye."""

    name: str
    rules: Rules
    system: System
    bets: Bets
    playbook: Playbook

    @property
    def count(self) -> Count:
        return self.playbook.count

    @property
    def counts(self) -> tuple[Count, Count]:
        """The count as a player judges it, and with the exact cards left. Either is right."""
        return self.count, replace(self.count, deck_estimate=0)

    @property
    def deck_tolerance(self) -> float:
        """How far off an estimate of the decks may be. Near halfway, both neighbours pass."""
        return 0.75 * self.count.deck_estimate

    def with_ramp(self, min_bet: int, max_bet: int) -> Playbook:
        """The playbook with its bets in chips, within a table's limits."""
        if min_bet > max_bet:
            raise BadPlaybook("min_bet cannot be above max_bet")
        edge = solved_game(self.rules).edge
        ramp = self.bets.chips(self.system, self.rules, edge, min_bet, max_bet)
        return replace(self.playbook, ramp=ramp)

    def edge_at(self, count: int) -> float:
        """An estimate of what a chip that is bet at this count wins."""
        return solved_game(self.rules).edge + gain(self.count, self.rules, count)


@lru_cache(maxsize=128)
def method_for(settings: CoachSettings, rules: Rules) -> Method:
    """Raises a `CharlieError` that names the setting which cannot be played."""
    if settings.deck_estimate not in _DECK_ESTIMATES:
        raise BadPlaybook("decks are judged to the nearest 1, 0.5 or 0.25")
    if settings.system == OWN_FILE:
        file = _read(settings.file_text)
        system, own_bets = file.system_for(rules), file.keys.bets
    elif settings.system in SYSTEMS:
        system, own_bets = SYSTEMS[settings.system](rules), _USUAL_BETS
    else:
        raise BadPlaybook(unknown("system", settings.system, (*SYSTEMS, OWN_FILE)))
    count = replace(
        system.count, deck_estimate=system.count.deck_estimate or settings.deck_estimate
    )
    lowest, later = indexed_charts(solved_game(rules).chart, system.plays, rules.charlie_cards)
    playbook = Playbook(lowest, count, later, insure_at=system.insure_at)
    return Method(settings.system, rules, system, read_ramp(settings.ramp) or own_bets, playbook)


def read_ramp(text: str) -> Bets | None:
    """A spread, or steps of count = units. Blank text names no ramp.

    >>> read_ramp("1-12").spread, read_ramp("+2 = 2, 4=8").ramp
    (12.0, {2: 2.0, 4: 8.0})
    """
    text = text.translate(_DASHES).strip()
    if not text:
        return None
    if spread := re.fullmatch(rf"1\s*(?:-|to)\s*{_UNITS}", text):
        return Bets(spread=float(spread[1]))
    steps: dict[int, float] = {}
    for part in filter(str.strip, re.split("[,;]", text)):
        step = re.fullmatch(rf"\s*([+-]?[0-9]{{1,3}})\s*[=:]\s*{_UNITS}\s*", part)
        if step is None:
            raise BadPlaybook(
                "a ramp is a spread such as 1-8, or steps of count=units such as 2=2, 3=4, 4=8; "
                f"{brief(part.strip())} is neither"
            )
        if int(step[1]) in steps:
            raise BadPlaybook(f"the ramp gives the count {int(step[1])} twice")
        steps[int(step[1])] = float(step[2])
    return Bets(ramp=steps)


def count_file_text(data: bytes) -> str:
    """The text of an uploaded count file, once it has been read without fault."""
    if len(data) > MOST_FILE_BYTES:
        raise BadCountFile(f"a count file for the coach is at most {MOST_FILE_BYTES // 1024} KB")
    try:
        text = decode_text(data)
        _read(text).system_for(Rules())
    except CharlieError as error:
        raise BadCountFile(str(error)) from None
    return text


def _read(text: str) -> CountFile:
    if not text.strip():
        raise BadCountFile("the count file is empty, or none was chosen")
    keys = parse_toml(text)
    # That key is a path, and nothing that a player sends may name a file on the server.
    if "chart" in keys:
        raise BadCountFile("the coach plays by the table's own chart, so remove the key chart")
    return count_file_of(keys, Path())
