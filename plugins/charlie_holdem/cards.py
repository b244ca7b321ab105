"""The 52 cards, and the strength and name of a hand. phevaluator does the ranking."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import combinations

from phevaluator import evaluate_cards

from charlie import CharlieError
from charlie.toolkit import brief
from charlie_holdem.betting import BOARD_SIZES

RANKS, SUITS = "23456789TJQKA", "cdhs"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)
# These are phevaluator's numbers too: four times the rank, and the suit.
NUMBERS = {card: number for number, card in enumerate(DECK)}
UNKNOWN = "??"
HOLE_SIZE, BOARD_SIZE = 2, 5

# phevaluator numbers the 7,462 distinct hands from the best. These are the last of each kind.
_LAST_OF_KIND = (10, 166, 322, 1599, 1609, 2467, 3325, 6185, 7462)
_KIND_NAMES = (
    "{0} high",
    "a pair of {0}s",
    "two pair, {0}s and {1}s",
    "three {0}s",
    "a straight, {0} high",
    "a flush, {0} high",
    "a full house, {0}s full of {1}s",
    "four {0}s",
    "a straight flush, {0} high",
)
_PIP_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANK_NAMES = dict(zip(RANKS, (*_PIP_NAMES, "jack", "queen", "king", "ace"), strict=True))
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0f")


def parse_cards(cards: str | Iterable[str], *, unknown: bool = False) -> tuple[str, ...]:
    """Cards as people type them. With `unknown`, "??" may stand for one.

    >>> parse_cards("AsKD"), parse_cards("10h, q♠")
    (('As', 'Kd'), ('Th', 'Qs'))
    """
    text = cards if isinstance(cards, str) else " ".join(map(str, cards))
    found = []
    for word in re.findall(r"[^\s,;]{1,2}", text.translate(_SUIT_SIGNS).replace("10", "T")):
        card = word.capitalize()
        if card not in NUMBERS and not (unknown and card == UNKNOWN):
            raise CharlieError(f"{brief(word)} is not a card; cards are written like As, Td and 2c")
        found.append(card)
    return tuple(found)


def hole_and_board(
    cards: str | Iterable[str], board: str | Iterable[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A player's cards and the board. Raises `CharlieError` unless they could be dealt."""
    hole, shared = parse_cards(cards), parse_cards(board)
    if len(hole) != HOLE_SIZE:
        raise CharlieError(f"a player holds two cards, not {len(hole)}")
    if len(shared) not in BOARD_SIZES:
        raise CharlieError(f"the board has 0, 3, 4 or 5 cards, not {len(shared)}")
    if len(set(seen := hole + shared)) < len(seen):
        raise CharlieError(f"{max(seen, key=seen.count)} is there twice")
    return hole, shared


def strength(cards: Iterable[str]) -> int:
    """The strength of the best five of five to seven cards: from 1 up to 7,462, a royal flush."""
    place: int = evaluate_cards(*map(NUMBERS.__getitem__, cards))
    return _LAST_OF_KIND[-1] + 1 - place


def kind_of(cards: Sequence[str]) -> int:
    """The kind of the best hand: 0 for a high card, 1 for a pair, up to 8 for a straight flush."""
    if len(cards) < BOARD_SIZE:
        return int(cards[0][0] == cards[1][0])
    place = _LAST_OF_KIND[-1] + 1 - strength(cards)
    return len(_LAST_OF_KIND) - 1 - bisect_left(_LAST_OF_KIND, place)


def hand_name(cards: Sequence[str]) -> str:
    """The best hand in two cards, or in five to seven, in words.

    >>> hand_name(parse_cards("6s6d Ah6cAd 2c2d")), hand_name(parse_cards("As2d 3h4c5d"))
    ('a full house, sixes full of aces', 'a straight, five high')
    """
    five = max(combinations(cards, BOARD_SIZE), key=strength, default=cards)
    held = [card[0] for card in five]
    ranks = sorted(set(held), key=lambda rank: (held.count(rank), RANKS.index(rank)), reverse=True)
    if ranks == list("A5432"):
        del ranks[0]
    name = _KIND_NAMES[kind_of(five)].format(*(_RANK_NAMES[rank] for rank in ranks))
    return name.replace("sixs", "sixes").replace("straight flush, ace high", "royal flush")
