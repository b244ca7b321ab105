"""A simulation as a file: a page, a picture or a spreadsheet."""

import os
from pathlib import Path

from charlie.game.errors import CharlieError, brief
from charlie.simulator.results import Simulation
from charlie.strategy.atomic import write_atomically


class CannotWriteReport(CharlieError):
    """A report's name or place is wrong."""

    code = "cannot_write_report"


def check_report_path(path: str | os.PathLike[str]) -> None:
    """Refuse a path that could not be written, before a long run is spent on it."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise CannotWriteReport(f"a report needs a file's path, not {brief(path)}")
    try:
        problem = _problem_with(Path(path))
    except OSError as error:
        problem = error.strerror
    if problem:
        raise CannotWriteReport(f"cannot write {path}: {problem}")


def write_report(simulation: Simulation, path: str | os.PathLike[str]) -> None:
    """Write the kind of report that the name's ending asks for, whole or not at all."""
    check_report_path(path)
    suffix = Path(path).suffix.lower()
    if suffix == ".csv":
        from charlie.simulator.reports.spreadsheet import report_csv

        data = report_csv(simulation)
    elif suffix == ".png":
        from charlie.simulator.reports.plots import report_png

        data = report_png(simulation)
    else:
        data = report_html(simulation).encode(errors="backslashreplace")
    try:
        write_atomically(path, data)
    except OSError as error:
        raise CannotWriteReport(f"cannot write {path}: {error.strerror}") from None


def report_html(simulation: Simulation) -> str:
    """One page that needs no other file and no script."""
    from charlie.simulator.reports.web_page import simulation_page

    return simulation_page(simulation)


def _problem_with(path: Path) -> str | None:
    if path.suffix.lower() not in (".html", ".htm", ".png", ".csv"):
        return "end its name in .html, .png or .csv"
    target = Path(os.path.realpath(path))
    if target.is_dir():
        return "it is a folder"
    if not target.parent.is_dir():
        return f"there is no folder {target.parent}"
    if target.exists() and not os.access(target, os.W_OK):
        return "it is read-only"
    replaced = target.is_file() or not target.exists()
    if replaced and not os.access(target.parent, os.W_OK | os.X_OK):
        return "its folder is read-only"
    return None
