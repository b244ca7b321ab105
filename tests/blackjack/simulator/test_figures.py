import itertools
import json
import math
from collections import Counter
from random import Random

import pytest
from pytest import approx

from charlie.blackjack.analysis.results import Simulation, seat_result
from charlie.blackjack.analysis.tally import SeatTally, Tally
from charlie.blackjack.game.actions import Outcome
from charlie.blackjack.game.rules import Rules


def seat_of(*rounds):
    """From (count, bet, net) in cents, where a bet of 0 sits out."""
    seat = SeatTally()
    for count, bet, net in rounds:
        seat.counts[count] += 1
        if bet:
            for tally in (seat.total, seat.main, seat.by_count.setdefault(count, Tally())):
                tally.add(bet, net)
    return seat


def coin_game(edges, sat_out=()):
    """One chip at even money, where each count has (rounds, edge)."""
    seat = SeatTally(counts=Counter(dict(sat_out)))
    for count, (n, edge) in edges.items():
        net = 100 * round(n * edge)
        part = Tally(n, 100 * n, net, 10_000 * n, 10_000 * n, 100 * net)
        seat += SeatTally(part, part, by_count={count: part}, counts=Counter({count: n}))
    return seat


def ramp_of(seat, **options):
    return seat_result("x", seat, **{"min_bet": 1, "bankroll": 10_000} | options).best_ramp


def steps_of(ramp):
    return {step.count: step.chips for step in ramp.steps}


TWO_COUNTS = {0: (8_000_000, -0.005), 1: (2_000_000, 0.02)}


def test_figures_worked_by_hand():
    # Results of -5, +5, +20 and a round sat out: the mean is 5, and the variance 350 / 3.
    tally = seat_of((0, 500, -500), (0, 500, 500), (2, 2000, 2000), (-1, 0, 0))
    tally.outcomes.update({Outcome.WIN: 3, Outcome.BUST: 1})
    seat = seat_result("x", tally, bankroll=35)
    assert (seat.rounds_played, seat.rounds_dealt, seat.bankroll_cents) == (3, 4, 3500)
    # Residuals of -25/3, 5/3 and 20/3 chips.
    assert (seat.ev, seat.se) == approx((2 / 3, math.sqrt(175) / 30))
    assert (seat.ev_low, seat.ev_high) == approx((-0.19760, 1.53093), abs=1e-5)
    assert seat.sd == approx(math.sqrt(475 / 3) / 10)
    assert (seat.win_per_100, seat.win_per_100_se) == approx((500, 540.0617))
    assert seat.sd_per_100 == approx(108.01234)
    assert (seat.risk_of_ruin, seat.n0, seat.score) == approx((math.exp(-3), 14 / 3, 3e6 / 14))
    assert (seat.hands, seat.outcomes["win"], seat.outcomes["push"]) == (4, 0.75, 0)
    by_count = [(row.count, row.frequency, row.ev, row.se) for row in seat.by_count]
    assert by_count == [(-1, 0.25, None, None), (0, 0.5, 0, 1), (2, 0.25, 1, None)]
    assert seat.spread == 4


def test_risk_of_ruin_is_near_the_gamblers_ruin():
    seat = seat_result("x", coin_game({0: (1_000_000, 0.02)}), bankroll=50)
    assert seat.risk_of_ruin == approx((0.49 / 0.51) ** 50, rel=0.001)


@pytest.mark.parametrize(
    ("rounds", "risk", "n0", "score"),
    [
        ([], None, None, None),
        ([(0, 500, 500)], None, None, None),
        ([(0, 0, 0)] * 3, None, None, None),
        ([(0, 500, 500)] * 10_000, 0, 0, None),
        ([(0, 500, 0)] * 10_000, 1, None, 0),
        ([(0, 500, -500)] * 10_000, 1, None, 0),
        ([(0, 500, -500), (1, 500, 500), (1, 500, -500)], 1, None, 0),
    ],
)
def test_games_without_an_edge_or_a_variance(rounds, risk, n0, score):
    seat = seat_result("x", seat_of(*rounds), paths=[[1, 2]])
    assert (seat.risk_of_ruin, seat.n0, seat.score) == (risk, n0, score)
    plain = Simulation(Rules(), "standard", 1, "events", len(rounds), 0, 0.0, (seat,)).to_dict()
    assert json.loads(json.dumps(plain, allow_nan=False)) == plain
    assert not [key for key in plain["seats"][0] if "path" in key]
    assert all(type(v) is int for key, v in plain["seats"][0].items() if key.endswith("_cents"))
    assert (seat.bankroll_cents, seat.spread) == (500_000, 12)


def test_best_ramp_worked_by_hand():
    # Bets of 1 and 10 win 0.036 with a mean square of 20.8, so Kelly's unit is 17.3 chips.
    ramp = ramp_of(coin_game(TWO_COUNTS), spread=10)
    assert steps_of(ramp) == {0: 17, 1: 170}
    assert ramp.win_per_100 == approx(61.2)
    assert ramp.sd_per_100 == approx(170 * math.sqrt(20.8 - 0.036**2))
    assert ramp.score == approx(62.31, abs=0.01)
    assert ramp.risk_of_ruin == approx(0.1305, abs=0.0001)


def test_best_ramp_keeps_to_the_table_limits():
    game = coin_game(TWO_COUNTS)
    assert steps_of(ramp_of(game, spread=10, max_bet=125)) == {0: 12, 1: 120}
    assert steps_of(ramp_of(game, spread=10, min_bet=25, max_bet=110)) == {0: 25, 1: 110}
    poor = ramp_of(game, spread=10, min_bet=5, bankroll=20)
    assert steps_of(poor) == {0: 5, 1: 50}
    assert poor.risk_of_ruin > 0.98


def test_no_ramp_beats_the_best():
    shares = {0: 70, 1: 15, 2: 10, 3: 5}
    edges = {0: -0.004, 1: 0.003, 2: 0.008, 3: 0.02}
    ramp = ramp_of(coin_game({c: (shares[c] * 10**9, edges[c]) for c in shares}), bankroll=10**6)

    def score(bets):
        win = sum(shares[c] / 100 * edges[c] * bet for c, bet in enumerate(bets))
        square = sum(shares[c] / 100 * bet**2 for c, bet in enumerate(bets))
        return 1e6 * max(win, 0) ** 2 / (square - win**2)

    best = max(score((1, *bets)) for bets in itertools.product(range(1, 13), repeat=3))
    assert best <= ramp.score < best * 1.01
    assert ramp.risk_of_ruin == approx(math.exp(-2), rel=0.01)


def test_noise_at_rare_counts_does_not_bend_the_ramp():
    random = Random(1)
    rounds = {count: int(4e6 * 0.55 ** abs(count)) + 1 for count in range(-30, 31) if count != 14}
    true = {c: (n, 0.005 * (c - 1)) for c, n in rounds.items()}
    noisy = {c: (n, min(max(random.gauss(e, n**-0.5), -1), 1)) for c, (n, e) in true.items()}
    ramp = ramp_of(coin_game(noisy))
    bets = list(steps_of(ramp).values())
    assert bets == sorted(bets)
    assert bets[-1] == 12 * bets[0]
    assert ramp.score == approx(ramp_of(coin_game(true)).score, rel=0.15)


def test_edges_that_bend_like_a_running_counts_are_taken_as_measured():
    edges = {count: (200_000, max(-0.003, 0.003 * count)) for count in range(-30, 8)}
    ramp = ramp_of(coin_game(edges), spread=8)
    steps = steps_of(ramp)
    assert min(steps) == 0
    bets = {c: steps[max([at for at in steps if at <= c], default=0)] for c in edges}
    assert ramp.win_per_100 == approx(100 * sum(bets[c] * edges[c][1] for c in edges) / len(edges))


def test_rounds_sat_out_stay_sat_out():
    ramp = ramp_of(coin_game({2: (100_000, 0.01)}, sat_out={-1: 300_000}))
    assert steps_of(ramp) == {1: 0, 2: 100}
    assert ramp.win_per_100 == approx(25)


def test_intervals_worked_by_hand():
    # A win of 0.02 with a variance of 0.9996, so the win's interval is 0.02 ± 0.00196.
    seat = seat_result("x", coin_game({0: (1_000_000, 0.02)}), bankroll=50)
    assert (seat.score_low, seat.score_high) == approx((325.59, 482.42), abs=0.01)
    assert (seat.n0_low, seat.n0_high) == approx((2072.9, 3071.4), abs=0.1)
    assert (seat.risk_of_ruin_low, seat.risk_of_ruin_high) == approx((0.1112, 0.1645), abs=1e-4)


def test_a_win_that_may_be_a_loss_has_open_intervals():
    seat = seat_result("x", coin_game({0: (10_000, -0.005)}), bankroll=50)
    assert (seat.score, seat.score_low, seat.n0_high, seat.risk_of_ruin_high) == (0, 0, None, 1)
    assert (seat.score_high, seat.n0_low) == approx((213.2, 4691), rel=0.001)


def noisy_game(rounds, random):
    """A game like Hi-Lo's, as `rounds` rounds might measure it."""
    edges = {}
    for count in range(-12, 13):
        n = int(rounds * 0.25 * 0.6 ** abs(count)) + 1
        edges[count] = (n, min(max(random.gauss(0.005 * (count - 1), n**-0.5), -1), 1))
    return coin_game(edges)


def test_a_ramp_that_is_only_noise_is_withheld_until_the_rounds_that_it_asks_for():
    random = Random(1)
    for _ in range(20):
        short = seat_result("x", noisy_game(100_000, random))
        assert short.best_ramp is None
        assert f"about {short.ramp_rounds_needed:,} rounds" in short.no_ramp_reason
        longer = seat_result("x", noisy_game(short.ramp_rounds_needed, random))
        assert longer.best_ramp or longer.ramp_rounds_needed > short.ramp_rounds_needed
    enough = seat_result("x", noisy_game(5_000_000, random))
    assert enough.best_ramp.score_low < enough.best_ramp.score < enough.best_ramp.score_high
    assert (enough.no_ramp_reason, enough.ramp_rounds_needed) == (None, None)


def test_a_ramps_interval_holds_what_that_ramp_really_scores():
    random, held = Random(2), 0
    for _ in range(200):
        ramp = ramp_of(noisy_game(4_000_000, random))
        steps, win, square = steps_of(ramp), 0, 0
        for count in range(-12, 13):
            bet = steps[max([at for at in steps if at <= count], default=min(steps))]
            win += 0.25 * 0.6 ** abs(count) * 0.005 * (count - 1) * bet
            square += 0.25 * 0.6 ** abs(count) * bet**2
        held += ramp.score_low <= 1e6 * win**2 / square <= ramp.score_high
    assert 185 <= held < 200


def test_more_rounds_are_not_asked_for_a_game_that_clearly_loses():
    seat = seat_result("x", coin_game({0: (10**6, -0.02), 1: (10**6, -0.01)}))
    assert (seat.best_ramp, seat.ramp_rounds_needed) == (None, None)
    assert "wins over these rounds" in seat.no_ramp_reason


def test_it_says_why_there_is_no_ramp():
    flat = seat_result("x", coin_game(TWO_COUNTS | {0: (9_000_000, -0.005)}), spread=1)
    assert flat.best_ramp is None
    assert flat.no_ramp_reason == "No ramp with a spread of 1 to 1 wins over these rounds."
    assert "10,000 rounds" in seat_result("x", coin_game({0: (100, 0.2)})).no_ramp_reason
