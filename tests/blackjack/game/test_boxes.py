"""A player's boxes share one bankroll, and never overdraw it."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from charlie import Action, Rules, events
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.game.listed_cards import ListedCards
from charlie.blackjack.game.records import record_of, result_of
from charlie.blackjack.game.stakes import Stake, share_bankroll
from charlie.blackjack.game.view import TableView
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.replay import replay_record, retell_record
from charlie.core.errors import BadRecord
from charlie.core.session import Session

# Pairs and aces come often from these, so that most rounds offer ways to stake more.
TEMPTING = [card for card in DECK if card.rank in "A58T"]
BOLD = (Action.SPLIT, Action.DOUBLE, Action.INSURE)


@settings(max_examples=300)
@given(
    bets=st.lists(st.tuples(st.integers(1, 20), st.integers(0, 3)), min_size=2, max_size=3),
    spare_cents=st.integers(0, 6000),
    hole_card=st.sampled_from(["peek", "none"]),
    seed=st.integers(),
)
def test_boxes_never_overdraw_their_bankroll(bets, spare_cents, hole_card, seed):
    random, rules = Random(seed), Rules(hole_card=hole_card, resplit_aces=True)
    bankroll, view = 100 * sum(map(sum, bets)) + spare_cents, TableView()
    stakes = []
    for place, (chips, side) in enumerate(bets):
        sides = {"super-seven": side} if side else {}
        stakes.append(Stake(place, chips, bankroll, sides))
        seated = (0, 0) if place else (bankroll, None)
        view.apply_all(
            [events.Seated(place, "", "", False, *seated), events.BetPlaced(place, chips, sides)]
        )
    share_bankroll(stakes)

    def committed():
        hands = sum(hand.stake_cents for stake in stakes for hand in stake.hands)
        return hands + sum(
            stake.insurance_cents + 100 * sum(stake.side_bets.values()) for stake in stakes
        )

    def decide(round_):
        turn = round_.turn_for(random)
        assert turn.bankroll_cents == bankroll - committed() >= 0
        assert view.turn_for(rules, random).bankroll_cents == turn.bankroll_cents
        if Action.HIT in turn.actions and len(turn.hand) == 2:
            assert (Action.DOUBLE in turn.actions) == (turn.bankroll_cents >= 100 * turn.bet)
        return next((each for each in BOLD if each in turn.actions), None) or random.choice(
            turn.actions
        )

    session = Session(ListedCards(rules, random.choices(TEMPTING, k=300)))
    round_ = session.play_round(stakes, decide, view.apply_all)
    net = sum(stake.net_cents for stake in stakes)
    assert -net <= committed() <= bankroll
    assert [seat.balance_cents for seat in view.seats] == [bankroll + net] + [0] * (len(bets) - 1)
    assert result_of(retell_record(record_of(round_, with_side_bets=True)).round) == result_of(
        round_
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"owners": [1, 1]}, "owners.0. must be the index of its player's first bet"),
        ({"owners": [0]}, "one entry per bet"),
        ({"bankrolls_cents": [1500, 1500]}, "together above their bankroll"),
        ({"bankrolls_cents": [2000, 9000]}, "one owner, so one bankroll"),
    ],
)
def test_a_record_of_boxes_that_cannot_be_is_refused(changes, cause):
    record = {"bets": [10, 10], "owners": [0, 0], "cards": "T T 9 T T 9", "plays": "stand stand"}
    with pytest.raises(BadRecord, match=cause):
        replay_record(record | changes, BlackjackRegistry())
