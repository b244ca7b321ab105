"""Scoring a Python bot exactly, and refusing one that goes by more than its hand."""

import json
import random
from itertools import count

import pytest
from typer.testing import CliRunner

import charlie
from charlie import Action, Rules
from charlie.blackjack.game.cards import full_shoe
from charlie.blackjack.solver.bot_score import score_bot
from charlie.blackjack.solver.questioning import NotByHand
from charlie.cli.main import app
from charlie_plugins.charts import SIMPLE
from tests.blackjack.solver.brute_force import BruteForce, shoe_of

FEW_RANKS = shoe_of("A:24 2:24 9:24 T:30")


def bot_of(play, **methods):
    methods = {name: staticmethod(method) for name, method in {"play": play, **methods}.items()}
    return type("Mine", (charlie.Bot,), methods)()


def by_chart(turn):
    return SIMPLE.action(turn.hand, turn.upcard, turn.actions)


def test_a_bot_that_follows_a_chart_scores_as_the_chart_does():
    rules = Rules.preset("vegas")
    expected = charlie.score_chart(SIMPLE, rules)
    score = score_bot(bot_of(by_chart), rules, full_shoe(rules.decks))
    assert (score.ev, score.best_ev) == pytest.approx((expected.ev, expected.best_ev), abs=1e-12)
    worst, charts_worst = score.mistakes[0], expected.mistakes[0]
    assert (worst.row, worst.upcard) == (charts_worst.row, charts_worst.upcard)
    assert worst.cost == pytest.approx(charts_worst.cost)


@pytest.mark.parametrize(
    ("rules", "resplits"),
    [(Rules(max_hands=3, surrender="late"), True), (Rules(hole_card="none"), False)],
)
def test_play_by_composition_matches_every_draw_of_a_small_shoe(rules, resplits):
    def play(turn):
        """An arbitrary play for each set of cards, upcard and split card."""
        hand, values = turn.hand, sorted(card.value for card in turn.hand.cards)
        if Action.SPLIT in turn.actions and values[0] == 8 and (resplits or not hand.from_split):
            return Action.SPLIT
        key = (values, turn.upcard.value, hand.from_split and hand.cards[0].value)
        return random.Random(str(key)).choice([a for a in turn.actions if a != Action.SPLIT])

    shoe = shoe_of("A:1 5:2 8:5 T:18")
    brute_force = BruteForce(rules, shoe)
    brute_force.choose = play
    assert score_bot(bot_of(play), rules, shoe).ev == pytest.approx(brute_force.edge(), abs=1e-9)


def test_insurance_is_priced():
    never, always = (
        score_bot(bot_of(by_chart, insure=lambda turn, yes=yes: yes), Rules(), FEW_RANKS)
        for yes in (False, True)
    )
    cost = (1 - 3 * 30 / 101) / 2 * 24 / 102
    assert never.ev - always.ev == pytest.approx(cost)
    assert [m.cost for m in always.mistakes if m.row == "Insurance"] == [pytest.approx(cost)]


def test_the_command_scores_a_file(tmp_path):
    source = "import charlie\nclass Mine(charlie.Bot):\n  def observe(self, event): pass\n"
    (tmp_path / "mine.py").write_text(source + "  def play(self, turn): return 'stand'\n")
    options = ["--shoe", ",".join(map(str, FEW_RANKS)), "--json"]
    done = CliRunner().invoke(app, ["solve", "score", str(tmp_path / "mine.py"), *options])
    stands = [dict.fromkeys(totals, ["S"] * 10) for totals in (range(4, 22), range(12, 22))]
    expected = charlie.score_chart(charlie.Chart.of(*stands), shoe=FEW_RANKS)
    assert json.loads(done.stdout)["ev"] == pytest.approx(expected.ev, abs=1e-12)


def hit_if(turn, condition):
    return Action.HIT if condition and Action.HIT in turn.actions else Action.STAND


CALLS = count()


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (bot_of(lambda turn: hit_if(turn, turn.unseen[9] > 99)), "counts cards"),
        (bot_of(by_chart, insure=lambda turn: len(turn.seen) > 50), "counts cards"),
        (bot_of(by_chart, bet=lambda betting: 5 + len(betting.seen)), "counts cards"),
        (bot_of(by_chart, observe=lambda event: print(event)), "`observe`"),
        (bot_of(lambda turn: turn.random.choice(turn.actions)), "randomness"),
        (bot_of(lambda turn: hit_if(turn, random.random() < 0)), "the global `random`"),
        (bot_of(lambda turn: hit_if(turn, turn.bankroll_cents < 5)), "bankroll"),
        (bot_of(lambda turn: hit_if(turn, next(CALLS) % 50 == 0)), "keeps state"),
        (bot_of(lambda turn: hit_if(turn, turn.upcard.rank == "T")), "cards' values"),
    ],
)
def test_a_bot_that_goes_by_more_is_refused(bot, reason):
    with pytest.raises(NotByHand, match=reason):
        score_bot(bot, Rules(), FEW_RANKS)


def test_a_fault_names_the_hand_unless_the_bot_never_holds_it():
    def only_two_cards(turn):
        assert len(turn.hand) == 2
        return hit_if(turn, turn.hand.total < hits_below)

    hits_below = 0
    assert score_bot(bot_of(only_two_cards), Rules(), FEW_RANKS).regret > 0
    hits_below = 12
    with pytest.raises(charlie.CharlieError, match=r"playing \w\w \w\w \w\w against"):
        score_bot(bot_of(only_two_cards), Rules(), FEW_RANKS)
