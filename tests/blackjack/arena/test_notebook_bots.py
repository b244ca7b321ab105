"""A notebook as a bot: what its class needs is run, and nothing else."""

import sys

import pytest

import charlie.testing
from charlie import CharlieError
from tests.support.downloads import bot, notebook

STOP = "raise SystemExit('this must not run')"


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])

    def play(cells, hand):
        (path := tmp_path / "mine.ipynb").write_text(notebook(*cells))
        return charlie.testing.play(str(path), hand, "T")

    return play


@pytest.mark.parametrize(
    "cells",
    [
        ["%load_ext x\nfiles = !ls\nlen?\npip install charlie", "%time n = 14", bot("n"), STOP],
        ["n = (29\n     % 15)", "%%bash\nn=1", bot("n"), "this is (not Python"],
        [bot(3), "class Mine(charlie.Bot:", bot(14), "assert Mine().play(None)"],
        ["%%writefile mine.py\n" + bot(14)],
        [bot("T[0]"), "T = []", "T.append(14)", "print(T, undefined)\nplt.plot(T)"],
        ["T = {}\ndef train():\n    T[0] = 14", "train()", bot("T[0]"), "for n in 1 / 0: pass"],
        ["def fill(t): t[0] = 14", "T = {}\nfill(T)", bot("T[0]")],
        ["n = 14", bot("n"), f"def trial(n):\n    [].append(n)\n    {STOP}", "trial(n)"],
        ["n = 14", bot("n"), "results.append(n)\nplt.axvline(n)\ncharlie.testing.play(n)"],
        ["import heapq\nT = []\nheapq.heappush(T, 14)", bot("T[0]")],
        ["try:\n    import missing\nexcept ImportError:\n    missing = 14", bot("missing")],
        [bot("self.n"), "Mine.n = 14", "turn = charlie.simulate(Mine, 0)\nturn.plot()"],
        ["import missing\nfor i in range(15):\n    n = i", bot("n"), "for i in missing: pass"],
    ],
)
def test_the_bot_gets_all_that_it_needs(play, cells):
    assert (play(cells, "T 3"), play(cells, "T 4")) == ("hit", "stand")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["n = 1\nn = n / 0", bot("n")], r"ZeroDivisionError.*mine.ipynb, cell 2, line 2"),
        ([bot("(")], r"SyntaxError.*cell 2"),
        (["n = (", bot("n")], r"SyntaxError.*cell 2"),
        (["n = 1"], "defines no subclass"),
    ],
)
def test_a_mistake_names_its_cell(play, cells, cause):
    with pytest.raises(CharlieError, match=cause):
        play(cells, "T 3")
