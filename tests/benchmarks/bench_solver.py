"""The solver's speed and memory, warm and by CPU time."""

import sys
from statistics import median

import charlie
from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.solver.api import solve_edge
from tests.benchmarks.harness import Figure, cpu_seconds, peak_megabytes, percentile, report

ROUNDS = 3000


class TurnCollector(charlie.Bot):
    """Plays like `basic`, and keeps each turn that it is dealt."""

    def __init__(self):
        self.basic = BlackjackRegistry.discover().create_bot("basic")
        self.turns = []

    def play(self, turn):
        self.turns.append(turn)
        return self.basic.play(turn)


def whole_game_seconds(rules):
    """The median over shoes that each lack a different card, so that no result can be reused."""
    solve_edge(rules)
    full = full_shoe(rules.decks)
    shoes = [tuple(n - (rank == gone) for rank, n in enumerate(full)) for gone in range(10)]
    return median(cpu_seconds(solve_edge, rules, shoe) for shoe in shoes)


def advice_figures(preset):
    collector = TurnCollector()
    charlie.simulate([collector], rounds=ROUNDS, rules=preset, seed=1)
    advisor = BlackjackRegistry.discover().create_advisor("exact")
    for label, pairs, target in (("advice", False, 50), ("advice on pairs", True, 250)):
        warm_up, *turns = (
            t for t in collector.turns if (charlie.Action.SPLIT in t.actions) == pairs
        )
        advisor.advise(warm_up)
        times = [1000 * cpu_seconds(advisor.advise, turn) for turn in turns]
        yield Figure(f"{preset}: {label}, median", median(times), "ms")
        name = f"{preset}: {label}, p99 of {len(times):,} turns"
        yield Figure(name, percentile(times, 99), "ms", at_most=target)


def figures():
    for preset in ("classic", "vegas", "charlie"):
        seconds = whole_game_seconds(charlie.Rules.preset(preset))
        yield Figure(f"{preset}: whole game, six decks, four hands", seconds, "s", at_most=1)
    for preset in ("classic", "charlie"):
        yield from advice_figures(preset)
    yield Figure("peak memory", peak_megabytes(), "MB", at_most=500)


if __name__ == "__main__":
    sys.exit(report(list(figures())))
