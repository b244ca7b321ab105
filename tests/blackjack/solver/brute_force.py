"""Exact expectations from playing the real round object through every draw of a small shoe.

It shares no code or reasoning with the solver: the round deals, offers and pays, and the hole card
is really dealt. The cost grows with the number of ranks in the shoe, so keep to about four.
"""

from functools import cached_property
from itertools import permutations
from random import Random

from charlie.blackjack.game.actions import Action, Outcome
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.stakes import Stake

RANKS = "A23456789T"
CARDS = {value: Card(rank) for value, rank in enumerate(RANKS, 1)}
BET_CHIPS, BET_CENTS = 10, 1000
NO_CHANCE = Random(0)


def shoe_of(text):
    """Ten counts from text such as "A:3 8:4 T:12"."""
    counts = dict(part.split(":") for part in text.split())
    return tuple(int(counts.get(rank, 0)) for rank in RANKS)


class NeedsCard(Exception):
    pass


class Script:
    composition = None

    def __init__(self, values):
        self.values, self.seen = iter(values), []

    def draw(self):
        for value in self.values:
            return CARDS[value]
        raise NeedsCard


class RoundWithoutNaturals(Round):
    """Shows what an ace and a ten are worth as a plain 21, which is what a split makes of them."""

    def _close(self, stake, hand, outcome):
        if outcome is not Outcome.BLACKJACK:
            super()._close(stake, hand, outcome)


class BruteForce:
    """Follows `chart`, or without one plays perfectly under the CDZ- split convention."""

    def __init__(self, rules, shoe, chart=None, round_type=Round):
        self.rules, self.shoe, self.chart, self.round_type = rules, shoe, chart, round_type
        self.peeks = rules.hole_card == "peek"
        self.known_states = {}
        self.known_actions = {}

    @cached_property
    def without_naturals(self):
        return BruteForce(self.rules, self.shoe, round_type=RoundWithoutNaturals)

    def edge(self):
        return self.expect((), ())

    def hand(self, cards, upcard):
        """Each offered action's EV, for cards given as text."""
        values, up = [Card(card).value for card in cards.split()], Card(upcard).value
        deals, plays = self.ways_to_hold(values, up)
        offered = self.replay(deals[0][1], plays)[0].turn.actions
        return {action: self.action_ev(values, up, action) for action in offered}

    def action_ev(self, values, up, action):
        key = (tuple(sorted(values)), up, action)
        if key not in self.known_actions:
            deals, plays = self.ways_to_hold(values, up)
            total = sum(weight * self.expect(cards, (*plays, action)) for weight, cards in deals)
            self.known_actions[key] = total / sum(weight for weight, _ in deals)
        return self.known_actions[key]

    def ways_to_hold(self, values, up):
        """A weighted deal for each hole card that passes the peek, and the hits that follow."""
        plays = (Action.HIT,) * (len(values) - 2)
        holes = [(1, ())]
        if self.peeks:
            holes = [(n, (hole,)) for hole, n in self.left((*values, up)) if {hole, up} != {1, 10}]
        for first, second, *drawn in permutations(values):
            deals = [(n, (first, up, second, *hole, *drawn)) for n, hole in holes]
            game, _ = self.replay(deals[0][1], plays)
            if game.turn and len(game.stakes[0].hands[0].cards) == len(values):
                return deals, plays
        raise LookupError(f"no unsplit hand of {values} is asked to act")

    def left(self, dealt):
        counts = ((value, count - dealt.count(value)) for value, count in enumerate(self.shoe, 1))
        return [(value, count) for value, count in counts if count > 0]

    def replay(self, cards, plays):
        """The round after these cards and plays, and whether it is waiting for a card."""
        game = self.round_type(self.rules, [Stake(0, BET_CHIPS)], Script(cards))
        try:
            game.deal()
            if game.turn and Action.DECLINE in game.turn.actions:
                game.play(Action.DECLINE)
            for action in plays:
                if game.turn:
                    game.play(action)
        except NeedsCard:
            return game, True
        return game, False

    def expect(self, cards, plays):
        game, needs_card = self.replay(cards, plays)
        try:
            while not needs_card and game.turn:
                plays += (self.choose(game.turn_for(NO_CHANCE)),)
                game.play(plays[-1])
        except NeedsCard:
            needs_card = True
        if not needs_card:
            game.settle()
            return game.stakes[0].net_cents / BET_CENTS
        state = state_of(game)
        if state not in self.known_states:
            left = self.left(cards)
            assert left, "the shoe ran out"
            total = sum(count * self.expect((*cards, value), plays) for value, count in left)
            self.known_states[state] = total / sum(count for _, count in left)
        return self.known_states[state]

    def choose(self, turn):
        hand, actions = turn.hand, turn.actions
        if self.chart:
            return self.chart.action(hand, turn.upcard, actions)
        if hand.from_split and Action.SPLIT in actions:
            return Action.SPLIT
        unsplit = self.without_naturals if hand.total == 21 and len(hand) == 2 else self
        values = [card.value for card in hand.cards]
        evs = {action: unsplit.action_ev(values, turn.upcard.value, action) for action in actions}
        best, runner_up = sorted(evs.values(), reverse=True)[:2]
        assert not hand.from_split or best - runner_up > 1e-12, f"a tie leaves {hand} undefined"
        return max(evs, key=evs.get)


def state_of(game):
    """All that the rest of a round depends on, when it waits for a card."""
    hands = game.stakes[0].hands
    done = len(hands) if game._stake_index else game._hand_index
    # Every total below 17 fares alike, and the order of finished hands changes no payout.
    finished = sorted((h.outcome or str(max(h.total, 16)), h.stake_cents) for h in hands[:done])
    waiting = [(*h.cards[:1], text_of(h.cards), h.stake_cents, h.outcome) for h in hands[done:]]
    dealer = game._dealer.cards
    return (tuple(finished), tuple(waiting), *dealer[:1], text_of(dealer), text_of(game.cards))


def text_of(cards):
    return "".join(sorted(cards))
