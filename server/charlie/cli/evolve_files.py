"""The files that `charlie evolve` writes."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from charlie.blackjack.learning.curves import PICTURES
from charlie.blackjack.learning.evolution.outputs import fitness_plot, generations_csv
from charlie.blackjack.strategy.chart_files import SUFFIXES, write_chart
from charlie.core.errors import CharlieError
from charlie.files.atomic import check_apart, check_writable, write_atomically

if TYPE_CHECKING:
    from charlie.blackjack.learning.evolution.run import Evolution


@dataclass(frozen=True, slots=True)
class Files:
    chart: Path
    generations: Path
    plot: Path
    checkpoint: Path | None

    def write_results(self, evolution: "Evolution") -> None:
        title = f"Seed {evolution.seed}: {evolution.rules.describe()}"
        history, form = evolution.history, self.plot.suffix.lower()[1:]
        write_chart(evolution.chart, self.chart, title)
        write_atomically(self.generations, generations_csv(history).encode())
        write_atomically(self.plot, fitness_plot(history, evolution.best_ev, form, title))


def checked_files(
    out: Path, csv: Path | None, plot: Path | None, checkpoint: Path | None, resume: Path | None
) -> Files:
    """Name the files, and refuse any that cannot be written before a long run is spent on it."""
    files = Files(
        out,
        csv or out.parent / f"{out.stem}-generations.csv",
        plot or out.parent / f"{out.stem}-fitness.png",
        checkpoint or resume,
    )
    check_writable(files.chart, SUFFIXES)
    check_writable(files.generations)
    check_writable(files.plot, PICTURES)
    if files.checkpoint:
        check_writable(files.checkpoint)
    if resume and checkpoint and os.path.realpath(resume) == os.path.realpath(checkpoint):
        checkpoint = None  # It is the file that the run would be saved to anyway.
    results = [("--out", files.chart), ("--csv", files.generations), ("--plot", files.plot)]
    check_apart([*results, ("--checkpoint", checkpoint)], [("--resume", resume)])
    if checkpoint and checkpoint.is_file() and checkpoint.stat().st_size:
        raise CharlieError(f"{checkpoint} exists: continue it with --resume, or name another file")
    return files
