"""Every key of a count file, as an option of a file and of a bundled system."""

from dataclasses import replace

import pytest

from charlie import CharlieError, Rules
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.strategy.systems import SYSTEMS

REGISTRY, RULES = BlackjackRegistry.discover(), Rules()
FILE = """version = 1
tags = { A = -1, 2 = 1, 3 = 1, 4 = 1, 5 = 1, 6 = 1, 7 = { red = 1, black = 0 }, T = -1 }
count = "running"
initial_per_deck = -2
insure_at = 2
raise_from = 0
top_at = 4
spread = 4
boxes = { 2 = 2 }
enter_at = 1
leave_below = -1
error_rate = 0.01
side_bets_from = 5
"""


def system(spec):
    return REGISTRY.create_bot(spec).system(RULES)


def playbook(spec, min_bet=10, max_bet=500):
    return REGISTRY.create_bot(spec).playbook(RULES, min_bet, max_bet)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mine.toml").write_text(FILE)
    return tmp_path / "mine.toml"


@pytest.mark.parametrize("name", SYSTEMS)
def test_every_system_is_a_bot_and_an_advisor(name):
    assert system(name) == SYSTEMS[name](RULES)
    assert max(playbook(name).ramp.values()) == 80
    assert name in REGISTRY.names(Kind.ADVISOR)
    REGISTRY.create_advisor(f"{name}:round_to=25").prepare(RULES)


def test_a_file_has_tags_by_colour_and_habits(path):
    read = playbook(str(path))
    bundled = SYSTEMS["red-7"](RULES).count
    assert (read.count.points(), read.count.initial) == (bundled.points(), bundled.initial)
    assert (read.boxes, read.enter_at, read.leave_below) == ({2: 2}, 1, -1)
    assert (read.error_rate, read.side_bets_from) == (0.01, 5)


def test_an_option_changes_its_own_key_alone(path):
    usual = playbook(str(path))
    assert playbook(f"{path}:insure_at=4") == replace(usual, insure_at=4)
    assert playbook(f"{path}:enter_at=3") == replace(usual, enter_at=3)
    assert playbook(f"{path}:initial=3") == replace(usual, count=replace(usual.count, initial=-9))
    assert playbook(f"{path}:boxes=3").boxes_at(-64) == 3
    assert system("hi-lo:top_at=9") == replace(system("hi-lo"), top_at=9)
    assert system("ko:initial=0").count.initial == -24
    assert system("ko:count=true").count.true_count
    judged = system("zen:deck_estimate=0.5,rounding=round").count
    assert judged == replace(system("zen").count, deck_estimate=0.5, rounding="round")
    retagged = system("red-7:tags=[-1,1,1,1,1,1,0,0,0,-1]")
    assert (retagged.count.imbalance, retagged.plays) == (0, system("red-7").plays)
    one_play = system('hi-lo:indices=[{hand="hard 16",upcard="T",play="stand",from=1}]')
    assert ([play.index for play in one_play.plays], one_play.insure_at) == ([1], 3)
    assert system("hi-lo:indices=false,insure_at=2").insure_at == 2


def test_a_ramp_and_a_spread_displace_each_other(path):
    def top(spec):
        return max(playbook(spec).ramp.values())

    assert top(f"{path}:ramp=[9]") == 90
    assert top("gerty:spread=3") == 30
    assert top(f"{path}:kelly=1,bankroll=100000") == 40
    assert top("hi-lo:kelly=1,bankroll=100000") == 500


@pytest.mark.parametrize(("name", "weight"), [("hi-opt-2", 2), ("zen", 1), ("hi-lo", 0)])
def test_an_ace_side_count_has_a_natural_weight(name, weight):
    assert system(f"{name}:ace_side_count=true").count.ace_side_count == weight


def test_bets_are_rounded_within_the_limits():
    assert [*playbook("hi-lo:spread=12,round_to=25", 15, 160).ramp.values()] == [
        25,
        50,
        100,
        125,
        150,
    ]
    with pytest.raises(CharlieError, match="no multiple"):
        playbook("hi-lo:round_to=25", 5, 20)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("boxes=4", "1 to 3 boxes"),
        ("boxes={x=2}", "each key of boxes"),
        ("enter_at=1,leave_below=2", "cannot be above"),
        ("deck_estimate=0.3", "deck_estimate is in decks"),
        ("rounding=up", "unknown rounding"),
        ("rounding=[1]", "unknown rounding"),
        ("error_rate=2", "from 0 to 1"),
        ("ace_side_count=0.3", "ace_side_count must be"),
        ("round_to=2.5", "whole chips"),
        ("side_bets_from=x", "side_bets_from must be"),
        ("tags=[1,2,3]", "do not cover the ranks"),
        ("tags={7={red=1}}", "lacks spades, clubs"),
        ("tags={7={red=1,hearts=0}}", "twice for hearts"),
        ("tags={7={green=1}}", "unknown colour or suit"),
    ],
)
def test_a_bad_option_fails_when_the_bot_is_made(options, cause):
    with pytest.raises(CharlieError, match=cause):
        REGISTRY.create_bot(f"hi-lo:{options}")
