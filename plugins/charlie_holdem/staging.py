"""A hand played up to a given decision, for `Turn.of`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from charlie import CharlieError
from charlie.games import CENTS, GameTurn, Move, Table
from charlie.toolkit import brief
from charlie_holdem.cards import hole_and_board


def staged_turn(
    cards: str,
    board: str,
    plays: str,
    stacks: Sequence[float],
    rules: Mapping[str, Any],
    random: Random,
) -> GameTurn:
    """The betting is a real table's, and the cards are put in the place of those that it dealt."""
    hole, shared = hole_and_board(cards, board)
    table = Table("holdem", [None] * len(stacks), rules, seed=0)
    turn = table.deal([round(chips * CENTS) for chips in stacks])
    for word in plays.replace(",", " ").split():
        action, _, chips = word.partition(":")
        try:
            cents = round(float(chips) * CENTS) if chips else None
        except (ValueError, OverflowError):
            raise CharlieError(f"a raise is written like raise:6, not {brief(word)}") from None
        turn = table.play(Move(action, cents))
    if turn is None:
        raise CharlieError("these plays end the hand, so nobody is to act")
    if len(turn.board) != len(shared):
        raise CharlieError(
            f"after these plays the board has {len(turn.board)} cards, not {len(shared)}"
        )
    return replace(turn, cards=hole, board=shared, random=random)
