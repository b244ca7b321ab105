"""The bots that count cards."""

from abc import abstractmethod
from pathlib import Path
from typing import Any

from charlie import Chart, Playbook, PlaybookBot, Rules
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.strategy.count_files import read_count_file
from charlie.blackjack.strategy.counts import BadPlaybook
from charlie.blackjack.strategy.index_plays import indexed_charts
from charlie.blackjack.strategy.ramps import BET_OPTIONS, Bets
from charlie.blackjack.strategy.systems import System, hi_lo, knock_out
from charlie.core.errors import brief, unknown

_OPTIONS = (*BET_OPTIONS, "indices")


class Counter(PlaybookBot):
    """Plays a counting system over a chart."""

    takes_ramp_option = True
    _bets = Bets(spread=8)

    def __init__(self, **options: Any) -> None:
        for key in options:
            if key not in _OPTIONS:
                raise BadPlaybook(unknown("option", key, _OPTIONS))
        self._indices = options.pop("indices", True)
        if not isinstance(self._indices, bool):
            raise BadPlaybook(f"indices must be true or false, not {brief(self._indices)}")
        self._bets = self._bets.overridden(options)

    @abstractmethod
    def system(self, rules: Rules) -> System:
        """The count and its indices at a table."""

    def base_chart(self, rules: Rules) -> Chart:
        return solved_game(rules).chart

    def prepare(self, rules: Rules) -> None:
        solved_game(rules)

    def playbook(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook:
        system = self.system(rules)
        plays = system.plays if self._indices else ()
        chart, charts_from = indexed_charts(self.base_chart(rules), plays, rules.charlie_cards)
        ramp = self._bets.chips(system, rules, solved_game(rules).edge, min_bet, max_bet)
        insure_at = system.insure_at if self._indices else None
        return Playbook(chart, system.count, charts_from, ramp, insure_at)

    def bet_warnings(self, rules: Rules, min_bet: int, max_bet: int) -> list[str]:
        """Where the table's limits change the bets that were asked for."""
        edge = solved_game(rules).edge
        return self._bets.warnings(self.system(rules), rules, edge, min_bet, max_bet)


class HiLo(Counter):
    """Counts Hi-Lo, with the Illustrious 18 and the Fab 4."""

    def system(self, rules: Rules) -> System:
        return hi_lo(rules)


class Gerty(HiLo):
    """Counts Hi-Lo from a player's seat, with a ramp gentle enough for a guest's bankroll."""

    _bets = Bets(ramp={1: 1, 2: 2, 3: 4, 4: 6})


class KnockOut(Counter):
    """Counts Knock-Out, which needs no true count."""

    def system(self, rules: Rules) -> System:
        return knock_out(rules)


class FileCounter(Counter):
    """Counts by the system in a TOML file."""

    def __init__(self, path: Path, **options: Any) -> None:
        self._file = read_count_file(path)
        self._bets = self._file.bets
        super().__init__(**options)

    def system(self, rules: Rules) -> System:
        return self._file.system_for(rules)

    def base_chart(self, rules: Rules) -> Chart:
        charts = self._file.charts
        return charts[rules.double_after_split] if charts else super().base_chart(rules)
