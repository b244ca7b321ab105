"""The files that `charlie evolve` writes."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from charlie.game.errors import CharlieError
from charlie.learning.evolution.outputs import PLOT_SUFFIXES, fitness_plot, generations_csv
from charlie.strategy.atomic import check_writable, write_atomically
from charlie.strategy.chart_files import write_chart

if TYPE_CHECKING:
    from charlie.learning.evolution.run import Evolution

_CHART_SUFFIXES = (".csv", ".xlsx", ".png", ".svg")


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
        _write(self.generations, generations_csv(history).encode())
        _write(self.plot, fitness_plot(history, evolution.best_ev, form, title))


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
    resumed = os.path.realpath(resume) if resume else None
    taken = {resumed: "--resume"}
    for flag, path, suffixes in (
        ("--out", files.chart, _CHART_SUFFIXES),
        ("--csv", files.generations, ()),
        ("--plot", files.plot, PLOT_SUFFIXES),
        ("--checkpoint", files.checkpoint, ()),
    ):
        if path is None:
            continue
        check_writable(path, suffixes)
        real = os.path.realpath(path)
        if flag == "--checkpoint" and real == resumed:
            continue
        if taken.setdefault(real, flag) != flag:
            raise CharlieError(f"{taken[real]} and {flag} cannot share the file {path}")
        if flag == "--checkpoint" and path.is_file() and path.stat().st_size:
            raise CharlieError(f"{path} exists: continue it with --resume, or name another file")
    return files


def _write(path: Path, data: bytes) -> None:
    try:
        write_atomically(path, data)
    except OSError as error:
        raise CharlieError(f"cannot write {path}: {error.strerror}") from None
