import json
import re
import subprocess
import sys

import pytest

from charlie import Rules
from charlie.blackjack.strategy.rules_line import rules_line

TENS_ONLY = "0,0,0,0,0,0,0,0,0,40"


@pytest.fixture
def run(command):
    return lambda line: command("solve", *line.split())


@pytest.fixture
def text(run):
    def text(line):
        code, out, err = run(line)
        assert code == 0, err
        return out

    return text


@pytest.fixture
def data(text):
    return lambda line: json.loads(text(f"{line} --json"))


def test_hand(data, text):
    result = data("hand 10,6 K --preset vegas")
    assert set(result["actions"]) == {"hit", "stand", "double", "surrender"}
    assert (result["best"], result["actions"]["surrender"]) == ("surrender", -0.5)
    assert re.search(r"surrender +-0\.500000 +best\nhit ", text("hand 10,6 K --preset vegas"))


def test_the_shoe_is_counted_before_the_hand_is_dealt(data):
    result = data("hand 5,6 6 --shoe 0,0,0,0,1,2,0,0,0,30")
    assert result["actions"] == pytest.approx({"hit": 1, "stand": 1, "double": 2})


def test_edge(data, text):
    result = data("edge --rule decks=2")
    assert result["rules"]["decks"] == 2
    assert f"{result['ev']:+.4%}" in text("edge --rule decks=2")
    assert data(f"edge --shoe {TENS_ONLY}")["ev"] == pytest.approx(0)


def test_dealer(data, text):
    upcards = data("dealer")["upcards"]
    assert set(upcards) == set("A23456789T")
    assert all(sum(odds.values()) == pytest.approx(1) for odds in upcards.values())
    assert upcards["A"]["blackjack"] == pytest.approx(96 / 311)
    assert data("dealer k")["upcards"] == {"T": upcards["T"]}
    assert "30.87%" in text("dealer A")


def test_graph_formats_show_the_same_graph(data, text):
    graph = data("graph 8,8 6")
    assert json.loads(text("graph 8,8 6 --format json")) == graph
    dot = text("graph 8,8 6 --format dot")
    declared = re.findall(r'^  ("[^"]+") \[', dot, re.MULTILINE)
    arrows = re.findall(r'^  ("[^"]+") -> ("[^"]+")', dot, re.MULTILINE)
    assert dot.startswith("digraph")
    assert len(set(declared)) == len(declared)
    assert {end for arrow in arrows for end in arrow} == set(declared)
    assert dot.count("fillcolor") == len(graph["nodes"])
    best = f"split {data('hand 8,8 6')['actions']['split']:+.4f} *"
    assert best in dot
    assert best in text("graph 8,8 6")


def test_the_tree_opens_a_merged_hand_once(text):
    tree = text("graph 2,3 T --depth 3")
    opened, cited = re.findall(r"  #(\d+)", tree), re.findall(r"\(see #(\d+)\)", tree)
    assert cited
    assert sorted(opened) == sorted(set(cited))
    assert len(text("graph 2,3 T --depth 1")) < len(tree)


def test_chart(data, text):
    classic, house = data("chart"), data("chart --preset charlie")
    assert (classic["hard"]["11"]["6"], classic["soft"]["18"]["9"]) == ("Dh", "H")
    assert classic["pairs"]
    assert not classic.get("by_cards")
    assert house["by_cards"]
    assert house["ev"] > 0.037
    assert f"{classic['ev']:+.4%}" in text("chart")


def test_a_written_chart_scores_no_regret(data, text, tmp_path):
    assert "best.csv" in text("chart --preset charlie --out best.csv")
    assert (tmp_path / "best.csv").read_text() == text("chart --preset charlie --format csv")
    score = data("score best.csv --preset charlie")
    assert (score["ev"], score["regret"], score["mistakes"]) == (score["best_ev"], 0, [])
    assert data("score best.csv")["regret"] > 0.001


def test_a_chart_that_carries_its_rules_is_scored_under_them(run, data, text, tmp_path):
    chart, rules = text("chart --preset charlie --format csv"), Rules.preset("charlie")
    file = tmp_path / "lab.csv"
    file.write_text(chart + rules_line(rules))
    score = data("score lab.csv")
    assert (score["rules"], score["mistakes"]) == (rules.to_dict(), [])
    _, out, err = run("score lab.csv --preset classic --json")
    assert json.loads(out)["rules"] == Rules().to_dict()
    assert "made for other rules" in err and "5-card Charlie" in err
    # A spreadsheet pads the line when it saves the file.
    file.write_text(chart + rules_line(rules).replace("\n", "," * 10 + "\n"))
    assert data("score lab.csv")["rules"] == rules.to_dict()
    file.write_text(chart + "rules: decks=9\n")
    assert "lab.csv, in its line of rules: decks must be" in run("score lab.csv")[2]


def test_json_stays_clean_beside_a_picture(data, tmp_path):
    assert "hard" in data("chart --out chart.svg")
    assert "<svg" in (tmp_path / "chart.svg").read_text()


def test_score_takes_a_bot_with_a_chart(data, text):
    assert data("score basic --preset vegas")["regret"] == pytest.approx(0, abs=1e-12)
    score = data("score b9")
    assert score["regret"] == pytest.approx(score["best_ev"] - score["ev"])
    assert score["regret"] > 0
    assert f"{score['mistakes'][0]['cost']:.4%}" in text("score b9 --top 1").splitlines()[-1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hand 2,2,2,2,2 6 --rule decks=1", "shoe"),
        ("hand T,T,5 6", "bust"),
        ("hand T 6", "two"),
        ("hand T,X 6", "not a card"),
        ("hand T,6 T,6", "not a card"),
        (f"hand 5,6 T --shoe {TENS_ONLY}", "shoe"),
        ("edge --shoe 4,4,4,4,4,4,4,4,16", "ten counts"),
        ("edge --shoe 4,4,-4,4,4,4,4,4,4,16", "count for 3"),
        ("edge --shoe 4,,4,4,4,4,4,4,4,16", "count for 2"),
        ("edge --shoe 4,4,4,4,4,4,4,4,4,1.5", "whole number"),
        ("edge --shoe 4,4,4,4,4,4,4,4,4,99999999", "shoe"),
        ("edge --shoe 4,4,4,4,4,4,4,4,4," + "9" * 30, "too large"),
        ("edge --shoe 0,0,0,0,0,0,0,0,0,0", "shoe"),
        ("chart --shoe 1,1,1,1,0,0,0,0,0,1", "shoe"),
        ("dealer --shoe 1,1,1,0,0,0,0,0,0,0", "shoe"),
        ("edge --rule decks=9", "decks must be"),
        ("graph T,6 T --depth 0", "depth"),
        ("graph T,6 T --depth 99", "depth"),
        ("graph T,6 T --format dot --json", "not both"),
        ("chart --out chart.doc", ".csv"),
        ("score missing.csv", "no such file"),
        ("score random", "no chart"),
    ],
)
def test_bad_input(run, line, cause):
    code, out, err = run(line)
    assert (code, out) == (2, "")
    assert cause in err


def test_the_command_line_loads_without_numba():
    check = "import sys, charlie.cli.main; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
