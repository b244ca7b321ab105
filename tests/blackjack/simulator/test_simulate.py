import statistics

import pytest

import charlie
from charlie import Action, Bet, CharlieError, events
from charlie.blackjack.analysis.tally import SeatTally, Tally

WIN_THEN_LOSE = "scripted:cards=T 9 T 8  7 T T 9"


class Stander(charlie.Bot):
    def play(self, turn):
        return Action.STAND


class Watcher(Stander):
    def __init__(self):
        self.events, self.shown = [], []

    def observe(self, event):
        self.events.append(event)
        if isinstance(event, events.Shuffled):
            self.shown = []
        elif isinstance(event, events.CardDealt | events.HoleRevealed) and event.card:
            self.shown.append(event.card)

    def play(self, turn):
        assert list(turn.seen) == self.shown
        return Action.STAND


def bot_with(**methods):
    return type("Mine", (Stander,), methods)


def test_a_seed_repeats_a_run():
    first = charlie.simulate(["basic", "random"], 300)
    assert charlie.simulate(["basic", "random"], 300, seed=first.seed).seats == first.seats
    assert charlie.simulate(["basic", "random"], 300, seed=first.seed + 1).seats != first.seats


def test_a_bots_random_numbers_do_not_move_the_cards():
    fidget = bot_with(play=lambda self, turn: turn.random.choice([Action.STAND] * 9))
    nets = {charlie.simulate(bot, 300, seed=1).seats[0].net_cents for bot in (fidget, Stander)}
    assert len(nets) == 1


def test_basic_strategy_is_near_its_exact_ev():
    (seat,) = charlie.simulate(
        "basic", 1e5, rules={"penetration": 0}, seed=1, engine="events"
    ).seats
    assert abs(seat.ev + 0.004059) < 4 * seat.se
    assert seat.sd == pytest.approx(1.155, abs=0.015)


def test_ev_is_over_initial_bets_and_a_side_bet_over_its_own():
    bets = iter([10, 0, Bet(30, {"super-seven": 2})])
    bot = bot_with(bet=lambda self, betting: next(bets))
    (seat,) = charlie.simulate(bot, 3, shoe=WIN_THEN_LOSE).seats
    assert (seat.net_cents, seat.initial_bets_cents, seat.rounds_played) == (-1400, 4000, 2)
    assert (seat.ev, seat.main.ev, seat.side_bets["super-seven"].ev) == (-0.35, -0.5, 3)


def test_tallies_merge_and_give_the_ratio_estimators_error():
    rounds = [(500, 500), (2000, -4000), (500, 750), (1000, 0)]
    halves = Tally(), Tally()
    for index, (bet, net) in enumerate(rounds):
        halves[index % 2].add(bet, net)
    tally = (SeatTally(halves[0]) + SeatTally(halves[1])).total
    assert tally.ev == -2750 / 4000
    residuals = [net - tally.ev * bet for bet, net in rounds]
    assert tally.se == pytest.approx(statistics.stdev(residuals) / 2 / 1000)
    assert tally.sd == pytest.approx(statistics.stdev(net for _, net in rounds) / 1000)


def test_a_table_where_all_sit_out_ends():
    (seat,) = charlie.simulate(bot_with(bet=lambda self, betting: 0), 50).seats
    assert (seat.rounds_played, seat.ev, seat.se) == (0, None, None)


def test_a_bankroll_moves_and_is_topped_up():
    bankrolls = []
    bot = bot_with(bet=lambda self, betting: bankrolls.append(betting.bankroll_cents) or 500)
    (seat,) = charlie.simulate(bot, 2500, shoe="scripted:cards=7 T T 9").seats
    assert bankrolls[0] - bankrolls[1] == 50_000
    assert bankrolls.count(bankrolls[0]) == 2
    assert seat.ev == -1


def test_an_observer_hears_what_a_live_table_sends():
    watcher = Watcher()
    charlie.simulate(watcher, 1, shoe=WIN_THEN_LOSE)
    assert " ".join(event.type for event in watcher.events) == (
        "seated shuffled betting_opened bet_placed round_started "
        + "card_dealt " * 4
        + "turn played hole_revealed hand_settled round_ended"
    )


def test_seen_matches_the_events_across_shuffles():
    assert charlie.simulate([Watcher, "basic"], 200, seed=1).seats[0].rounds_played == 200


def test_seven_seats_can_empty_one_deck():
    lines, rules = [], {"decks": 1, "penetration": 0.95}
    result = charlie.simulate(["basic"] * 7, 200, rules=rules, seed=1, narrate=lines.append)
    assert any("discards are shuffled" in line for line in lines)
    assert result.seats[6].rounds_played + result.void_rounds == 200


class Jam(charlie.Shoe):
    shuffle = wants_shuffle = print

    def draw(self):
        raise OSError("jammed")


class Rigged(charlie.SideBet):
    view = charlie.SideBetView("Rigged", {"Win": "1:1"})

    def winning_line(self, round):
        return "Jackpot"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bots": bot_with(play=lambda *_: 1 / 0)}, r"'Mine'.*Ts Ts against 9s: ZeroDiv.*line \d"),
        ({"bots": bot_with(play=lambda *_: "surrender")}, "'Mine'.*'surrender' is not on offer"),
        ({"bots": bot_with(bet=lambda *_: 7.5)}, "betting: a bet is a whole number"),
        ({"bots": bot_with(observe=lambda *_: 1 / 0)}, "observing seated"),
        ({"shoe": Jam}, "the shoe 'Jam'.*jammed"),
        ({"side_bets": {Rigged: 1}}, "'Rigged'.*not in the paytable"),
        ({"side_bets": {"21+3": 0}}, "1 to 500"),
        ({"bots": ["basic"] * 8}, "1 to 7"),
        ({"bots": 7}, "a bot is a spec"),
        ({"rounds": 1.5}, "whole number"),
        ({"precision": float("nan")}, "half-width"),
        ({"engine": "fest"}, "did you mean 'fast'"),
        ({"bankroll": -1}, "bankroll must be"),
        ({"record": 1}, "a file's path"),
        ({"rules": "vega"}, "did you mean 'vegas'"),
        ({"min_bet": 600}, "above the maximum"),
    ],
)
def test_a_failure_names_its_cause(arguments, cause):
    with pytest.raises(CharlieError, match=cause):
        charlie.simulate(**{"rounds": 1, "shoe": WIN_THEN_LOSE} | arguments)
