"""The rules of hold'em: worked hands, PokerKit as the referee, and the contract's own test."""

from itertools import combinations
from random import Random

import numpy as np
import pytest

from charlie import CharlieError, games
from charlie.games import CENTS, CardsHeld, Move, Player, Secret
from charlie_holdem import DECK, Holdem, Turn, dealing_loops, equity
from charlie_holdem.cards import hand_name, parse_cards, strength
from charlie_holdem.events import BetReturned, Mucked, PotWon
from charlie_holdem.odds import expected_nets
from tests.holdem.referee import play_beside_pokerkit


def played(stacks_cents, holes, board, plays, **rules):
    """The match after these plays, and its events. Seats are places, and raises are in cents."""
    holes = [parse_cards(hole) for hole in holes.split()]
    cards = [hole[turn] for turn in (0, 1) for hole in holes] + list(parse_cards(board))
    players = [Player(seat, cents) for seat, cents in enumerate(stacks_cents)]
    match = Holdem.configure("holdem", rules, None).start(players, cards)
    told = list(match.deal())
    for move in map(Move.parse, plays.split()):
        assert move.action in match.decision.actions
        told += match.apply(match.decision.seat, move)
    return match, told


def shown_in(told):
    return [each.seat for each in told if isinstance(each, CardsHeld) and each.seat is not None]


def test_random_hands_agree_with_pokerkit():
    moves = [move.action for seed in range(250) for move in play_beside_pokerkit(seed)]
    assert min(map(moves.count, ("fold", "check", "call", "raise"))) > 100


def test_it_keeps_the_contract():
    games.check_game(Holdem, {"ante": 1, "stake": 30}, rounds=15)


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    first, option, flop = (
        Turn.of("As Kd", *each) for each in [(), ("", "call"), ("2c 3d 9h", "call check")]
    )
    assert (first.position, first.bet_cents, first.to_call_cents) == (0, 100, 100)
    assert (option.position, option.actions) == (1, ("check", "raise"))
    assert (flop.position, flop.street, flop.pot_cents) == (1, "flop", 400)


@pytest.mark.parametrize(
    ("before", "order"),
    [
        ([0, 1, 2, 3], [1, 2, 3, 0]),
        ([0, 1, 2, 3], [2, 3, 1]),
        ([0, 1, 2], [0, 1]),
        ([0, 1, 2], [2, 0]),
        ([1, 0], [0, 1]),
        ([1, 0], [2, 0, 1]),
    ],
)
def test_the_button_moves_whoever_comes_or_goes_and_spares_a_second_big_blind(before, order):
    assert Holdem.configure("holdem", {}, None).playing_order(sorted(order), before) == order


def test_a_short_all_in_reopens_the_betting_only_once_it_adds_up_to_a_full_raise():
    short = Turn.of("As Kd", plays="raise:10 raise:14 call", stacks=(14, 200, 200))
    assert short.actions == ("fold", "call")
    plays = "raise:10 raise:14 raise:18 call"
    twice = Turn.of("As Kd", plays=plays, stacks=(18, 200, 200, 14))
    assert (twice.raises.least_cents, twice.raises.most_cents) == (2600, 20_000)


def test_side_pots_follow_what_each_put_in_and_the_uncalled_part_goes_back():
    stacks = [1000, 3000, 9000, 5000]
    match, told = played(stacks, "AsAd KsKd 2c7d QsQd", "3h4h9cTcJd", "raise:9000 call call call")
    assert match.result.net_cents == {0: 3000, 1: 3000, 2: -5000, 3: -1000}
    assert [each for each in told if isinstance(each, BetReturned)] == [BetReturned(2, 4000)]
    wins = [(each.seat, each.cents) for each in told if isinstance(each, PotWon)]
    assert wins == [(0, 4000), (1, 6000), (3, 4000)]
    assert sorted(shown_in(told)) == [0, 1, 2, 3]


def test_odd_cents_go_to_the_first_winner_left_of_the_button():
    match, _ = played(
        [2000] * 4, "2c3d 2d3c 2h4c 2s4d", "AsKsQhJdTc", "call call fold " + "check " * 10
    )
    assert match.result.net_cents == {0: -100, 1: 34, 2: 33, 3: 33}


def test_a_beaten_hand_is_mucked_unless_it_was_called():
    plays = "call call check " + "check " * 7 + "raise:400 call call"
    _, told = played([2000] * 3, "KsKd 2c7d AsAd", "3h4h9cTcJd", plays)
    assert shown_in(told) == [1, 2]
    assert Mucked(0) in told
    assert "Ks" not in repr([each for each in told if not isinstance(each, Secret)])


def test_an_all_in_may_have_odd_cents_but_no_other_raise():
    table = games.Table("holdem", [None, None])
    table.deal([5000, 1033])
    for cents in (300, 450, 1100):
        with pytest.raises(CharlieError, match=r"raise takes 4 to 10\.33 chips in steps of 1, not"):
            table.play(Move("raise", cents))
    with pytest.raises(CharlieError, match=r"takes 4 to 10\.33 .* but no amount was given"):
        table.play("raise")
    assert table.play(Move("raise", 1033)).actions == ("fold", "call")


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ({}, (1, 2, 40, 200)),
        ({"big_blind": 10}, (5, 10, 200, 1000)),
        ({"small_blind": 5}, (5, 10, 200, 1000)),
        ({"stake": 30}, (1, 2, 30, 30)),
        ({"min_buy_in": 500}, (1, 2, 500, 500)),
    ],
)
def test_keys_that_are_left_out_follow_from_the_others(given, meant):
    found = Holdem.configure("holdem", given, None).settings
    assert (found.small_blind, found.big_blind, found.min_buy_in, found.stake) == meant


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"small_blind": 5, "big_blind": 2}, r"small_blind \(5\) must be less than big_blind"),
        ({"stake": 1}, r"big_blind \(2\) cannot be more than stake"),
        ({"big_blind": 0.5}, "big_blind: .* integer"),
        ({"bigblind": 4}, "did you mean 'big_blind'"),
    ],
)
def test_keys_that_cannot_be_used_are_named(given, cause):
    with pytest.raises(CharlieError, match=cause):
        Holdem.configure("holdem", given, None)


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("7c 2d", "seven high"),
        ("6c 6d", "a pair of sixes"),
        ("Kc Kd 2s 2d 9h 9c Ah", "two pair, kings and nines"),
        ("Ac 2c 3c 4c 5c 6d", "a straight flush, five high"),
        ("Ac Kc Qc Jc Tc", "a royal flush"),
        ("9c 9d 9h 9s Ac Ad Ah", "four nines"),
    ],
)
def test_hands_have_their_names(cards, name):
    assert hand_name(parse_cards(cards)) == name


def test_the_compiled_ranking_is_phevaluators():
    random = Random(1)
    # Small decks make the rare hands common.
    decks = (DECK, DECK[::2], DECK[:16], DECK[::4])
    hands = [random.sample(deck, 7) for deck in decks for _ in range(3000)]
    sets = np.array([dealing_loops.card_set(hand) for hand in hands])
    found = dealing_loops.strengths(dealing_loops.tables(), sets)
    assert found.tolist() == list(map(strength, hands))


def test_equity_matches_a_count_of_every_other_hand():
    hole, board = parse_cards("Ah Kh"), parse_cards("Ad 7h 7c 2s 9h")
    own, rest = strength(hole + board), [card for card in DECK if card not in hole + board]
    wins = [np.sign(own - strength(other + board)) for other in combinations(rest, 2)]
    assert equity(hole, board, samples=100_000) == pytest.approx((np.mean(wins) + 1) / 2, abs=0.004)
    assert equity("2c 3d", "As Ks Qs Js Ts", opponents=3) == pytest.approx(1 / 4)
    for arguments, cause in [
        (("As As",), "As is there twice"),
        (("As Kx",), "'Kx' is not a card"),
        (("As Kd", "2c"), "0, 3, 4 or 5 cards"),
        (("As Kd", "", 9), "opponents is a whole number from 1 to 8"),
    ]:
        with pytest.raises(CharlieError, match=cause):
            equity(*arguments)


def test_an_all_in_is_valued_by_the_mean_over_every_river():
    stacks, holes = [1000, 3000, 5000], "AsAd KhQh 9s9d"
    plays = "call call check check check check raise:800 raise:2800 call"
    all_in = played(stacks, holes, "3h4h9cTc 2d", plays)[0].result.all_in
    seen = parse_cards(holes + "3h4h9cTc")
    rivers = [played(stacks, holes, f"3h4h9cTc {c}", plays)[0] for c in DECK if c not in seen]
    means = {n: np.mean([each.result.net_cents[n] for each in rivers]) for n in range(3)}
    assert expected_nets(all_in) == pytest.approx(means)


def test_an_all_in_before_the_flop_is_valued_near_its_known_equity():
    match, _ = played([100 * CENTS] * 2, "AsAd KcKh", "2c7d9hJs3s", "raise:10000 call")
    nets = expected_nets(match.result.all_in)
    assert (nets[0] + 10_000) / 20_000 == pytest.approx(0.8126, abs=0.03)
    assert sum(nets.values()) == pytest.approx(0, abs=1e-6)
