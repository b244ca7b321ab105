import numpy as np
import pytest

from charlie import (
    Action,
    CharlieError,
    LearningTable,
    RegressorPlayer,
    Rules,
    score_chart,
    simulate,
)
from charlie.blackjack.learning.regressor.comparing import cross_validate
from charlie.blackjack.learning.regressor.gathering import _widen

# Without resplits, a wild chart is quick to score.
RULES = Rules(max_hands=2)


class Means:
    """A regressor that owes nothing to scikit-learn, and takes no weights."""

    fits = 0

    def fit(self, rows, labels):
        self.known = dict(zip(map(tuple, rows), labels, strict=True))
        self.fits += 1

    def predict(self, rows):
        return [self.known.get(tuple(row), -1) for row in rows]


class Scripted(RegressorPlayer):
    def __init__(self, *plays):
        super().__init__(Means(), seed=1, refit_every=100)
        self.plays = [Action(play) for play in plays]

    def play(self, turn):
        return self.plays.pop(0)

    def features(self, turn, action):
        return [turn.hand.total, len(turn.hands), list(Action).index(action)]


def labels_of(cards, *plays):
    player = Scripted(*plays)
    LearningTable([player], shoe=f'scripted:cards="{cards}"').play(1)
    assert not player.plays
    sums = player.decisions.fresh.sums
    return [(row[0], list(Action)[int(row[2])], sums[row][:, 1].sum()) for row in sums]


def test_a_split_gets_the_hands_that_come_of_it_and_a_later_hand_only_its_own():
    # Against 17: the first 8 is split again, into a doubled 21 and a 17; the last hand busts.
    labels = labels_of("8 T 8 7 8 3 T 9 5 T", "split", "split", "double", "stand", "hit")
    assert labels == [
        (16, "split", 1),
        (16, "split", 2),
        (11, "double", 2),
        (17, "stand", 0),
        (13, "hit", -1),
    ]


def test_a_later_split_is_not_credited_with_earlier_hands():
    labels = labels_of("8 T 8 7 T 8 4 5", "split", "stand", "split", "stand", "stand")
    assert labels[:3] == [(16, "split", -1), (18, "stand", 1), (16, "split", -2)]


def test_compiled_tables_credit_nested_splits_alike():
    table, splits = np.array([0]), []
    for hand in (0, 0, 2):
        splits.append((table, table, np.array([hand + 1])))
        _widen(splits, table, np.array([hand]))
    assert [int(end[0]) for _, _, end in splits] == [4, 2, 4]


def test_a_natural_is_no_decision():
    assert labels_of("A 9 K 8") == []


def test_insurance_is_labelled_on_its_own():
    labels = labels_of("T A T 7", "insure", "stand")
    assert sorted(labels) == [(20, "insure", -0.5), (20, "stand", 1)]


def test_exploring_leaves_the_labels_unbiased():
    class Stands(Means):
        def predict(self, rows):
            return rows[:, 4 + list(Action).index(Action.STAND)]

    player = RegressorPlayer(Stands(), seed=1, refit_every=400_000, memory=400_000, exploration=1)
    rows, sums = player.train(1000).train(400_000).decisions.merged().arrays()

    def mean(action):
        chosen = (rows[:, 3] == 2) & (rows[:, 4 + list(Action).index(action)] == 1)
        count, total, _ = sums[chosen].sum(axis=(0, 1))
        return total / count

    # For a player who otherwise stands, a hit is a double at half the stake.
    assert mean(Action.HIT) == pytest.approx(mean(Action.DOUBLE) / 2, abs=0.015)


@pytest.mark.parametrize("name", ["linear", "lasso", "random-forest", "gradient-boosting"])
def test_brief_training_beats_random_play(name):
    player = RegressorPlayer(name, RULES, seed=1, refit_every=150_000).train(300_000)
    random = simulate(bots=["random"], rounds=2000, seed=1).seats[0]
    assert score_chart(player.chart_for(RULES), RULES).ev > max(random.ev + 0.15, -0.15)


def test_a_seed_repeats_a_training():
    first, again, other = (
        RegressorPlayer(Means(), seed=seed).train(2000).regressor.known for seed in (1, 1, 2)
    )
    assert first == again != other


def test_it_refits_on_a_sliding_memory():
    player = RegressorPlayer(Means(), seed=1, refit_every=1000, memory=3000).train(5500)
    assert (player.rounds, player.regressor.fits) == (5500, 6)
    assert [block.rounds for block in player.decisions.blocks] == [1000, 1000, 500]


def test_a_subclass_learns_from_its_own_features():
    class Totals(RegressorPlayer):
        def features(self, turn, action):
            return [turn.hand.total, turn.hand.soft, list(Action).index(action)]

    player = Totals(Means(), RULES, seed=1).train(12_000)
    assert {len(row) for row in player.regressor.known} == {3}
    assert score_chart(player.chart_for(RULES), RULES).ev > -0.15


def test_learners_share_a_table_rebuy_stop_and_resume():
    first, second = (RegressorPlayer(Means(), seed=1, refit_every=200) for _ in range(2))
    table = LearningTable([first, second], buy_in=100)
    table.play(200)
    second.training = False
    table.play(400)
    assert (first.rounds, first.regressor.fits) == (600, 3)
    assert (second.rounds, second.regressor.fits, second.decisions.fresh.sums) == (200, 1, {})
    second.training = True
    table.play(200)
    assert (second.rounds, second.regressor.fits) == (400, 2)
    assert min(table.rebuys) > 0 and min(table.bankrolls_cents) >= 0 and max(table.net_cents) < 0


def test_cross_validation_ranks_trees_above_lines():
    player = RegressorPlayer("linear", Rules(charlie_cards=5), seed=1, refit_every=20_000)
    player.train(20_000)
    scores = {score.regressor: score for score in cross_validate(player)}
    assert 0 < scores["linear"].r2 < scores["gradient-boosting"].r2 < 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: RegressorPlayer("laso"), "did you mean 'lasso'"),
        (lambda: RegressorPlayer(object()), "fit and predict"),
        (lambda: RegressorPlayer(Means), "fit and predict"),
        (lambda: RegressorPlayer(exploration=float("nan")), "from 0 to 1"),
        (lambda: RegressorPlayer(refit_every=10, memory=5), "less than"),
        (lambda: RegressorPlayer().train(0), "whole number"),
        (lambda: RegressorPlayer().chart_for(RULES), "train it"),
        (lambda: LearningTable([]), "1 to 7"),
        (lambda: LearningTable([RegressorPlayer()] * 2), "of its own"),
        (lambda: LearningTable([RegressorPlayer(rules=Rules(n)) for n in (1, 2)]), "same rules"),
    ],
)
def test_bad_settings_are_named(make, message):
    with pytest.raises(CharlieError, match=message):
        make()
