"""Ratings and indices beside the published ones, their time, and what shipped indices win."""

import math
import sys
import time

import charlie
from charlie import Rules
from charlie.blackjack.solver.count_rating import rate_count
from charlie.blackjack.solver.indices.derive import derive_indices
from charlie.blackjack.solver.indices.design import read_design
from charlie.blackjack.solver.indices.shipped import DERIVED_SYSTEMS
from charlie.blackjack.strategy.systems import SYSTEMS
from tests.benchmarks.harness import Figure, report
from tests.support.published_counts import RATINGS, gaps_from_the_illustrious_18

ROUNDS = 3_000_000


def figures():
    rules = Rules()
    ratings = {name: rate_count(SYSTEMS[name](rules).count, rules) for name in RATINGS}
    for at, (key, most) in enumerate((("bc", 0.02), ("pe", 0.03), ("ic", 0.02))):
        gap = max(abs(getattr(ratings[name], key) - RATINGS[name][at]) for name in RATINGS)
        yield Figure(f"Largest gap in {key.upper()}", gap, "", at_most=most)

    design, start = read_design("hi-lo", rules), time.process_time()
    found = derive_indices(design.system.count, rules, seed=2, units_at=design.units_by_count())
    yield Figure("Hi-Lo's indices", time.process_time() - start, "CPU s", at_most=240)
    yield Figure("  largest gap", max(gaps_from_the_illustrious_18(found)), "counts", at_most=1)

    for name in DERIVED_SYSTEMS:
        with_them, without = (
            charlie.simulate(spec, ROUNDS, seed=1, luck_free=True).seats[0].luck_free
            for spec in (name, f"{name}:indices=false")
        )
        noise = 300 * math.hypot(with_them.se, without.se)
        gain = 100 * (with_them.ev - without.ev)
        yield Figure(f"Gain of {name}'s indices", gain, "points", at_least=round(noise, 3))


if __name__ == "__main__":
    sys.exit(report(list(figures())))
