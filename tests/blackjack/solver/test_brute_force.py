"""The solver against every way that the real round can go."""

from random import Random

import pytest

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.solver.api import score_chart, solve_edge, solve_hand
from charlie.blackjack.strategy.chart import UPCARDS, Chart
from charlie.core.errors import CharlieError
from tests.blackjack.solver.brute_force import BruteForce, shoe_of

NO_HOLE = {"hole_card": "none"}
EARLY = {"hole_card": "none", "surrender": "early"}
ORIGINAL = {"hole_card": "none", "dealer_blackjack_takes": "original"}
FIVE = {"charlie_cards": 5}
HIT_ACES = {"hit_split_aces": True}
RESPLIT_ACES = {"resplit_aces": True}
TWO, THREE = {"max_hands": 2}, {"max_hands": 3}

HANDS = {
    "peek under a ten": ({"surrender": "late"}, "A:5 2:3 5:4 6:3 T:23", "2 5", "T"),
    "peek under an ace": ({"hit_soft_17": True}, "A:5 2:3 5:4 6:3 T:23", "A 5", "A"),
    "22 pushes, split": ({"dealer_22": "push"} | THREE, "A:2 4:3 6:6 T:23", "6 6", "6"),
    "original bets, double": (ORIGINAL, "A:3 5:4 6:3 T:23", "6 6", "T"),
    "original bets, resplit": (ORIGINAL | THREE, "A:3 3:3 8:5 T:23", "8 8", "A"),
    "original bets, two Charlies": (ORIGINAL | FIVE | TWO, "A:4 2:9 T:19", "2 2", "T"),
    "original bets, four Charlies": (ORIGINAL | FIVE, "A:1 2:22 T:19", "2 2", "A"),
    "early-ten, ace": (NO_HOLE | {"surrender": "early-ten"}, "A:4 6:5 T:23", "T 6", "A"),
    "late, no hole card": (NO_HOLE | {"surrender": "late"}, "A:4 6:5 T:23", "T 6", "T"),
    "three cards": ({}, "A:5 2:3 5:4 6:3 T:23", "A 2 T", "T"),
    "no hole card, ten": (NO_HOLE, "A:5 2:3 5:4 6:3 T:23", "5 6", "T"),
    "no hole card, split": (NO_HOLE | THREE, "A:3 3:3 8:5 T:23", "8 8", "A"),
    "early surrender": (EARLY | TWO, "A:4 6:3 8:5 T:23", "8 8", "T"),
    "hit split aces": (HIT_ACES, "A:5 5:4 8:3 T:23", "A A", "8"),
    "hit and resplit aces": (HIT_ACES | RESPLIT_ACES | THREE, "A:5 6:5 T:23", "A A", "T"),
    "hit aces, no hole card": (HIT_ACES | RESPLIT_ACES | NO_HOLE, "A:6 7:5 T:23", "A A", "A"),
    "resplit aces": (RESPLIT_ACES, "A:7 6:4 9:3 T:23", "A A", "A"),
    "three hands": (THREE, "A:2 3:3 8:6 T:23", "8 8", "T"),
    "four hands": ({}, "3:3 8:7 T:23", "8 8", "3"),
    "four hands of tens": ({}, "A:3 7:5 T:23", "T T", "A"),
    "no double after split": ({"double_after_split": False} | THREE, "5:4 6:6 T:23", "6 6", "5"),
    "double on 10-11": ({"double_on": "10-11"} | TWO, "A:2 4:4 5:2 6:3 T:23", "4 4", "6"),
    "five-card Charlie, split": ({"charlie_cards": 5} | TWO, "A:4 2:7 T:23", "2 2", "T"),
    "Charlie, split aces": ({"charlie_cards": 5} | HIT_ACES | TWO, "A:7 4:4 T:23", "A A", "T"),
    "Charlie, soft 21": ({"charlie_cards": 5}, "A:5 2:3 4:4 6:3 T:23", "A 4 6", "T"),
    "six-card Charlie": ({"charlie_cards": 6}, "A:6 2:7 3:5 7:3 T:19", "2 3", "A"),
    "six-card Charlie, split": ({"charlie_cards": 6} | NO_HOLE | TWO, "A:4 2:7 T:19", "2 2", "T"),
    "seven-card Charlie": ({"charlie_cards": 7} | EARLY, "A:6 2:7 3:5 7:3 T:19", "A 2", "T"),
}
GAMES = {
    "peek": ({"surrender": "late", "hit_soft_17": True} | TWO, "A:3 6:4 9:3 T:23"),
    "early surrender": (EARLY | THREE | {"blackjack_pays": "6:5"}, "A:3 6:5 T:23"),
    "european": (NO_HOLE | TWO | {"double_on": "9-11"}, "A:3 4:3 7:4 T:23"),
    "22 pushes": ({"dealer_22": "push"} | TWO, "A:3 6:5 T:23"),
    "original bets": (ORIGINAL | THREE, "A:3 6:5 T:23"),
    "original bets, Charlie": (ORIGINAL | FIVE | TWO, "A:5 3:7 T:19"),
    "early-ten": (NO_HOLE | TWO | {"surrender": "early-ten"}, "A:3 6:5 T:23"),
    "late, no hole card": (ORIGINAL | TWO | {"surrender": "late"}, "A:3 6:5 T:23"),
    "split aces": (HIT_ACES | RESPLIT_ACES | THREE, "A:5 8:4 T:23"),
    "five-card Charlie": ({"charlie_cards": 5} | TWO, "A:4 4:5 T:23"),
    "six-card Charlie": ({"charlie_cards": 6, "max_hands": 1} | EARLY, "A:5 2:6 5:3 T:19"),
    "seven-card Charlie": (
        {"charlie_cards": 7, "charlie_pays": "3:1", "max_hands": 1},
        "A:5 2:6 5:3 T:19",
    ),
}


def odd_chart(seed):
    """Codes picked at random, with rows by number of cards."""
    random = Random(seed)

    def rows(keys, codes):
        return {key: random.choices(codes.split(), k=len(UPCARDS)) for key in keys}

    plays = "H H S S Dh Ds Rh Rs"
    by_cards = [
        (kind, total, cards)
        for kind in ("hard", "soft")
        for total in range(12, 22)
        for cards in (2, 3, 4)
        if random.random() < 0.5
    ]
    return Chart.of(
        rows(range(4, 22), plays),
        rows(range(12, 22), plays),
        rows(range(1, 11), "P P P P Rp H S Dh"),
        rows(by_cards, plays),
    )


@pytest.mark.parametrize("case", HANDS)
def test_every_action(case):
    changes, counts, cards, upcard = HANDS[case]
    rules, shoe = Rules(**changes), shoe_of(counts)
    expected = BruteForce(rules, shoe).hand(cards, upcard)
    solution = solve_hand(cards, upcard, rules, shoe)
    assert solution.actions == pytest.approx(expected, abs=1e-9)
    assert solution.best == max(expected, key=expected.get)


@pytest.mark.parametrize("case", GAMES)
def test_edge(case):
    changes, counts = GAMES[case]
    rules, shoe = Rules(**changes), shoe_of(counts)
    assert solve_edge(rules, shoe) == pytest.approx(BruteForce(rules, shoe).edge(), abs=1e-9)


@pytest.mark.parametrize("case", GAMES)
def test_following_an_odd_chart(case):
    changes, counts = GAMES[case]
    rules, shoe, chart = Rules(**changes), shoe_of(counts), odd_chart(case)
    expected = BruteForce(rules, shoe, chart).edge()
    assert score_chart(chart, rules, shoe).ev == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("counts", "cards", "upcard"),
    [("2:5 T:1", "T 2", "2"), ("8:4 T:3", "8 8", "T")],
    ids=["the dealer", "a split"],
)
def test_a_shoe_that_can_run_out_is_refused(counts, cards, upcard):
    rules, shoe = Rules(), shoe_of(counts)
    with pytest.raises(AssertionError, match="the shoe ran out"):
        BruteForce(rules, shoe).hand(cards, upcard)
    with pytest.raises(CharlieError, match="shoe"):
        solve_hand(cards, upcard, rules, shoe)
    with pytest.raises(CharlieError, match="shoe"):
        solve_edge(rules, shoe)
