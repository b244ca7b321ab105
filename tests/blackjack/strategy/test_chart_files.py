import datetime
import zipfile

import pytest
from rich.console import Console

from charlie import Rules
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.strategy.chart import UPCARDS, BadChart, Chart
from charlie.blackjack.strategy.chart_display import chart_tables
from charlie.blackjack.strategy.chart_files import chart_csv, read_chart, write_chart
from charlie.files.atomic import CannotWrite
from tests.support.charts import (
    CHART,
    KINDS,
    LABELS,
    PLAIN,
    RECORDS,
    abreast,
    save_workbook,
    tables,
    text_of,
)

CHARLIE = Chart.of(
    CHART.hard | {4: "S " * 10},
    CHART.soft,
    CHART.pairs,
    {("hard", 16, 4): "H " * 10, ("soft", 21, 4): "H " * 10, ("soft", 19, 3): "H " * 10},
)


@pytest.mark.parametrize("record", RECORDS)
def test_the_json_form_is_the_references(record):
    assert Chart.from_dict(record).to_dict() == {kind: record[kind] for kind in KINDS}


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_what_is_written_reads_back(tmp_path, suffix, capsys):
    write_chart(CHARLIE, tmp_path / f"c{suffix}")
    assert read_chart(tmp_path / f"c{suffix}") == CHARLIE == Chart.from_dict(CHARLIE.to_dict())
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("separator", [",", ";", "\t", "  ", " | "])
@pytest.mark.parametrize("style", LABELS)
@pytest.mark.parametrize("upcards", [UPCARDS, "AT98765432", "23456789TTTTA"])
def test_layouts(read, style, separator, upcards):
    rows = [row for table in tables(style, upcards) for row in [table[0], *table[:0:-1], []]]
    title = "6 decks, dealer stands on soft 17, double after split, late surrender\n"
    legend = text_of([["H", "Hit", "S", "Stand", "D", "Double", "P", "Split"]], separator)
    assert read(title + text_of(rows, separator) + legend) == CHART
    assert len(read.notes) == (style == "s for pairs")


@pytest.mark.parametrize("title", ["Double after split", "Dealer hits soft-17", "Split,P,Hit,H"])
def test_a_title_is_no_heading(read, title):
    assert read(f"{title}\n" + PLAIN.replace("hard ", "")) == CHART


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r", "\r\n", ",,\n"])
def test_encodings_and_endings(read, encoding, ending):
    assert read(f"sep=,\nStratégie\n{PLAIN}".replace("\n", ending), encoding) == CHART


@pytest.mark.parametrize("style", ["bare", "words", "joined"])
def test_tables_abreast(read, style):
    assert read(text_of(abreast(tables(style)))) == CHART


def test_labels_in_the_last_column_need_a_header(read):
    rows = [line.split(",")[::-1] for line in PLAIN.splitlines()]
    assert read(text_of(rows)) == CHART
    with pytest.raises(BadChart, match="no row label"):
        read(text_of(rows[1:]))


def test_rows_by_cards_between_spaces(read):
    assert read(chart_csv(CHARLIE).replace(",", " ")) == CHARLIE


@pytest.mark.parametrize(
    ("low", "high"), [("5-8", "17+"), ("8 or less", "17-21"), ("<9", "hard 17 and up")]
)
def test_ranges(read, low, high):
    gone = tuple(f"hard {n}," for n in (5, 6, 7, 18, 19, 20))
    text = "".join(line for line in PLAIN.splitlines(True) if not line.startswith(gone))
    assert read(text.replace("hard 8", low).replace("hard 17", high)) == CHART


def test_assumptions_are_noted(read):
    lines = PLAIN.replace("Dh", "Double").replace("Ds", "d").replace("Rh", "Sr").splitlines(True)
    assert read("".join(lines[5:])) == CHART
    for said in ("no header", "stand (Ds) on soft 18", "bare R", "left out: hard 5"):
        assert said in "\n".join(read.notes)


def test_a_bot_settles_conditional_splits_by_each_tables_rules(tmp_path):
    (tmp_path / "my.csv").write_text(PLAIN.replace("pair 2,P,P,P", "pair 2,Y/N,Ph,Y"))
    bot = BlackjackRegistry.discover().create_bot(str(tmp_path / "my.csv"))
    assert bot.chart_for(Rules()) == CHART
    assert bot.chart_for(Rules(double_after_split=False)).pairs[2][:3] == ("H", "H", "P")


def test_a_folder_is_a_bot(tmp_path):
    for kind, table in zip(KINDS, tables("bare"), strict=True):
        (tmp_path / f"{kind}.csv").write_text(text_of([table[0][1:], *table[1:]]))
    assert BlackjackRegistry.discover().create_bot(str(tmp_path)).chart_for(Rules()) == CHART


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("hard 12,H,H", "hard 12,H,X", "line 9, cell 3: unknown code 'X'"),
        ("hard 12,H,H", "hard 12,X,H", "line 9, cell 2: unknown code 'X'"),
        ("hard 12,H,H", "hard 12,,H", "line 9, cell 2: no play"),
        ("hard 12,H,H", "hard 12,H", "line 9, cell 11: .* only 9"),
        ("hard 12,H,H", "hard 12,H,H,H", "line 9, cell 12: .* more than 10"),
        ("hard 12,H", "hard 12,P", "line 9, cell 2: .* for pairs"),
        ("hard 19" + ",S" * 10, "hard 19" + ",?" * 10, "line 16, cell 2: unknown code"),
        ("hard 19" + ",S" * 10, "hard 19" + "," * 10, "line 16, cell 2: .* only 0"),
        ("hard 19", "hrad 19", "line 16, cell 1: unknown row label"),
        ("hard 19", "T,9", "line 16, cell 1: unknown row label"),
        ("hard 19", "", "line 16, cell 2: .* no row label"),
        ("hard 5", "08-May", "line 2, cell 1: .* date"),
        ("hard 13", "hard 12", "line 10, cell 2: .* conflict .* line 9, cell 2"),
        ("pair 8" + ",P" * 10, "", "no row for pair 8"),
        (",9,T,A", ",9,9,A", "line 1, cell 2: .* no column for T"),
        ("chart v1", "chart v2", "newer"),
        pytest.param("hand", "x" * 1_000_000, "over 1 MB", id="large"),
    ],
)
def test_refusals(read, old, new, cause):
    with pytest.raises(BadChart, match=rf"my\.csv.*{cause}"):
        read(PLAIN.replace(old, new))


def test_workbooks(tmp_path):
    path, parts = tmp_path / "c.xlsx", tables("bare")
    assert read_chart(save_workbook(path, {"All": abreast(parts)})) == CHART
    for part in parts:
        part[0][0] = ""
    sheets = dict(zip(KINDS, parts, strict=True))
    assert read_chart(save_workbook(path, sheets)) == CHART
    parts[0][1][0] = datetime.date(2020, 5, 8)
    with pytest.raises(BadChart, match=r"sheet 'hard', line 2, cell 1: .* date"):
        read_chart(save_workbook(path, sheets))


@pytest.mark.parametrize(("size", "cause"), [(6_000_000, "unpacks"), (1, "damaged")])
def test_bad_workbooks(tmp_path, size, cause):
    with zipfile.ZipFile(tmp_path / "c.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(size))
    with pytest.raises(BadChart, match=cause):
        read_chart(tmp_path / "c.xlsx")


@pytest.mark.parametrize(("name", "mark"), [("c.png", b"\x89PNG"), ("c.svg", b"$5 &lt;b&gt; $")])
def test_pictures(tmp_path, name, mark):
    write_chart(CHARLIE, tmp_path / name, "$5 <b> $")
    assert mark in (tmp_path / name).read_bytes()


@pytest.mark.parametrize("name", ["keep.doc", "keep.doc/c.csv", "missing/c.csv"])
def test_a_failed_write_destroys_nothing(tmp_path, name):
    (tmp_path / "keep.doc").write_text("mine")
    with pytest.raises(CannotWrite):
        write_chart(CHART, tmp_path / name)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_the_terminal_tables_need_no_colour(capsys):
    Console(width=80).print(chart_tables(CHARLIE, {("hard 16", "T")}))
    shown = capsys.readouterr().out
    for part in (" Rh*Rh Rh", "Hard totals, 4 cards", "A,A", "surrender, else hit"):
        assert part in shown
