"""Checking the cards and the shoe that the solver is asked about."""

import operator
from collections.abc import Iterable, Sequence

from charlie.blackjack.game.cards import full_shoe, parse_cards
from charlie.blackjack.game.rules import Rules
from charlie.core.errors import CharlieError, brief

MOST_OF_A_RANK = 1_000_000
_RANK_NAMES = ("aces", *(f"{value}s" for value in range(2, 10)), "tens")


class Unsolvable(CharlieError, ValueError):
    """A hand or a shoe that has no answer."""

    code = "unsolvable"


class ShoeTooSmall(Unsolvable):
    """Some legal play could run out of cards, so no expected value is exact."""

    def __init__(self) -> None:
        super().__init__("the shoe is too small: it could run out before the round is finished")


def checked_shoe(shoe: Sequence[int] | None, rules: Rules) -> tuple[int, ...]:
    if shoe is None:
        return full_shoe(rules.decks)
    problem = Unsolvable(
        f"a shoe is ten whole counts from 0 to {MOST_OF_A_RANK:,}, for A, 2, ... 9 and T, "
        f"not {brief(shoe)}"
    )
    try:
        counts = tuple(map(operator.index, shoe))
    except TypeError:
        raise problem from None
    if len(counts) != 10 or not all(0 <= count <= MOST_OF_A_RANK for count in counts):
        raise problem
    return counts


def ranks_in(cards: str | Iterable[str]) -> tuple[int, ...]:
    return tuple(card.value - 1 for card in parse_cards(cards))


def check_shoe_holds(shoe: Sequence[int], ranks: Sequence[int]) -> None:
    for rank, count in enumerate(shoe):
        if ranks.count(rank) > count:
            raise Unsolvable(
                f"impossible cards: they take {ranks.count(rank)} of the {_RANK_NAMES[rank]}, "
                f"and the shoe holds {count}"
            )


def without(shoe: Sequence[int], rank: int, copies: int = 1) -> tuple[int, ...]:
    return (*shoe[:rank], shoe[rank] - copies, *shoe[rank + 1 :])
