"""Derived indices are where plays turn, and their file plays as its design did."""

import json
import tomllib
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

import charlie
from charlie import Action, Rules
from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.solver.indices.counted_shoes import CountedShoes
from charlie.blackjack.solver.indices.derive import DEFAULT_TOP, Indices, best_indices
from charlie.blackjack.solver.indices.design import read_design
from charlie.blackjack.solver.indices.file_text import count_file_text
from charlie.blackjack.solver.indices.gain_model import fit_gain_model
from charlie.blackjack.solver.indices.shipped import DERIVED_SYSTEMS, TOP
from charlie.blackjack.strategy.chart_files import write_chart
from charlie.blackjack.strategy.counts import HI_LO, Count
from charlie.blackjack.strategy.index_plays import IndexPlay
from charlie.blackjack.strategy.systems import SYSTEMS
from charlie.headless.executors import open_executor
from tests.support.published_counts import gaps_from_the_illustrious_18

CLASSIC = Rules()
REGISTRY = BlackjackRegistry.discover()


def fitted(rules, shoes, workers=1):
    chart, random = solved_game(rules).chart, np.random.default_rng(1)
    with open_executor(workers, gil_free=True) as executor:
        return fit_gain_model(rules, chart, random, executor, solved_shoes=shoes)


@pytest.fixture(scope="module")
def derived():
    """Gives a spec's indices on `classic`. Without resplits, its model is quick to fit."""
    model = fitted(CLASSIC.replace(max_hands=2), 120)

    def derived(spec):
        design = read_design(spec, CLASSIC)
        units_at = design.units_by_count()
        return best_indices(model, design.system.count, CLASSIC, 1, units_at, DEFAULT_TOP)

    return derived


def test_hi_lo_has_the_illustrious_18(derived):
    found = derived("hi-lo")
    gaps = gaps_from_the_illustrious_18(found)
    assert (len(gaps), max(gaps) <= 1) == (18, True)
    gains = [index.pop("gain") for index in found.to_dict()["indices"]]
    assert gains == sorted(gains, reverse=True)
    assert found.insurance_gain > gains[0] > gains[-1] > 0


def test_reversed_tags_play_below_their_indices(derived):
    first = derived("1,-1,-1,-1,-1,-1,0,0,0,1:ramp=[1],raise_from=0").to_dict()["indices"][0]
    assert (first["hand"], first["upcard"], first["play"]) == ("hard 16", "T", "stand")
    assert first["below"] in (0, 1)


def test_a_running_count_has_its_shipped_indices_and_none_that_loses_off_the_top(derived):
    found = {replace(play, index=0): play.index for play in derived("ko").gains}
    for play in SYSTEMS["ko"](CLASSIC).plays[:12]:
        assert abs(found[replace(play, index=0)] - play.index) <= 2, "run `make indices`"
    # The chart rightly stands on 12 against a 4 off the top, where the count is at its lowest.
    assert IndexPlay("hard", 12, "4", Action.STAND, 0) not in found


def test_a_seed_fits_the_same_model_on_any_workers():
    rules = Rules(decks=1, penetration=0.9, surrender="late", max_hands=2, charlie_cards=6)
    one, two = (np.vstack(fitted(rules, 8, workers).coefficients) for workers in (1, 2))
    assert np.isfinite(one).all()
    assert (one == two).all()


def test_sampled_shoes_are_counted_as_the_bot_counts():
    count = Count(SYSTEMS["halves"](CLASSIC).count.tags, deck_estimate=0.5, rounding="truncate")
    shoes = CountedShoes(count, CLASSIC, abs, 200, np.random.default_rng(1))
    seen = np.array(full_shoe(6))[:, None] - shoes.ranks
    before = list(zip(count.tags @ seen, shoes.ranks.sum(axis=0), strict=True))
    assert shoes.bets.tolist() == [abs(count.value(running, n)) for running, n in before]
    after = [count.value(running + 2, n - 3) for running, n in before]
    assert shoes.counts_with((4, 4, 9)).tolist() == after


def test_half_of_the_sevens_on_the_table_are_red():
    count = SYSTEMS["red-7"](CLASSIC).count
    shoes = CountedShoes(count, CLASSIC, abs, 2000, np.random.default_rng(1))
    assert (shoes.counts_with((6,)) - shoes.counts_with((7,))).mean() == pytest.approx(0.5, 0.1)


@pytest.mark.parametrize(
    ("cards", "upcard", "action"), [("T 2", "3", Action.STAND), ("5 4", "2", Action.DOUBLE)]
)
def test_a_shipped_index_is_where_the_play_turns_in_shuffled_shoes(cards, upcard, action):
    system, total, random = SYSTEMS["ko"](CLASSIC), charlie.Hand.of(cards).total, Random(1)
    (index,) = [p.index for p in system.plays if (p.value, p.upcard) == (total, upcard)]
    shown = [card.value - 1 for card in charlie.parse_cards(f"{cards} {upcard}")]
    rest = [rank for rank, n in enumerate(full_shoe(6)) for _ in range(n - shown.count(rank))]
    gains = {index - 3: [], index + 2: []}
    while min(map(len, gains.values())) < 120:
        gone = random.sample(rest, random.randrange(CLASSIC.cut_card))
        count = system.count.initial + sum(system.count.tags[rank] for rank in gone + shown)
        if count in gains:
            shoe = [n - gone.count(rank) for rank, n in enumerate(full_shoe(6))]
            evs = charlie.solve_hand(cards, upcard, CLASSIC, shoe).actions
            gains[count].append(evs[action] - evs[Action.HIT])
    assert sum(gains[index - 3]) < 0 < sum(gains[index + 2])


@pytest.mark.parametrize("name", DERIVED_SYSTEMS)
def test_every_game_has_shipped_indices(name):
    for rules in (Rules(decks=n, hit_soft_17=h17) for n in range(1, 9) for h17 in (False, True)):
        system = SYSTEMS[name](rules)
        assert (len(system.plays), system.insure_at is not None) == (TOP, True)


@pytest.mark.parametrize(
    "spec",
    [
        "gerty",
        "ko:spread=12,boxes={0=2},enter_at=-4,leave_below=-10",
        "red-7:ramp=[2,4.5],error_rate=0.01,boxes=2",
        "hi-opt-2:ace_side_count=true,deck_estimate=0.5,rounding=round",
        "halves:kelly=0.5,bankroll=10000,sit_out_below=-1,round_to=5",
        "zen:chart=mine.csv",
        "own.toml:spread=3",
    ],
)
def test_the_file_keeps_the_specs_own_options(spec, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_chart(REGISTRY.create_bot("b9").chart_for(CLASSIC), Path("mine.csv"))
    Path("own.toml").write_text(
        'version = 1\nchart = "mine.csv"\ncount = "running"\ninitial = 1\nraise_from = 2\n'
        "top_at = 4\ntags = { A = -1, 5 = { spades = 2, hearts = 1, diamonds = 1, clubs = 0 } }"
    )
    design, out = read_design(spec, CLASSIC), Path("counts/new.toml")
    indices = Indices(dict.fromkeys(design.system.plays, 0.001), design.system.insure_at, 0)
    out.parent.mkdir()
    out.write_text(count_file_text(design, indices, 1, out.parent))
    old, new = (REGISTRY.create_bot(s).playbook(CLASSIC, 5, 500) for s in (spec, str(out)))
    assert new.count.points(betting=True) == old.count.points(betting=True)
    spelled = {"tags": old.count.tags, "card_tags": old.count.card_tags}
    assert replace(new, count=replace(new.count, **spelled)) == old


def test_typed_tags_get_a_spread_and_run_if_they_are_unbalanced():
    assert read_design("-1,1,1,1,1,1,0,0,0,-1", CLASSIC).system.count == HI_LO
    design = read_design("-1 1 1 1 1 1 1 0 0 -1", CLASSIC)
    assert (design.system.count.true_count, design.system.count.initial) == (False, -24)
    assert (design.units_by_count()(-24), design.units_by_count()(20)) == (1, 8)


def test_the_command_writes_a_file_that_plays(command):
    rules = ("--preset", "1D LS", "--rule", "max_hands=1")
    spec = "-1,1,1,1,1,1,0,0,0,-1"
    status, out, _ = command(
        "count", "indices", spec, *rules, "--out", "new.toml", "--top", 9, "--seed", 1, "--json"
    )
    answer, written = json.loads(out), tomllib.loads(Path("new.toml").read_text())
    assert all(index.pop("gain") > 0 for index in answer["indices"])
    assert (status, len(answer["indices"]), written["spread"]) == (0, 9, 8)
    assert (written["indices"], written["insure_at"]) == (answer["indices"], answer["insure_at"])
    assert "surrender" in {index["play"] for index in answer["indices"]}
    assert REGISTRY.create_bot("new.toml").playbook(CLASSIC, 5, 500).bet_at(10, 5) == 40


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hi-lo", "--out", "missing/new.toml"], "there is no folder"),
        (["hi-lo", "--out", "new.csv"], "must end in .toml"),
        (["hi-lo", "--rule", "penetration=0"], "penetration 0"),
        (["hi-lo", "--seed", "-1"], "a seed is a whole number"),
        (["1,1,1"], "do not cover the ranks"),
        (["0,0,0,0,0,0,0,0,0,0"], "count nothing"),
    ],
)
def test_bad_input_is_refused_before_the_work(command, arguments, cause):
    status, _, err = command("count", "indices", *arguments)
    assert status == 2
    assert cause in err
