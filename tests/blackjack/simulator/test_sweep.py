"""Sweeps across bots, rules and options."""

import csv
import json
import shlex
from pathlib import Path

import pytest

import charlie
from charlie import Playbook, Rules
from charlie.blackjack.kernel.table import KernelTable


def rows_of(command, line):
    status, out, err = command(*shlex.split(line), "--json")
    assert status == 0, err
    return json.loads(out)


def test_each_cell_is_the_solvers_ev_and_the_command_repeats_it(command):
    line = "sweep --bot basic --rule decks=2,6 --rule 'H17 CSM' --rule blackjack_pays=3:2,6:5"
    result = rows_of(command, f"{line} --rounds 20k --seed 1")
    assert len(result["rows"]) == 4
    for row in result["rows"]:
        rules = Rules(**row["rules"])
        assert rules.hit_soft_17
        assert (
            abs(row["ev"] - charlie.score_chart(charlie.solve_chart(rules), rules).ev)
            < 4 * row["se"]
        )
    again = rows_of(command, result["command"].removeprefix("charlie") + " --workers 2")
    assert [row["ev"] for row in again["rows"]] == [row["ev"] for row in result["rows"]]


def test_options_and_presets_give_a_table_a_tidy_csv_and_a_plot(command):
    line = "sweep --bot hi-lo --preset '2D H17' --preset vegas --option 'ramp={2=4},{1=2,3=8}'"
    reports = "--report out.csv --report out.png --report out.html"
    status, out, _ = command(*shlex.split(f"{line} --rounds 20k {reports}"))
    assert (status, out.count("hi-lo  {1=2,3=8}")) == (0, 2)
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["ramp"], row["decks"]) for row in rows[:2]] == [("{2=4}", "2"), ("{2=4}", "6")]
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")
    assert "<svg" in Path("out.html").read_text("utf-8")


def test_the_kernel_deals_the_same_shoes_at_any_penetration():
    def dealt(penetration):
        playbook = Playbook(charlie.solve_chart())
        table = KernelTable(Rules(penetration=penetration), [playbook], 5, numbered_shoes=True)
        return table.trace(1000, 1).faces.tobytes()

    shallow, deep = dealt(0.5), dealt(0.9)
    # A deep shoe holds the whole of a shallow one, and these cards span at least two shoes.
    stretches = [shallow[start : start + 40] for start in range(1600, 2000, 40)]
    assert sum(stretch in deep for stretch in stretches) >= 7
    assert shallow[1600:2000] not in deep


def test_python_bots_get_common_shoes_too():
    first_cards = {True: [], False: []}

    class Watcher(charlie.Bot):
        def __init__(self, hits):
            self.hits = hits

        def play(self, turn):
            if len(turn.seen) == 3:
                first_cards[self.hits].append(turn.seen)
            return "hit" if self.hits else "stand"

    result = charlie.sweep([Watcher(True), Watcher(False)], 600, seed=1)
    assert first_cards[True][:8] == first_cards[False][:8] != []
    assert list(result.to_pandas().engine) == ["events", "events"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (
            "--option a={0} --option b={0} --option c={0}".format(",".join(map(str, range(100)))),
            "1,000,000",
        ),
        ("--rule decks=2,9", "decks must be"),
        ("--rule decks=", "decks has no values"),
        ("--rule decks", "KEY=A,B"),
        ("--bot hi-lo --option boxes=2,4", "1 to 3 boxes"),
        ("--report out.txt", ".csv"),
    ],
)
def test_bad_input_is_refused_before_any_round(command, line, cause):
    status, _, err = command("sweep", "--rounds", "1e12", *line.split())
    assert (status, cause in err) == (2, True), err
