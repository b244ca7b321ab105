"""Equity: what cards win over the boards still to come, and against hands not yet known."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from charlie import CharlieError
from charlie.toolkit import brief
from charlie_holdem import dealing_loops as loops
from charlie_holdem.betting import MOST_PLAYERS
from charlie_holdem.cards import BOARD_SIZE, DECK, NUMBERS, RANKS, hole_and_board
from charlie_holdem.pots import AllIn

_MOST_SAMPLES = 10_000_000
# An all-in before the flop has over a million boards, so these many stand for them.
_PREFLOP_BOARDS = 2000
_RANKING_SAMPLES = 4000


def equity(
    cards: str | Iterable[str],
    board: str | Iterable[str] = "",
    opponents: int = 1,
    samples: int = 10_000,
    seed: int = 0,
) -> float:
    """The share of the pot that two cards win at a showdown against random hands, by sampling.

    >>> round(equity("As Ad", samples=100_000), 2)
    0.85
    """
    for name, count, most in (
        ("opponents", opponents, MOST_PLAYERS - 1),
        ("samples", samples, _MOST_SAMPLES),
    ):
        if not isinstance(count, int | np.integer) or not 1 <= count <= most:
            raise CharlieError(f"{name} is a whole number from 1 to {most:,}, not {brief(count)}")
    return equities(*hole_and_board(cards, board), opponents, samples, seed)[-1]


def equities(
    hole: Sequence[str], board: Sequence[str], opponents: int, samples: int, seed: int
) -> list[float]:
    """The equity against one random hand, against two, and so on up to `opponents`."""
    held, shared = loops.card_set(hole), loops.card_set(board)
    to_come, rest = BOARD_SIZE - len(board), _cards_without([*hole, *board])
    counts = (to_come, int(opponents), int(samples), seed % 2**32)
    found: list[float] = loops.equities(loops.tables(), held, shared, rest, *counts).tolist()
    return found


def expected_nets(all_in: AllIn) -> dict[int, float]:
    """Each seat's net cents, as a mean over the boards that could still have come."""
    holes = [all_in.holes[place] for place in all_in.pots[0].places]
    rest = _cards_without([*all_in.board, *(card for hole in all_in.holes for card in hole)])
    if all_in.board:
        endings = np.array(list(combinations(rest, BOARD_SIZE - len(all_in.board))))
    else:
        # The seed comes from the cards, so that the same deal is valued alike from every seat.
        random = np.random.default_rng([NUMBERS[card] for hole in all_in.holes for card in hole])
        endings = random.permuted(np.tile(rest, (_PREFLOP_BOARDS, 1)), axis=1)[:, :BOARD_SIZE]
    boards = endings.sum(axis=1) + loops.card_set(all_in.board)
    strengths = {
        place: loops.strengths(loops.tables(), boards + loops.card_set(hole))
        for place, hole in zip(all_in.pots[0].places, holes, strict=True)
    }
    nets = np.array(all_in.nets_before_pots, float)
    for amount, places in all_in.pots:
        rivals = np.array([strengths[place] for place in places])
        wins = rivals == rivals.max(axis=0)
        nets[places] += amount * (wins / wins.sum(axis=0)).mean(axis=1)
    return dict(zip(all_in.seats, nets.tolist(), strict=True))


def share_as_good(hole: Sequence[str]) -> float:
    """The share of all starting hands that are at least as good: under 1% for aces, 1 for 3-2."""
    return _starting_hands()[_class_of(hole)]


@cache
def _starting_hands() -> dict[tuple[int, int, bool], float]:
    """They go by equity against two, which values suits and runs more than heads-up does."""
    hands: dict[tuple[int, int, bool], list[tuple[str, str]]] = {}
    for hole in combinations(DECK, 2):
        hands.setdefault(_class_of(hole), []).append(hole)
    worth = {key: equities(each[0], (), 2, _RANKING_SAMPLES, 0)[-1] for key, each in hands.items()}
    best_first = sorted(hands, key=worth.__getitem__, reverse=True)
    counts = np.cumsum([len(hands[key]) for key in best_first])
    return dict(zip(best_first, (counts / counts[-1]).tolist(), strict=True))


def _class_of(hole: Sequence[str]) -> tuple[int, int, bool]:
    low, high = sorted(RANKS.index(card[0]) for card in hole)
    return high, low, hole[0][1] == hole[1][1]


def _cards_without(seen: Sequence[str]) -> NDArray[np.int64]:
    unseen: NDArray[np.int64] = loops.CARD_BITS[loops.CARD_BITS & loops.card_set(seen) == 0]
    return unseen
