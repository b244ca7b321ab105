"""The exact value of a split, when each hand follows a plan that looks only at its own cards.

Under such a plan the other hands' draws leave a hand's odds as they were, so all that ties the
hands together is which second cards were pair cards. Knowing that a card was not one is "any
card" less "a pair card", so every case is a sum over shoes with a few more pair cards removed.
"""

from math import comb

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.rule_tables import CHARLIE, DEALER_BLACKJACK, WAITING
from charlie.blackjack.solver.all_charlies import all_charlies_chance
from charlie.blackjack.solver.hands import Ints, node_of
from charlie.blackjack.solver.matchup import COLUMNS, Matchup, Solved
from charlie.blackjack.solver.running_out import can_run_out
from charlie.blackjack.solver.shoes import ShoeTooSmall, without
from charlie.blackjack.solver.values import PLAYED


def second_cards(matchup: Matchup, rank: int, taken: int) -> dict[int, float]:
    """The odds of a split hand's second card, with `taken` pair cards out of the shoe."""
    shoe = without(matchup.shoe, rank, taken)
    return {card: count / (matchup.cards - taken) for card, count in enumerate(shoe) if count > 0}


def split_hands(matchup: Matchup, rank: int) -> list[int]:
    """The two-card hands to solve before `best_split_plan`."""
    return [node_of((rank, card)) for card in second_cards(matchup, rank, 2)]


def split_offers(matchup: Matchup, rank: int, card: int) -> tuple[Action, ...]:
    """The plays of a split hand that is not split again."""
    return matchup.offers((rank, card), matchup.rules.max_hands) or (Action.STAND,)


def best_split_plan(matchup: Matchup, solved: Solved, rank: int) -> Ints:
    """Play each split hand as the same cards are best played unsplit."""
    plan = solved.plan.copy()
    for card in second_cards(matchup, rank, 2):
        node = node_of((rank, card))
        columns = [COLUMNS[action] for action in split_offers(matchup, rank, card)]
        plan[node] = max(sorted(columns), key=solved.values[node].__getitem__)
    return plan


class Split:
    """Split hands of one rank. The matchup's shoe still holds the pair being split.

    A new pair is split again while that is offered, unless `resplit` is false.
    """

    def __init__(self, matchup: Matchup, rank: int, plan: Ints, resplit: bool = True) -> None:
        self._matchup = matchup
        self._rank = rank
        self._plan = plan
        self._most_hands = 2
        while resplit and Action.SPLIT in matchup.offers((rank, rank), self._most_hands):
            self._most_hands += 1
        self._levels: dict[int, dict[int, float]] = {}

    def gain(self, hands: int = 1, waiting: int = 0) -> float:
        """The value of splitting one of `hands` hands, `waiting` of them without a second card.

        A resplit uses up a hand that a waiting one might have wanted, and is charged for that.
        """
        if can_run_out(
            self._matchup, self._rank, self._plan, self._most_hands, hands + 1, waiting + 2
        ):
            raise ShoeTooSmall
        gain = self.total(hands + 1, waiting + 2) - self.total(hands, waiting)
        return gain + self.box_loss(hands + 1, waiting + 2)

    def box_loss(self, hands: int, waiting: int, second_card: int | None = None) -> float:
        """The value of the loss that a dealer blackjack costs the box once, which `total` omits.

        `second_card` is that of one more hand, and is already out of the matchup's shoe.
        """
        matchup, rank = self._matchup, self._rank
        tables = matchup.tables
        loss, on_a_charlie = (
            tables.pays[ending][DEALER_BLACKJACK] - tables.extra_pays[ending][DEALER_BLACKJACK]
            for ending in (WAITING, CHARLIE)
        )
        if not loss or tables.peeks or matchup.extra_hand:
            return 0.0
        if not (chance := matchup.blackjack_chance(node_of((rank, rank)))):
            return 0.0
        if not on_a_charlie and CHARLIE in matchup.terms.ending:
            shoe = without(without(matchup.shoe, rank, 2), matchup.terms.blackjack_rank)
            resplits = max(self._most_hands - hands, 0)
            chance *= 1 - all_charlies_chance(
                shoe, rank, self._plan, matchup.terms.ending, waiting, resplits, second_card
            )
        return float(loss * chance)

    def resplits(self, hands: int) -> bool:
        """Whether a box of this many hands may split again."""
        return hands < self._most_hands

    def total(self, hands: int, waiting: int, pairs: int = 0, others: int = 0) -> float:
        """The waiting hands' value, in the case that `pairs` and `others` came as second cards."""
        if waiting and self.resplits(hands):
            return self.total(hands + 1, waiting + 1, pairs + 1, others) + self.total(
                hands, waiting - 1, pairs, others + 1
            )
        value = waiting * self._one_hand(pairs, others, any_card=True) if waiting else 0.0
        return value + (others * self._one_hand(pairs, others - 1, any_card=False) if others else 0)

    def hand_values(self, removed: int) -> dict[int, float]:
        """A hand's value by its second card, with `removed` more pair cards gone."""
        if removed not in self._levels:
            cards = second_cards(self._matchup, self._rank, 2 + removed)
            nodes = {card: node_of((self._rank, card)) for card in cards}
            level = self._matchup.without(self._rank, 1 + removed, extra_hand=True)
            values = level.follow(nodes.values(), self._plan)
            self._levels[removed] = {card: values[node, PLAYED] for card, node in nodes.items()}
        return self._levels[removed]

    def _one_hand(self, pairs: int, others: int, *, any_card: bool) -> float:
        matchup, rank = self._matchup, self._rank
        value = 0.0
        for extra in range(others + 1):
            removed = pairs + extra
            if removed > matchup.shoe[rank] - 2:
                break
            chance = comb(matchup.shoe[rank] - 2, removed) / comb(matchup.cards - 2, removed)
            values = self.hand_values(removed)
            hand = sum(
                odds * values[card]
                for card, odds in second_cards(matchup, rank, 2 + removed).items()
                if any_card or card != rank
            )
            value += (-1) ** extra * comb(others, extra) * chance * hand
        return float(value)
