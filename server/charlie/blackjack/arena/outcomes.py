"""What `charlie.arena` returns, for blackjack and for a guest game, with ways to save it."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from charlie.blackjack.analysis.report import framed
from charlie.blackjack.analysis.reports import page
from charlie.blackjack.analysis.reports.tables import Rows, margin, shown
from charlie.blackjack.arena import tables
from charlie.blackjack.arena.feedback import write_feedback
from charlie.blackjack.arena.report import check_arena_report, game_spreadsheet, spreadsheet
from charlie.blackjack.arena.results import FaultReport, Standing, Standings
from charlie.blackjack.arena.students import Entry, grade_sheet
from charlie.core.measures import Measure
from charlie.files.atomic import check_writable, write_atomically
from charlie.headless.estimates import with_margin
from charlie.headless.submissions.files import Skipped

if TYPE_CHECKING:
    from pandas import DataFrame


class _ForAClass(ABC):
    """What every game's result can do."""

    __slots__ = ()
    identical: list[list[str]]
    skipped: list[Skipped]

    @abstractmethod
    def to_dict(self) -> dict[str, Any]: ...

    @abstractmethod
    def _entries(self) -> list[Entry]: ...

    @abstractmethod
    def _facts(self) -> Rows: ...

    @abstractmethod
    def _spreadsheet(self) -> str: ...

    @abstractmethod
    def _page(self) -> str: ...

    def _repr_html_(self) -> str:
        return framed(self._page())

    def write_report(self, path: str | os.PathLike[str]) -> None:
        """Write a page (.html), or the figures (.csv or .json)."""
        check_arena_report(Path(path))
        suffix = Path(path).suffix.lower()
        if suffix == ".json":
            text = json.dumps(self.to_dict(), allow_nan=False, indent=2) + "\n"
        else:
            text = self._spreadsheet() if suffix == ".csv" else self._page()
        write_atomically(path, text.encode(errors="backslashreplace"))

    def to_pandas(self) -> "DataFrame":
        """A row for each bot, best first."""
        from pandas import json_normalize

        return json_normalize(self.to_dict()["standings"])

    def write_grades(self, path: str | os.PathLike[str]) -> None:
        """Write a .csv with a row for each student."""
        check_writable(path, (".csv",))
        write_atomically(path, grade_sheet(self._entries(), self.identical))

    def write_feedback(self, folder: str | os.PathLike[str]) -> None:
        """Write a page for each student in the folder, which is made if need be."""
        write_feedback(Path(folder), self._entries(), self.skipped, self._facts())


@dataclass(frozen=True, slots=True, repr=False)
class Arena(Standings, _ForAClass):
    """Blackjack's standings."""

    def _spreadsheet(self) -> str:
        return spreadsheet(self)

    def _page(self) -> str:
        from charlie.blackjack.arena.web_page import arena_page

        return arena_page(self)

    def __repr__(self) -> str:
        return f"<Arena of seed {self.seed}: {', '.join(each.bot for each in self.standings)}>"

    def _facts(self) -> Rows:
        return [["Rules", self.rules.describe()], ["Seed", str(self.seed)], *map(list, _TERMS)]

    def _entries(self) -> list[Entry]:
        return [_blackjack_entry(each) for each in self.standings]


_TERMS = [term for term in tables.GLOSSARY if term[0] != "Lead"]


def _blackjack_entry(each: Standing) -> Entry:
    ev, se = (each.luck_free.ev, each.luck_free.se) if each.luck_free else (None, None)
    figures = {"ev": each.ev, "se": each.se, "luck_free_ev": ev, "luck_free_se": se}
    figures |= {"cost": each.cost, "cost_se": each.cost_se, "rounds": each.rounds}
    tiles = [
        ("EV", shown(each.ev, "+.2%"), f"{margin(each.se, '.2%')}, in {each.rounds:,} rounds"),
        ("Luck-free", shown(ev, "+.2%"), margin(se, ".2%")),
        ("Cost", shown(each.cost, ".3%"), f"{margin(each.cost_se, '.3%')}; 0 is perfect"),
    ]
    habits = [
        (h.habit, "once" if h.times == 1 else f"{h.times:,} times", f"{h.cost_each_time:.1%}")
        for h in each.habits
    ]
    return Entry(asdict(each), figures, tiles, each.fault_reports, habits, each.output)


@dataclass(frozen=True, slots=True, repr=False)
class GameArena(_ForAClass):
    """A guest game's standings."""

    title: str
    figures: dict[str, Any]
    identical: list[list[str]]
    skipped: list[Skipped]
    measures: Sequence[Measure]

    @property
    def standings(self) -> list[SimpleNamespace]:
        """Each bot's keys in the JSON, as attributes."""
        return [SimpleNamespace(**each) for each in self.figures["standings"]]

    def to_dict(self) -> dict[str, Any]:
        return self.figures

    def __repr__(self) -> str:
        return f"<Arena of {self.title}: {', '.join(each.bot for each in self.standings)}>"

    def _spreadsheet(self) -> str:
        return game_spreadsheet(self.figures, self.measures)

    def _page(self) -> str:
        standings = tables.game_standing_rows(self.figures["standings"], self.measures)
        remarks = map(page.warning, tables.remarks(self.identical, self.standings))
        parts = [page.section("Standings", page.table(*standings), *remarks)]
        for measure in self.measures:
            cross_table = page.table(*tables.cross_table_rows(self.figures, measure))
            parts.append(page.section(f"{measure.label}, against each bot", cross_table))
        if faults := [[bot.bot, why] for bot in self.standings for why in bot.fault_reports]:
            parts.append(page.section("Faults", page.table([["Bot", "Fault"], *faults], "<<")))
        parts.append(page.section("The game", page.facts(self._facts())))
        subtitle = f"{self.title}, {self.figures['rounds']:,} rounds for each pair"
        return page.page("Arena", subtitle, *parts)

    def _facts(self) -> Rows:
        rules = ", ".join(f"{key} {value}" for key, value in self.figures["rules"].items())
        return [["Game", self.title], ["Rules", rules], ["Seed", str(self.figures["seed"])]]

    def _entries(self) -> list[Entry]:
        first, *others = self.measures
        return [
            Entry(
                each,
                {key: each[key] for key in (first.name, "se", *(m.name for m in others))},
                [(measure.label, *with_margin(measure, each)) for measure in self.measures],
                game_faults(each),
            )
            for each in self.figures["standings"]
        ]


def game_faults(standing: dict[str, Any]) -> list[FaultReport]:
    """A guest game's faults, in the form of blackjack's."""
    reports = []
    for fault in standing["fault_details"]:
        reason, _, traceback = fault["reason"].partition("\n")
        place = {key: fault[key] for key in ("hand", "round", "replay")}
        reports.append(FaultReport(reason, traceback, **place))
    return reports
