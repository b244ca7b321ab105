"""A reference chart, as the tables that people's files hold."""

import json
from pathlib import Path

import openpyxl

from charlie.blackjack.strategy.chart import UPCARDS, Chart
from charlie.blackjack.strategy.chart_files import chart_csv

REFERENCE = Path(__file__).parents[1] / "data/reference/charts.jsonl"
RECORDS = [json.loads(line) for line in REFERENCE.read_text().splitlines()]
CHART = Chart.from_dict(RECORDS[1])
PLAIN = chart_csv(CHART)
KINDS = ("hard", "soft", "pairs")
LABELS = {
    "words": ("Hard{}".format, "soft {}".format, "Pair {}".format),
    "letters": ("h{}".format, "s{}".format, "p{}".format),
    "s for pairs": ("n{}".format, "a{}".format, lambda c: "s" + {"A": "11", "T": "10"}.get(c, c)),
    "joined": (str, lambda n: f"A{int(n) - 11}", lambda c: c.replace("T", "10") * 2),
    "commas": (str, lambda n: f"A,{int(n) - 11}", "{0},{0}".format),
    "spaced": (str, lambda n: f"A, {int(n) - 11}", "{0}, {0}".format),
    "dashes": (str, lambda n: f"A-{int(n) - 11}", "{0}-{0}".format),
    "bare": (str, str, str),
}


def tables(style, upcards=UPCARDS):
    return [
        [[kind.title(), *upcards]]
        + [[name(key), *(row[up] for up in upcards)] for key, row in RECORDS[1][kind].items()]
        for kind, name in zip(KINDS, LABELS[style], strict=True)
    ]


def abreast(parts):
    blank = [""] * 11
    return [
        [cell for part in parts for cell in [*(part[i] if i < len(part) else blank), ""]]
        for i in range(max(map(len, parts)))
    ]


def text_of(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


def save_workbook(path, sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([int(cell) if str(cell).isdigit() else cell for cell in row])
    book.save(path)
    return path
