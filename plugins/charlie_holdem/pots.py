"""The main pot and the side pots, and who takes them."""

from collections.abc import Mapping
from typing import NamedTuple

from charlie_holdem.betting import Betting


class Pot(NamedTuple):
    """An amount, and the places that can win it, from the left of the button."""

    amount: int
    places: list[int]


class AllIn(NamedTuple):
    """A hand as it stood when its betting closed with cards to come. Lists are by place."""

    seats: list[int]
    holes: list[tuple[str, str]]
    board: tuple[str, ...]
    pots: list[Pot]
    nets_before_pots: list[int]


def pots_of(betting: Betting) -> list[Pot]:
    """The pots once the bets are gathered, with the main pot first."""
    paid, live = betting.paid, betting.live
    if len(levels := sorted({paid[place] for place in live})) == 1:
        return [Pot(betting.pot, live.copy())]
    pots, so_far = [], 0
    for level in levels:
        # The last pot also takes anything that a player put in above it, and then folded.
        within = paid if level == levels[-1] else [min(each, level) for each in paid]
        if (total := sum(within) + betting.dead) > so_far:
            pots.append(Pot(total - so_far, [place for place in live if paid[place] >= level]))
        so_far = total
    return pots


def won(pots: list[Pot], strengths: Mapping[int, int]) -> list[Pot]:
    """The pots with their winners. Those that the same players win are joined before any split."""
    joined: list[Pot] = []
    for amount, places in pots:
        best = max([strengths[place] for place in places])
        winners = [place for place in places if strengths[place] == best]
        if joined and joined[-1].places == winners:
            amount += joined.pop().amount
        joined.append(Pot(amount, winners))
    return joined


def shares(pot: Pot, smallest: int = 1) -> list[tuple[int, int]]:
    """Each winner's place and share, in multiples of `smallest`. The first takes what is odd.

    >>> shares(Pot(1001, [0, 2, 3]))
    [(0, 335), (2, 333), (3, 333)]
    """
    first, *others = pot.places
    share = pot.amount // (smallest * len(pot.places)) * smallest
    return [(first, pot.amount - share * len(others)), *[(place, share) for place in others]]
