"""What `charlie arena` prints."""

import sys
import textwrap
from collections import Counter
from collections.abc import Iterable

from charlie.blackjack.arena import tables
from charlie.blackjack.arena.heats import MOST_OUTPUT
from charlie.blackjack.arena.outcomes import Arena, GameArena, game_faults
from charlie.blackjack.arena.results import FaultReport
from charlie.cli.games import print_facts
from charlie.cli.output import print_table, printable


def print_bots_output(result: Arena | GameArena) -> None:
    for standing in result.standings if isinstance(result, Arena) else ():
        if standing.output.strip():
            cut = " (the rest is left out)" * (len(standing.output) >= MOST_OUTPUT)
            text = f"{standing.bot} printed{cut}:\n{_indented(standing.output)}\n"
            print(printable(text), file=sys.stderr)


def print_arena(result: Arena | GameArena) -> None:
    if isinstance(result, Arena):
        _print_blackjack(result)
    else:
        _print_guest(result)
    for line in tables.remarks(result.identical, result.standings):
        print(printable(f"\n{tables.one_line(line)}"))
    for bot, faults in _faults_in(result):
        _print_faults(bot, tables.distinct_faults(faults))
    if result.skipped:
        litter = Counter(each.reason for each in result.skipped if each.litter)
        print(f"\nSkipped{' (--json names every one)' * bool(litter)}:")
        for each in result.skipped:
            if not each.litter:
                print(printable(tables.one_line(f"  {each.path}: {each.reason}")))
        for reason, count in litter.items():
            print(f"  {count:,} more: {reason}")


def print_replayed_faults(result: Arena | GameArena, place: tuple[int, ...]) -> None:
    """The faults of one round, and those of any bot that could not get that far."""
    statuses = [each.status for each in result.standings]
    for (bot, faults), status in zip(_faults_in(result), statuses, strict=True):
        here = [f for f in faults if tuple(filter(None, (f.shoe, f.round))) == place]
        if faults and not here and status in ("broken", "unseated"):
            print(printable(f"\n{tables.one_line(bot)} is {status} by other faults."))
            here = faults
        _print_faults(bot, tables.distinct_faults(here), with_replay=False)


def _faults_in(result: Arena | GameArena) -> list[tuple[str, list[FaultReport]]]:
    if isinstance(result, Arena):
        return [(each.bot, each.fault_reports) for each in result.standings]
    return [(each["bot"], game_faults(each)) for each in result.figures["standings"]]


def _print_blackjack(result: Arena) -> None:
    print_table(tables.fact_rows(result), "<<")
    print()
    print_table(*tables.standing_rows(result))
    print()
    print_table(tables.GLOSSARY, "<<")
    if len(habits := tables.habit_rows(result)) > 1:
        print()
        print_table(habits, tables.HABITS_ALIGN)


def _print_guest(result: GameArena) -> None:
    print_facts(result.title, result.figures)
    print_table(*tables.game_standing_rows(result.figures["standings"], result.measures))
    if result.figures["pairs"]:
        print()
        print_table(*tables.cross_table_rows(result.figures, result.measures[0]))


def _print_faults(bot: str, faults: Iterable[FaultReport], with_replay: bool = True) -> None:
    for fault in faults:
        print(printable(f"\n{tables.one_line(bot)}: {fault.reason}"))
        replay = f"To replay it: {fault.replay}" if fault.replay and with_replay else ""
        for text in filter(None, (tables.place_of(fault), fault.traceback, replay)):
            print(printable(_indented(text)))


def _indented(text: str) -> str:
    return textwrap.indent(text.rstrip(), "    ")
