"""A table for the game's tests: rounds from a `Pack`, with everything public kept in a view."""

from random import Random

from hypothesis import strategies as st

from charlie import Action, Rules, Shoe, events
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.game.rules import CHOICES, HOLE_CARD_FOR, RULE_KEYS
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.game.view import TableView
from charlie.blackjack.plugins.calls import judge_side_bet
from charlie.blackjack.plugins.pack import Pack

RICH_CENTS = 10**9


class StackedShoe(Shoe):
    """Deals `first` if given, and after that whatever it is handed to shuffle."""

    def __init__(self, first=None):
        self.first, self.cards, self.handed = first, [], []

    def shuffle(self, cards, rules, random):
        self.handed.append(list(cards))
        random.shuffle(cards)
        self.cards, self.first = list(cards if self.first is None else self.first), None

    def draw(self):
        return self.cards.pop(0) if self.cards else None

    def wants_shuffle(self):
        return False


class Table:
    """`seats` holds each seat's chips, bankroll in cents (or None) and side bets."""

    def __init__(self, rules, seats, cards=None, seed=0):
        self.rules, self.seats = rules, seats
        self.shoe = StackedShoe(cards)
        self.pack = Pack(self.shoe, rules, Random(seed), self.judge)
        self.view, self.events = TableView(), []
        for seat, (_, bankroll, _) in enumerate(seats):
            self.announce([events.Seated(seat, f"p{seat}", "Ann", False, bankroll or RICH_CENTS)])

    def announce(self, batch):
        for event in batch:
            self.view.apply(event)
        self.events += batch
        return batch

    def deal(self):
        self.announce([events.BettingOpened()])
        if shuffled := self.pack.shuffle_if_due():
            self.announce([shuffled])
        stakes = []
        for seat, (chips, bankroll, side_bets) in enumerate(self.seats):
            self.announce([events.BetPlaced(seat, chips, side_bets)])
            stakes.append(Stake(seat, chips, bankroll, side_bets))
        self.round = self.pack.new_round(stakes)
        return self.announce(self.round.deal())

    def play(self, action):
        return self.announce(self.round.play(action))

    def play_out(self, random):
        while self.round.turn:
            self.play(lively_choice(self.round.turn.actions, random))

    def settle(self, registry=None):
        self.registry = registry
        return self.announce(self.round.settle())

    def judge(self, round_, stake, name):
        side_bet = self.registry.create_side_bet(name)
        return judge_side_bet(side_bet, round_.as_seen_by(stake), stake.side_bets[name])


def lively_choice(actions, random):
    """A random play, leaning to those that make long rounds."""
    weights = [{Action.SPLIT: 12, Action.HIT: 4}.get(action, 1) for action in actions]
    return random.choices(actions, weights)[0]


@st.composite
def any_rules(draw):
    odds = st.sampled_from(["1:1", "6:5", "3:2", "2:1", "7:3", "3:1"])
    keys = {key: draw(st.sampled_from(choices)) for key, choices in CHOICES.items()}
    keys |= {"blackjack_pays": draw(odds), "charlie_pays": draw(odds)}
    keys["penetration"] = draw(st.floats(0, 0.95))
    keys["hole_card"] = HOLE_CARD_FOR.get(keys["surrender"], keys["hole_card"])
    assert set(keys) == set(RULE_KEYS)
    return Rules(**keys)


@st.composite
def any_seat(draw):
    chips = draw(st.integers(1, 500))
    names = st.sampled_from(["super-seven", "royal-match", "21+3"])
    side_bets = draw(st.dictionaries(names, st.integers(1, 9), max_size=2))
    # Bankrolls sit at the edges of affording insurance, a double and a few splits.
    spare = st.builds(lambda n, short: n * chips * 50 - short, st.integers(1, 8), st.integers(0, 1))
    spare = draw(st.none() | st.just(0) | spare)
    staked = (chips + sum(side_bets.values())) * 100
    return chips, None if spare is None else staked + spare, side_bets


@st.composite
def any_cards(draw):
    """More cards than any round needs, often of few ranks so that pairs and Charlies are common."""
    ranks = draw(st.sampled_from(["A23456789TJQK", "A2345T", "A8K", "AAAT5", "A23", "A6T"]))
    pool = [card for rank in ranks for card in DECK if card.rank == rank]
    return Random(draw(st.integers(0, 2**32))).choices(pool, k=650)


any_seats = st.lists(any_seat(), min_size=1, max_size=7)
any_random = st.integers(0, 2**32).map(Random)
