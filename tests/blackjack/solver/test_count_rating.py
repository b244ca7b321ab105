"""Ratings and effects of removal agree with the published ones."""

import json
from dataclasses import replace

import pytest

import charlie
from charlie import Rules
from charlie.blackjack.solver.count_rating import rate_count
from charlie.blackjack.solver.removal import removal_effects
from charlie.blackjack.strategy.systems import SYSTEMS
from tests.support.manual import PAGES
from tests.support.published_counts import RATINGS, REMOVAL, REMOVAL_RULES


def rating(name, **changes):
    return rate_count(replace(SYSTEMS[name](Rules()).count, **changes), Rules())


@pytest.mark.parametrize("name", RATINGS)
def test_published_ratings(name):
    found, (bc, pe, ic) = rating(name), RATINGS[name]
    assert (found.bc, found.ic) == pytest.approx((bc, ic), abs=0.02)
    assert found.pe == pytest.approx(pe, abs=0.03)


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_manual_gives_the_ratings(name):
    (row,) = [r for r in PAGES["designing-a-count.md"].splitlines() if f"| `{name}` | 0." in r]
    found = rating(name)
    measured = [cell.split()[0] for cell in row.split("|")[2:5]]
    assert measured == [f"{value:.3f}" for value in (found.bc, found.pe, found.ic)]


def test_a_side_count_of_aces_helps_bets_alone():
    plain, with_aces = rating("hi-opt-2"), rating("hi-opt-2", ace_side_count=2)
    assert with_aces.bc > plain.bc + 0.05
    assert (with_aces.pe, with_aces.ic) == (plain.pe, plain.ic)


def test_griffins_effects_of_removal_once_they_add_up_to_zero():
    effects = list(removal_effects(REMOVAL_RULES).values())
    mean = (sum(effects) + 3 * effects[-1]) / 13
    assert [100 * (effect - mean) for effect in effects] == pytest.approx(REMOVAL, abs=0.035)


def test_a_rank_that_the_shoe_lacks_has_no_effect():
    shoe = [4, 4, 4, 4, 0, 4, 4, 4, 4, 16]
    effects = removal_effects(Rules(), shoe)
    assert list(effects) == list("A2346789T")
    less = charlie.solve_edge(shoe=[3, *shoe[1:]])
    assert effects["A"] == pytest.approx(less - charlie.solve_edge(shoe=shoe))


@pytest.mark.parametrize(
    "spec", ["hi-lo", "-1,1,1,1,1,1,0,0,0,-1", "[-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]:spread=4"]
)
def test_the_command_takes_a_name_or_tags(command, spec):
    status, out, _ = command("count", "rate", spec, "--json")
    assert (status, json.loads(out)["bc"]) == (0, rating("hi-lo").bc)


def test_a_count_of_tens_insures_perfectly(command):
    _, out, _ = command("count", "rate", "4,4,4,4,4,4,4,4,4,-9")
    assert "Insurance correlation  1.000" in out


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("-1,1,1", "3 tags do not cover the ranks"),
        ("-1,1,1,1,1,x,0,0,0,-1", "whole or half"),
        ("0,0,0,0,0,0,0,0,0,0", "count nothing"),
        ("1,1,1,1,1,1,0,0,0,-1:sprad=2", "sprad"),
        ("basic", "keeps no count"),
    ],
)
def test_bad_input_names_the_cause(command, spec, cause):
    status, _, err = command("count", "rate", spec)
    assert status == 2
    assert cause in err
