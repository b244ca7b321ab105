import csv
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from html import escape

import pytest

from charlie.blackjack.analysis.report import check_report_path, report_html
from charlie.blackjack.analysis.results import Simulation, seat_result
from charlie.blackjack.analysis.tally import SeatTally, Tally
from charlie.blackjack.game.actions import Outcome
from charlie.blackjack.game.rules import Rules
from charlie.cli.simulate_output import print_simulation
from charlie.core.errors import CharlieError

ODD_NAME = '=1+1 <script>alert("x")</script> $\\nope{$ 牌\x1b[2J'


def coins(rounds, chips, edge):
    bet = 100 * chips
    net = round(rounds * edge) * bet
    return Tally(rounds, rounds * bet, net, rounds * bet**2, rounds * bet**2, net * bet)


def seat(name="hi-lo", top_bet=50, **options):
    by_count = {0: coins(800_000, 5, -0.005), 3: coins(199_999, top_bet, 0.02)}
    by_count[20] = coins(1, top_bet, 1)
    total = sum(by_count.values(), Tally())
    counts = Counter({count: part.rounds for count, part in by_count.items()})
    outcomes = Counter({Outcome.WIN: 1, Outcome.LOSE: 3})
    tally = SeatTally(total, total, {name: coins(10, 1, -1)}, by_count, counts, outcomes)
    return seat_result(name, tally, paths=[[0, 500, -1500, 900]], path_step=100, **options)


def simulation(*seats):
    return Simulation(Rules(), "standard", 7, "fast", 10**6, 0, 0.5, seats, "every bot is tables")


def test_the_page_stands_alone_and_keeps_text_as_text():
    html = report_html(replace(simulation(seat(ODD_NAME), seat()), interrupted=True))
    assert html.count("<svg") == 4
    assert escape(ODD_NAME) in html
    assert not re.search(r"<script|https?:|src=|@import|url\((?!#)", html)
    ids = re.findall(r' id="([^"]+)"', html)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#([^")]+)', html)) <= set(ids)
    for words in ("Interrupted", "Risk of ruin", "SCORE", "Best ramp", "20.00%", "95% of paths"):
        assert words in html


def test_every_kind_of_report_takes_odd_names_and_empty_seats(tmp_path):
    idle = seat_result("idle\udcff", SeatTally(counts=Counter({0: 1})))
    result = simulation(seat(ODD_NAME), idle)
    for name, start in {"r.PNG": b"\x89PNG", "r.html": b"<!doctype", "r.csv": b"row,"}.items():
        result.write_report(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert not re.search(r"\b(nan|inf)\b", (tmp_path / "r.html").read_text())


def test_the_spreadsheet(tmp_path):
    result = simulation(seat("=1+1"))
    result.write_report(tmp_path / "r.csv")
    rows = list(csv.DictReader((tmp_path / "r.csv").read_text().splitlines()))
    kinds = ["seat", "side_bet", *["count"] * 3, "best_ramp", "ramp_step", "ramp_step"]
    assert [row["row"] for row in rows] == kinds
    assert {row["bot"] for row in rows} == {rows[1]["side_bet"]} == {"'=1+1"}
    assert (float(rows[0]["score"]), rows[0]["seed"]) == (result.seats[0].score, "7")
    assert (rows[2]["count"], rows[2]["frequency"], rows[2]["ev"]) == ("0", "0.8", "-0.005")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("r.pdf", r"\.html, \.htm, \.png, \.csv or \.json"),
        ("missing/r.html", "no folder"),
        ("folder.png", "is a folder"),
        ("r\0.csv", "a file's path"),
        ("r" * 300 + ".csv", "too long"),
    ],
)
def test_a_bad_path_is_refused_before_the_run(tmp_path, name, cause):
    (tmp_path / "folder.png").mkdir()
    with pytest.raises(CharlieError, match=cause):
        check_report_path(tmp_path / name)


def test_the_terminal_is_brief_for_a_flat_bettor(capsys):
    print_simulation(simulation(seat(ODD_NAME, top_bet=5)))
    out = capsys.readouterr().out
    assert "fast (every bot is tables)" in out
    assert "win 25.00%, lose 75.00%" in out
    assert "SCORE" not in out
    assert "\x1b" not in out


@pytest.mark.parametrize("options", [{}, {"top_bet": 5, "spread": 10}])
def test_the_terminal_gives_a_counter_the_figures(capsys, options):
    print_simulation(simulation(seat(**options)))
    out = capsys.readouterr().out
    assert re.search(r"\+3 +20.00% +\+2.00% +±0.44%", out)
    for words in (
        "Risk of ruin, 5,000 chips",
        "N0",
        "SCORE",
        "spread of 1 to 10",
        "> +3",
        "+2 or less",
    ):
        assert words in out


def test_every_output_has_the_intervals_the_ramp_to_paste_and_the_notes(tmp_path, capsys):
    result = replace(simulation(seat()), notes=("Mind <this>.",), companion="basic")
    (played,) = result.seats
    print_simulation(result)
    out, html = capsys.readouterr().out, report_html(result)
    result.write_report(tmp_path / "r.csv")
    rows = {r["row"]: r for r in csv.DictReader((tmp_path / "r.csv").read_text().splitlines())}
    for way, row in ((played, rows["seat"]), (played.best_ramp, rows["best_ramp"])):
        for name, style in (("score", ".2f"), ("n0", ",.0f"), ("risk_of_ruin", ".2%")):
            low, high = getattr(way, f"{name}_low"), getattr(way, f"{name}_high")
            assert (float(row[f"{name}_low"]), float(row[f"{name}_high"])) == (low, high)
            assert all(f"{low:{style}} to {high:{style}}" in text for text in (out, html))
    for words in (played.best_ramp.option, "basic, unreported"):
        assert words in out
        assert words in html
    assert "Mind &lt;this&gt;." in html
    assert rows["best_ramp"]["option"] == played.best_ramp.option
    assert rows["seat"]["notes"] == "Mind <this>."


def test_the_ramps_title_gives_the_spread_that_the_table_allows():
    assert "spread of 1 to 4, the table" in report_html(simulation(seat(max_bet=20)))


def test_matplotlib_waits_for_a_plot():
    modules = "charlie.cli.simulate_output, charlie.blackjack.analysis.report"
    code = f"import sys, {modules}; print(*sys.modules)"
    assert "matplotlib" not in subprocess.check_output([sys.executable, "-c", code], text=True)
