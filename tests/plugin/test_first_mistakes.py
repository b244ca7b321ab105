"""What Charlie says about the mistakes that beginners make."""

import json
import re
from pathlib import Path
from textwrap import indent

import pytest

import charlie
import charlie_plugins
from charlie.blackjack.checking.comparisons import false_comparisons
from charlie.blackjack.checking.run import check_plugin
from charlie.plugin.global_random import global_random_uses
from tests.support.manual import PAGES, ROOT


@pytest.fixture
def bot(tmp_path):
    def write(body, top=""):
        head = f"import charlie\n{top}\nclass Mine(charlie.Bot):\n    def play(self, turn):\n"
        (tmp_path / "mine.py").write_text(head + indent(body, " " * 8) + "\n")
        return tmp_path / "mine.py"

    return write


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("pass", "without a `return`"),
        ("return 'stay'", 'calls that play "stand"'),
        ("return 'Double Down'", "Action.DOUBLE"),
        ("return charlie.Action.STAY", "Action.STAND"),
        ("turn.dealer_card", "`turn.upcard`"),
        ("turn.hand.value", "`hand.total`"),
        ("turn.hnad", "Did you mean `hand`?"),
        ("turn.weather", "It has `actions`"),
        ("[card for card in turn.hand]", "in turn.hand.cards"),
        ("turn.hand[0]", "hand.cards"),
        ("turn.hand < 17", "`hand.total`"),
        ("turn.upcard >= 7", "`card.value`"),
        ("int(turn.upcard)", "`card.value`"),
        ("turn.hand.total()", "without `()`"),
    ],
)
def test_a_fault_says_what_to_write(bot, body, advice):
    with pytest.raises(charlie.CharlieError) as raised:
        charlie.simulate(str(bot(body)), 1, shoe="scripted:cards=T 9 6 8")
    assert advice in str(raised.value)


@pytest.mark.parametrize(
    ("body", "top"),
    [
        ("turn.upcard in (7, 8)", ""),
        ("turn.upcard not in {7, 8}", ""),
        ("up = turn.upcard\nup in range(2, 7)", ""),
        ("hand, up = turn.hand, turn.upcard\n10 == up", ""),
        ("turn.upcard == 'A'", ""),
        ("turn.upcard in WEAK", "WEAK = ['5', '6']"),
        ("PLAYS.get(turn.upcard)", "PLAYS = {7: 'hit'}"),
        ("turn.upcard.rank in (7, 8)", ""),
        ("turn.upcard.rank in ('10', 'J')", ""),
        ("turn.upcard.value in (10, 11)", ""),
        ("'A' in turn.hand.cards", ""),
        ("any(card == 1 for card in turn.hand.cards)", ""),
        ("turn.hand.cards[0] == 8", ""),
        ("turn.hand == 16", ""),
        ("match turn.upcard:\n    case 7 | 8: pass", ""),
        ("is_weak(turn.upcard)", "def is_weak(card): return card in (5, 6)"),
    ],
)
def test_a_comparison_that_never_matches_is_found(bot, body, top):
    (message,) = false_comparisons(bot(body, top))
    assert "(mine.py, line " in message


@pytest.mark.parametrize(
    ("body", "top"),
    [
        ("turn.upcard.value in (7, 8)", ""),
        ("upcard = turn.upcard.value\nupcard in (7, 8)", ""),
        ("upcard = turn.upcard\nupcard = upcard.value\nupcard == 7", ""),
        ("up = turn.upcard.value\nif up == 1: up = 11\nup in (10, 11)", ""),
        ("turn.upcard == 'As' or 'A' in turn.upcard or turn.upcard.rank in 'TJQK'", ""),
        ("turn.upcard.value in (1, 11) or turn.upcard.rank in ('T', '10')", ""),
        ("self.upcard == 7 or turn.upcard[0] == '7'", ""),
        ("SEEN.add(turn.upcard)\nturn.upcard in SEEN", "SEEN = {0}"),
        ("is_weak(turn.upcard.value)", "def is_weak(upcard): return upcard in (5, 6)"),
        ("turn.random.random()", "import random\ndef train(): random.random()"),
        ("random = turn.random\nrandom.random()", "import random"),
        ("random.Random(1).random()", "import random"),
    ],
)
def test_sound_code_raises_no_alarm(bot, body, top):
    file = bot(body, top)
    assert [*false_comparisons(file), *global_random_uses([file])] == []


@pytest.mark.parametrize(
    ("body", "top"),
    [
        ("random.choice(turn.actions)", "import random"),
        ("pick(turn.actions)", "from random import choice as pick"),
        ("flip()", "import numpy as np\ndef flip(): return np.random.rand()"),
    ],
)
def test_the_global_random_is_found(bot, body, top):
    (message,) = global_random_uses([bot(body, top)])
    assert "`turn.random`" in message


def test_a_notebook_is_read_too(bot, tmp_path):
    cell = {"cell_type": "code", "source": bot("turn.upcard == 7").read_text()}
    (tmp_path / "mine.ipynb").write_text(json.dumps({"nbformat": 4, "cells": [cell]}))
    (message,) = false_comparisons(tmp_path / "mine.ipynb")
    assert "turn.upcard == 7" in message


def test_the_bundled_and_documented_plugins_raise_no_alarm(tmp_path):
    files = [*Path(charlie_plugins.__file__).parent.glob("*.py"), *ROOT.glob("examples/**/*.py")]
    examples = re.findall(r"```python\n(.*?)```", "".join(PAGES.values()), re.DOTALL)
    for number, example in enumerate(examples):
        files.append(tmp_path / f"example_{number}.py")
        files[-1].write_text(example, "utf-8")
    assert [m for f in files for m in (*false_comparisons(f), *global_random_uses([f]))] == []


def test_the_check_reports_silent_mistakes_and_explains_loud_ones(bot):
    body = "if turn.upcard in (7, 8) or random.random() < 0.5:\n    return 'stand'"
    findings = check_plugin(str(bot(body, "import random")), None, charlie.Rules(), 1).findings
    assert [each.problem for each in findings] == ["never-true", "global-random", "illegal-play"]
    assert "without a `return`" in findings[2].message


def test_the_solvers_start_is_not_charged_to_the_plugin(bot):
    # The pause stands for compiling, which a warm cache would spare this test.
    body = """import sys, time
if 'numba' not in sys.modules:
    charlie.solve_hand('T 6', 'T')
    time.sleep(2.1)
return 'stand'"""
    verdict = check_plugin(str(bot(body)), None, charlie.Rules(), 1)
    assert (verdict.findings, verdict.complete) == ([], True)
