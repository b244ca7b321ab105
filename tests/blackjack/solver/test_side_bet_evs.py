"""Side bets' exact EVs, their paytables, and the commands that print them."""

import json
from itertools import permutations
from statistics import fmean

import pytest

from charlie import CharlieError, FinishedRound, Hand, Rules, SideBet, SideBetView, parse_cards
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.plugins.calls import judge_side_bet
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.solver.side_bets import edge_off_the_top, side_bet_evs, table_of

REGISTRY, RULES = BlackjackRegistry.discover(), Rules()


class Insurance(SideBet):
    view = SideBetView("Insurance", {"Blackjack": "7:1"})

    def winning_line(self, round):
        return "Blackjack" if round.dealer.is_blackjack and round.first_cards[0].is_red else None


class Bust(SideBet):
    view = SideBetView("Bust", {"Bust": "2:1"})

    def winning_line(self, round):
        return "Bust" if round.dealer.total > 21 else None


@pytest.mark.parametrize("name", ["lucky-ladies", "21+3", None])
def test_the_ev_is_the_mean_over_every_deal_of_a_small_shoe(name):
    bet = REGISTRY.create_side_bet(name) if name else Insurance()
    shoe = parse_cards("Qh Qh Qh Kh As Ah 9s Jh 5d")
    rounds = (FinishedRound(RULES, d[:2], (), (), Hand.of(d[2:])) for d in permutations(shoe, 4))
    mean = fmean(judge_side_bet(bet, each, 1).net_cents / 100 for each in rounds)
    (ev,) = side_bet_evs(table_of(bet, RULES), [[shoe.count(card) for card in DECK]])
    assert ev == pytest.approx(mean, abs=1e-12)


def test_21_plus_3_at_nine_to_one_has_its_published_edge():
    table = table_of(REGISTRY.create_side_bet("21+3:pays=9"), RULES)
    assert edge_off_the_top(table, 6) == pytest.approx(-0.032386, abs=5e-7)


def test_lucky_ladies_has_its_published_edge_and_turns_near_seven(command):
    answer = json.loads(command("solve", "side-bet", "lucky-ladies", "--seed", "1", "--json")[1])
    assert answer["ev"] == pytest.approx(-0.2471, abs=5e-5)
    evs = {row["count"]: row["ev"] for row in answer["by_count"]}
    assert evs[5] < 0 < evs[7] and answer["bet_from"] in (6, 7)
    assert sum(row["frequency"] for row in answer["by_count"]) == pytest.approx(1)
    assert answer["lines"][0]["chance"] == pytest.approx(
        6 * 5 / (312 * 311) * 2 * 24 * 94 / (310 * 309)
    )


def test_effects_of_removal(command):
    answer = json.loads(command("solve", "removal", "--side-bet", "super-seven", "--json")[1])
    assert answer["effects"]["7"] == pytest.approx(4 * (23 / 311 - 24 / 312))
    assert answer["cards"]["Qh"] == pytest.approx(4 * (24 / 311 - 24 / 312))
    shoe = "4,4,4,4,4,4,4,4,0,16"
    effects = json.loads(command("solve", "removal", "--shoe", shoe, "--json")[1])["effects"]
    assert effects["5"] > 0 > effects["A"] and "9" not in effects


def test_a_bet_that_later_cards_decide_must_be_simulated():
    with pytest.raises(CharlieError, match="simulate it"):
        table_of(Bust(), RULES)


@pytest.mark.parametrize(
    ("pays", "odds"),
    [
        ("9", ["9:1", "9:1"]),
        ("5:2", ["5:2", "5:2"]),
        ("[30,2.4]", ["30:1", "12:5"]),
        ("{Royal_Match=50}", ["50:1", "5:2"]),
    ],
)
def test_pays_sets_the_paytable(pays, odds):
    assert [*REGISTRY.create_side_bet(f"royal-match:pays={pays}").view.paytable.values()] == odds
    assert REGISTRY.create_side_bet("royal-match").view.paytable["Royal match"] == "25:1"


@pytest.mark.parametrize(
    ("pays", "cause"),
    [("[1]", "lines are Royal match, Suited"), ("{suted=3}", "did you mean 'suited'")]
    + [(pays, "odds above 0") for pays in ("0", "-1", "nan", "true", "1e9", "lots")],
)
def test_a_bad_paytable_names_the_cause(pays, cause):
    with pytest.raises(CharlieError, match=cause):
        REGISTRY.create_side_bet(f"royal-match:pays={pays}")
