"""Refusals, graphs, scores and the cache."""

import json
import subprocess
import sys

import pytest

import charlie
from charlie import Action, Chart, Rules
from charlie.blackjack.game.rules import PRESETS
from charlie.blackjack.solver import cache
from charlie.blackjack.solver.shoes import Unsolvable

RULES = [Rules.preset(name) for name in PRESETS]
RULES += [Rules(hole_card="none", surrender="early", hit_split_aces=True, charlie_cards=6)]
RULES += [Rules(hole_card="none", surrender="early-ten", dealer_22="push")]
RULES += [
    Rules(hole_card="none", surrender="late", dealer_blackjack_takes="original", charlie_cards=5)
]


@pytest.mark.parametrize(
    ("cards", "rules", "shoe", "cause"),
    [
        ("2 2 2 2 2", Rules(decks=1), None, "5 of the 2s, and the shoe holds 4"),
        ("T", None, None, "at least two cards"),
        ("T T 5", None, None, "bust at 25"),
        ("2 2 2 3 3 3", Rules(charlie_cards=5), None, "Charlie at 5"),
        ("T 6", None, [4] * 9, "ten whole counts"),
        ("T 6", None, [4] * 9 + [-1], "ten whole counts"),
        ("T 6", None, [4] * 9 + [1.5], "ten whole counts"),
        ("T 6", None, [0, 1, 0, 0, 0, 1, 0, 0, 0, 2], "too small"),
        ("8 8", None, [0, 0, 0, 0, 0, 0, 0, 4, 0, 5], "too small"),
    ],
)
def test_a_question_without_an_answer_is_refused(cards, rules, shoe, cause):
    with pytest.raises(Unsolvable, match=cause):
        charlie.solve_hand(cards, "T", rules, shoe)


def test_a_certain_dealer_blackjack_leaves_no_play():
    with pytest.raises(Unsolvable, match="dealer a blackjack"):
        charlie.solve_hand("T T", "A", shoe=[1, 0, 0, 0, 0, 0, 0, 0, 0, 30])


def test_a_shoe_that_just_suffices_is_solved():
    # Four eights, four second cards and the dealer's two.
    assert charlie.solve_hand("8 8", "T", shoe=[0] * 7 + [4, 0, 6]).actions["split"] < 0


def test_finished_hands_are_worth_what_they_pay():
    assert charlie.solve_hand("A K", "A").actions == pytest.approx({"stand": 1.5})
    charlie_hand = charlie.solve_hand("2 2 3 4 5", "T", Rules(charlie_cards=5))
    assert charlie_hand.actions == pytest.approx({"stand": 2})


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("cards", "upcard"), [("8 8", "T"), ("A A", "A"), ("A 2", "6")])
def test_a_graph_adds_up(rules, cards, upcard):
    graph = charlie.solve_graph(cards, upcard, rules, depth=3)
    root = {move.action: move.ev for move in graph.nodes[graph.root].moves}
    assert root == pytest.approx(charlie.solve_hand(cards, upcard, rules).actions)
    for move in (m for node in graph.nodes.values() for m in node.moves if m.edges):
        assert sum(edge.probability for edge in move.edges) == pytest.approx(1)
        mean = sum(edge.probability * graph.nodes[edge.to].ev for edge in move.edges)
        assert mean == pytest.approx(move.ev, abs=1e-12)


def test_the_charlie_chart_counts_cards_and_beats_the_ordinary_one():
    rules = Rules.preset("charlie")
    score = charlie.score_chart(charlie.solve_chart(), rules)
    assert 0.018 < score.ev < 0.020
    assert 0.037 < score.best_ev < charlie.solve_edge(rules)


def test_one_wrong_cell_costs_the_whole_regret():
    tables = charlie.solve_chart().to_dict()
    tables["hard"]["11"]["6"] = "S"
    score = charlie.score_chart(Chart.from_dict(tables))
    [mistake] = score.mistakes
    assert (mistake.row, mistake.upcard, mistake.played, mistake.best) == (
        "hard 11",
        "6",
        "S",
        "Dh",
    )
    assert mistake.cost == pytest.approx(score.regret)


def test_early_surrender_gives_up_against_an_ace():
    rules = Rules(hole_card="none", surrender="early")
    assert charlie.solve_hand("2 4", "A", rules).best is Action.SURRENDER
    assert charlie.solve_chart(rules).to_dict()["hard"]["17"]["A"] == "Rs"


def test_the_shipped_charts_are_what_the_solver_gives():
    shipped, solved = json.loads(cache.SHIPPED.read_text()), cache.solve_presets()
    for game in solved["games"].values():
        game["edge"] = pytest.approx(game["edge"], abs=1e-12)
    assert shipped == solved, "run `make charts`"


def test_other_rules_are_solved_once_and_a_damaged_entry_again():
    rules = Rules(decks=3, double_on="10-11")
    assert cache.known_game(rules) is None
    game = cache.solved_game(rules)
    assert cache.known_game(rules.replace(penetration=0.5)) == game
    cache._cache_file(rules).write_text('{"chart": 3')
    assert cache.solved_game.__wrapped__(rules) == game


def test_the_default_house_needs_no_compiler(tmp_path):
    program = """
import sys
import charlie.api.server
from charlie.house.config import load_config
from charlie.house.tables.table_plugins import TablePlugins
from charlie.blackjack.plugins.registry import BlackjackRegistry

registry = BlackjackRegistry.discover()
config = load_config()
for table in config.tables:
    if table.game.name != "blackjack":
        plugins = TablePlugins(table, registry, config.limits, strict=True)
        assert not any(agent._is_prepared for agent in (*plugins.bots, plugins.advisor))
        continue
    for spec in (*table.bots, table.advisor):
        registry.create_advisor(spec).prepare(table.game.terms.rules)
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


def test_a_total_s_cell_is_not_blamed_for_hands_that_have_a_row_of_their_own():
    rules = Rules.preset("charlie")
    tables = charlie.solve_chart(rules).to_dict()
    for cards in ("3", "4"):
        tables["by_cards"][cards]["hard"]["11"] = dict.fromkeys(tables["hard"]["11"], "H")
    # Two cards double, and longer hands hit by their own rows, so this never stands.
    tables["hard"]["11"]["5"] = "Ds"
    tables["hard"]["11"]["6"] = "S"
    score = charlie.score_chart(Chart.from_dict(tables), rules)
    [mistake] = score.mistakes
    assert (mistake.row, mistake.upcard) == ("hard 11", "6")
    assert mistake.cost == pytest.approx(score.regret)
