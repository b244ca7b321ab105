"""The bots that count cards."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from charlie import Chart, Playbook, PlaybookBot, Rules
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.strategy.count_files import BLANK_SYSTEM, read_count_file
from charlie.blackjack.strategy.count_keys import KEYS, CountKeys
from charlie.blackjack.strategy.counts import BadPlaybook
from charlie.blackjack.strategy.index_plays import indexed_charts
from charlie.blackjack.strategy.ramps import Bets
from charlie.blackjack.strategy.systems import SYSTEMS, System
from charlie.core.errors import unknown


class Counter(PlaybookBot):
    """Plays a counting system over a chart. Each key of a count file is an option."""

    takes_ramp_option = True
    _system_name: str
    _usual_bets = Bets(spread=8)

    def __init__(self, **options: Any) -> None:
        for key in options:
            if key not in KEYS:
                raise BadPlaybook(unknown("option", key, KEYS))
        # A spec reads `count=true` as a boolean.
        if options.get("count") is True:
            options["count"] = "true"
        self._keys = self._own_keys(options).overridden(options)

    def system(self, rules: Rules) -> System:
        """The count and its indices at a table, with the options applied."""
        return self._keys.applied(self._own_system(rules), rules)

    def base_chart(self, rules: Rules) -> Chart:
        charts = self._keys.charts
        return charts[rules.double_after_split] if charts else solved_game(rules).chart

    def prepare(self, rules: Rules) -> None:
        solved_game(rules)

    def playbook(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook:
        system, keys = self.system(rules), self._keys
        chart, later = indexed_charts(self.base_chart(rules), system.plays, rules.charlie_cards)
        ramp = keys.bets.chips(system, rules, solved_game(rules).edge, min_bet, max_bet)
        return Playbook(chart, system.count, later, ramp, system.insure_at, **keys.habits)

    def bet_warnings(self, rules: Rules, min_bet: int, max_bet: int) -> list[str]:
        """Where the table's limits change the bets that were asked for."""
        edge = solved_game(rules).edge
        return self._keys.bets.warnings(self.system(rules), rules, edge, min_bet, max_bet)

    def _own_system(self, rules: Rules) -> System:
        return SYSTEMS[self._system_name](rules)

    def _own_keys(self, options: Mapping[str, Any]) -> CountKeys:
        # Nobody asked for the usual spread, so it does not cap Kelly bets.
        return CountKeys() if "kelly" in options else CountKeys(bets=self._usual_bets)


class HiLo(Counter):
    """Counts Hi-Lo, with the Illustrious 18 and the Fab 4."""

    _system_name = "hi-lo"


class Gerty(HiLo):
    """Counts Hi-Lo from a player's seat, with a ramp gentle enough for a guest's bankroll."""

    _usual_bets = Bets(ramp={1: 1, 2: 2, 3: 4, 4: 6})


class KnockOut(Counter):
    """Counts Knock-Out, which needs no true count."""

    _system_name = "ko"


class Zen(Counter):
    """Counts the Zen Count, with tags up to 2."""

    _system_name = "zen"


class OmegaTwo(Counter):
    """Counts Omega II, which leaves out the aces."""

    _system_name = "omega-2"


class Halves(Counter):
    """Counts Wong Halves, with tags in halves."""

    _system_name = "halves"


class RedSeven(Counter):
    """Counts Red Seven, which needs no true count."""

    _system_name = "red-7"


class HiOptOne(Counter):
    """Counts Hi-Opt I, which leaves out aces and twos."""

    _system_name = "hi-opt-1"


class HiOptTwo(Counter):
    """Counts Hi-Opt II, which leaves out the aces."""

    _system_name = "hi-opt-2"


class FileCounter(Counter):
    """Counts by the system in a TOML file."""

    def __init__(self, path: Path, **options: Any) -> None:
        self._file = read_count_file(path)
        super().__init__(**options)

    def _own_system(self, rules: Rules) -> System:
        return BLANK_SYSTEM

    def _own_keys(self, options: Mapping[str, Any]) -> CountKeys:
        return self._file.keys


COUNTERS: Mapping[str, type[Counter]] = {
    counter._system_name: counter
    for counter in (HiLo, KnockOut, Zen, OmegaTwo, Halves, RedSeven, HiOptOne, HiOptTwo)
}
