"""Warnings about clipped bets and unbalanced tags, and the ramp that can be pasted back."""

import json
import shlex
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import charlie
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.strategy.ramps import ramp_option
from charlie_plugins.charts import SIMPLE

REGISTRY = BlackjackRegistry.discover()
KO_TAGS = "version = 1\ntags = { 2=1, 3=1, 4=1, 5=1, 6=1, 7=1, T=-1, A=-1 }\n"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--bot hi-lo:spread=12 --min-bet 100", "maximum bet of 500 clips the top bet of 1,200"),
        ("--bot ko --max-bet 30 --engine events", "maximum bet of 30 clips the top bet of 40"),
        ("--bot hi-lo:ramp=[2,200]", "maximum bet of 500 clips the top bet of 1,000"),
        ("--bot hi-lo:kelly=1,bankroll=100000", "maximum bet of 500 clips"),
        ("--bot gru:spread=12 --min-bet 100", "maximum bet of 500 clips the top bet of 1,200"),
        ("--spread 12 --min-bet 100", "best ramp, the table's maximum bet of 500"),
        ("--bot hi-lo:ramp={0=0.5,2=4}", "minimum bet of 5 raises a bet of 0.5"),
        ("--bot hi-lo:sit_out_below=0", "unreported basic player"),
        ("--bot true.toml --bot true.toml", "unbalanced tags are used with a true count"),
    ],
)
def test_a_warning_goes_to_stderr_and_into_the_json(command, tmp_path, arguments, words):
    (tmp_path / "true.toml").write_text(KO_TAGS)
    code, out, err = command("simulate", "--rounds=20", "--json", *arguments.split())
    (note,) = json.loads(out)["notes"]
    assert (code, err) == (0, f"Warning: {note}\n")
    assert words in note


@pytest.mark.parametrize(
    "bot", ["hi-lo:spread=100", "hi-lo:kelly=0.5,bankroll=10000", "ko", "basic", "running.toml"]
)
def test_bets_that_fit_and_sound_counts_get_no_warning(command, tmp_path, bot):
    (tmp_path / "running.toml").write_text(KO_TAGS + 'count = "running"')
    code, out, err = command("simulate", "--rounds=20", "--json", "--bot", bot)
    assert (code, json.loads(out)["notes"], err) == (0, [], "")


def test_a_playbook_in_python_is_warned_of_unbalanced_tags(caplog):
    class Lopsided(charlie.PlaybookBot):
        def playbook(self, rules, min_bet, max_bet):
            return charlie.Playbook(SIMPLE, charlie.Count([0] * 9 + [-0.5]))

    (note,) = charlie.simulate(Lopsided, 20).notes
    assert "a deck adds up to -8" in note
    assert caplog.messages == [note]


@given(
    st.integers(1, 10**6), st.lists(st.integers(0, 10**8), min_size=1, max_size=4), st.booleans()
)
def test_a_ramp_option_bets_the_same_chips(min_bet, extras, sits_out):
    steps = dict(enumerate([0] * sits_out + sorted(min_bet + extra for extra in extras), -1))
    bot = REGISTRY.create_bot(f"hi-lo:{ramp_option(steps, min_bet)}")
    playbook = bot.playbook(charlie.Rules(), min_bet, 10**9)
    expected = [steps[min(max(count, -1), max(steps))] for count in range(-64, 9)]
    assert [playbook.bet_at(count, min_bet) for count in range(-64, 9)] == expected


def test_the_printed_ramp_can_be_pasted_into_a_shell(command):
    table = "--preset single-deck --min-bet 3 --seed 1"
    bot = "hi-lo:spread=6,indices=false,sit_out_below=-2"
    ask = ["simulate", *table.split(), "--bot", bot, "--rounds=2M", "--bankroll=5000"]
    (pasted,) = [line for line in command(*ask)[1].splitlines() if line.startswith("--bot ")]
    steps = json.loads(command(*ask, "--json")[1])["seats"][0]["best_ramp"]["steps"]
    line = f"{shlex.quote(sys.executable)} -m charlie simulate {table} --json {pasted}"
    (seat,) = json.loads(subprocess.check_output(["bash", "-c", line]))["seats"]
    assert "indices=false" in seat["bot"]
    assert len(steps) > 3
    for row in seat["by_count"]:
        step = max((s for s in steps if s["count"] <= row["count"]), key=_count, default=steps[0])
        assert row["initial_bets_cents"] == 100 * step["chips"] * row["rounds_dealt"]


def _count(step):
    return step["count"]
