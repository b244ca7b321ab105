"""An arena's figures as rows of text, for the terminal and the page alike."""

from collections import Counter

from charlie.blackjack.analysis.reports.tables import Rows, margin, shown
from charlie.blackjack.arena.results import FEWEST_SHOES, Arena, FaultReport, Standing

STANDINGS_ALIGN = "><>>>><>>>>>>"
HABITS_ALIGN = "<<>>"
GLOSSARY = (
    ("EV", "Net chips over initial bets. ± marks a 95% interval."),
    ("Lead", "The EV less the next bot's, paired by shoe."),
    ("Luck-free", "The EV with the luck of the cards taken out. It is known far sooner."),
    ("Cost", "What a decision gives up, in initial bets, beside the best play for the cards seen."),
)


def fact_rows(arena: Arena) -> Rows:
    shoes = f"{arena.shoes:,} for each bot, in {arena.seconds:.1f} s"
    if arena.shoes < FEWEST_SHOES:
        shoes += f"; it takes {FEWEST_SHOES} to tell bots apart"
    return [["Rules", arena.rules.describe()], ["Seed", str(arena.seed)], ["Shoes", shoes]]


def standing_rows(arena: Arena) -> Rows:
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
    return rows


def habit_rows(arena: Arena) -> Rows:
    rows = [["Bot", "Costliest habits", "Seen", "Cost each time"]]
    for each in arena.standings:
        for n, habit in enumerate(each.habits):
            name = "" if n else one_line(each.bot)
            rows.append([name, habit.habit, f"{habit.times:,}", f"{habit.cost_each_time:.1%}"])
    return rows


def distinct_faults(standing: Standing) -> list[FaultReport]:
    """Faults that are alike are told once."""
    return [
        FaultReport(fault.reason + (f" ({times} times)" if times > 1 else ""), fault.traceback)
        for fault, times in Counter(standing.fault_reports).items()
    ]


def one_line(name: str) -> str:
    return name.replace("\n", "\\n")


def _verdict(standing: Standing) -> str:
    lead = standing.lead
    if lead is None:
        return "" if standing.status == "ranked" else standing.status
    return f"{'beats' if lead.told_apart else 'cannot be told apart from'} #{lead.other_rank}"
