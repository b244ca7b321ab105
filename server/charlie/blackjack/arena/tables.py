"""An arena's figures as rows of text, for the terminal and the page alike."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from charlie.blackjack.analysis.reports.tables import Rows, margin, shown
from charlie.blackjack.arena.results import FEWEST_SHOES, FaultReport, Standing, Standings
from charlie.core.measures import Measure
from charlie.headless.estimates import cells, headings, with_margin

HABITS_ALIGN = "<<>>"
GLOSSARY = (
    ("EV", "Net chips over initial bets. ± marks a 95% interval."),
    ("Lead", "The EV less the next bot's, paired by shoe."),
    ("Luck-free", "The EV with the luck of the cards taken out. It is known far sooner."),
    ("Cost", "What a decision gives up, in initial bets, beside the best play for the cards seen."),
)


def fact_rows(arena: Standings) -> Rows:
    shoes = f"{arena.shoes:,} for each bot, in {arena.seconds:.1f} s"
    if arena.shoes < FEWEST_SHOES:
        shoes += f"; it takes {FEWEST_SHOES} to tell bots apart"
    return [["Rules", arena.rules.describe()], ["Seed", str(arena.seed)], ["Shoes", shoes]]


def standing_rows(arena: Standings) -> tuple[Rows, str]:
    """The rows, and how each column is aligned."""
    margins = [word for name in ("Luck-free", "Cost") for word in (name, "95%")]
    rows = [["#", "Bot", "EV", "95%", "Lead", "95%", "Verdict", *margins, "Rounds", "Faults"]]
    for each in arena.standings:
        lead, calm = each.lead, each.luck_free
        rows.append(
            [
                *(str(each.rank), one_line(each.bot)),
                *(shown(each.ev, "+.2%"), margin(each.se, ".2%")),
                *((f"{lead.difference:.2%}", margin(lead.se, ".2%")) if lead else ("", "")),
                _verdict(each),
                *((f"{calm.ev:+.2%}", margin(calm.se, ".2%")) if calm else ("-", "-")),
                *(shown(each.cost, ".3%"), margin(each.cost_se, ".3%")),
                *(f"{each.rounds:,}", str(each.faults)),
            ]
        )
    return _with_students(rows, "><>>>><>>>>>>", [each.student for each in arena.standings])


def game_standing_rows(
    standings: Sequence[Mapping[str, Any]], measures: Sequence[Measure]
) -> tuple[Rows, str]:
    """A guest game's standings, and how each column is aligned."""
    rows = [["#", "Bot", *headings(measures), "Status", "Faults"]]
    for each in standings:
        who = str(each["rank"]), one_line(each["bot"])
        rows.append([*who, *cells(measures, each), each["status"], str(each["faults"])])
    align = f"><{'>>' * len(measures)}<>"
    return _with_students(rows, align, [each["student"] for each in standings])


def cross_table_rows(figures: Mapping[str, Any], measure: Measure) -> tuple[Rows, str]:
    """One measure for each row's bot against each column's, and how each column is aligned."""
    ranked = [each["bot"] for each in figures["standings"] if each["status"] == "ranked"]
    found = {(p["bot"], p["other"]): " ".join(with_margin(measure, p)) for p in figures["pairs"]}
    rows = [[one_line(bot), *(found.get((bot, other), "") for other in ranked)] for bot in ranked]
    return [[f"{measure.label} against", *map(one_line, ranked)], *rows], "<" + ">" * len(ranked)


def _with_students(rows: Rows, align: str, students: Sequence[str | None]) -> tuple[Rows, str]:
    """Add a column of students before the bots, unless it would only repeat files' names."""
    names = [one_line(student or "") for student in students]
    pairs = list(zip(names, rows[1:], strict=True))
    if not any(row[1].partition("/")[0] == name for name, row in pairs):
        return rows, align
    body = [
        [rank, name, "-" if bot == name else bot.removeprefix(f"{name}/"), *rest]
        for name, (rank, bot, *rest) in pairs
    ]
    return [["#", "Student", *rows[0][1:]], *body], f"><{align[1:]}"


def remarks(identical: Iterable[Sequence[str]], standings: Iterable[Any]) -> Iterator[str]:
    """What a teacher should look into: entries that decide alike, and any entry's note."""
    for labels in identical:
        yield f"These decided identically throughout: {', '.join(labels)}"
    for each in standings:
        if each.note:
            yield f"{each.bot}: {each.note}"


def habit_rows(arena: Standings) -> Rows:
    rows = [["Bot", "Costliest habits", "Seen", "Cost each time"]]
    for each in arena.standings:
        for n, habit in enumerate(each.habits):
            name = "" if n else one_line(each.bot)
            rows.append([name, habit.habit, f"{habit.times:,}", f"{habit.cost_each_time:.1%}"])
    return rows


def distinct_faults(faults: Sequence[FaultReport]) -> list[FaultReport]:
    """Faults that are alike are told once, with the place of the first."""
    times = Counter((fault.reason, fault.traceback) for fault in faults)
    firsts = {(fault.reason, fault.traceback): fault for fault in reversed(faults)}
    return [
        replace(firsts[key], reason=key[0] + (f" ({count} times)" if count > 1 else ""))
        for key, count in times.items()
    ]


def place_of(fault: FaultReport) -> str:
    """Where a fault happened, as a sentence. It is empty for a bot that never loaded."""
    if fault.round is None:
        return ""
    round_ = f"round {fault.round:,}" + (f" of shoe {fault.shoe:,}" if fault.shoe else "")
    method = f"In {fault.method}(), in" if fault.method else "In"
    return f"{method} {round_}" + (f", holding {fault.hand}." if fault.hand else ".")


def one_line(name: str) -> str:
    return name.replace("\n", "\\n")


def _verdict(standing: Standing) -> str:
    lead = standing.lead
    if lead is None:
        return "" if standing.status == "ranked" else standing.status
    return f"{'beats' if lead.told_apart else 'cannot be told apart from'} #{lead.other_rank}"
