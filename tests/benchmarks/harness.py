"""What the benchmarks share, and the runner behind `make bench`.

A benchmark is a `bench_NAME.py` here that ends with `sys.exit(report(figures))`. Each runs in a
process of its own, so that one's memory and warm caches do not count for the next.
"""

import math
import resource
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from charlie.cli.output import print_table


@dataclass(frozen=True)
class Figure:
    """A measurement, with the bound that it must keep if it has one."""

    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def target(self):
        bounds = (("at most", self.at_most), ("at least", self.at_least))
        return ", ".join(f"{word} {n:,.10g} {self.unit}" for word, n in bounds if n is not None)

    @property
    def met(self):
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )


def report(figures):
    """Print each figure beside its target, and give the exit status."""
    rows = [["Figure", "Measured", "Target", ""]]
    for figure in figures:
        value = f"{figure.value:,.0f}" if abs(figure.value) >= 100 else f"{figure.value:.3g}"
        verdict = ("ok" if figure.met else "MISSED") if figure.target else ""
        rows.append([figure.name, f"{value} {figure.unit}", figure.target, verdict])
    print_table(rows, "<><<")
    return 0 if all(figure.met for figure in figures) else 1


def cpu_seconds(work, *args):
    """The CPU time of one call, summed over every thread, so more cores cannot flatter it."""
    start = time.process_time()
    work(*args)
    return time.process_time() - start


def percentile(values, percent):
    """The nearest-rank percentile."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def main(names):
    known = sorted(
        path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
    )
    if strangers := [name for name in names if name not in known]:
        print(
            f"No benchmark {', '.join(strangers)}; choose from {', '.join(known)}", file=sys.stderr
        )
        return 2
    failed = []
    for name in names or known:
        print(f"== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"{__package__}.bench_{name}"]).returncode:
            failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
