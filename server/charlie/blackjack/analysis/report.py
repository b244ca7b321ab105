"""A simulation as a file: a page, a picture, a spreadsheet or JSON."""

import json
from html import escape
from pathlib import Path

from charlie.blackjack.analysis.result_types import TableResult
from charlie.files.atomic import FilePath, check_writable, write_atomically


def check_report_path(path: FilePath) -> None:
    check_writable(path, (".html", ".htm", ".png", ".csv", ".json"))


def write_report(simulation: TableResult, path: FilePath) -> None:
    """Write the kind of report that the name's ending asks for, whole or not at all."""
    check_report_path(path)
    suffix = Path(path).suffix.lower()
    if suffix == ".csv":
        from charlie.blackjack.analysis.reports.spreadsheet import report_csv

        data = report_csv(simulation)
    elif suffix == ".json":
        data = json.dumps(simulation.to_dict(), allow_nan=False).encode()
    elif suffix == ".png":
        from charlie.blackjack.analysis.reports.plots import report_png

        data = report_png(simulation)
    else:
        data = report_html(simulation).encode(errors="backslashreplace")
    write_atomically(path, data)


def report_html(simulation: TableResult) -> str:
    """One page that needs no other file and no script."""
    from charlie.blackjack.analysis.reports.web_page import simulation_page

    return simulation_page(simulation)


def framed(page: str) -> str:
    """A whole page for a notebook's cell, in a frame that keeps its styles from the notebook's."""
    style = "width: 100%; height: 44rem; border: 0"
    return f'<iframe title="Report" sandbox style="{style}" srcdoc="{escape(page)}"></iframe>'
