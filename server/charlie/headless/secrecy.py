"""Checking that nothing which a seat is told depends on cards that it has not been shown.

A round is played again with the unshown cards changed about. If the seat can tell the two apart,
something gave those cards away.
"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from charlie.core.errors import BrokenGame, IllegalAction
from charlie.core.events import Event, Secret, Told, seen_by
from charlie.core.game import Game
from charlie.core.match_events import names_in
from charlie.core.match_rounds import ListedMatch, MatchRound
from charlie.core.session import Session


def check_secrets(game: Game, round_: MatchRound, told: Sequence[Told], random: Random) -> None:
    """Raise `BrokenGame` if a seat or a spectator learns too much, in mid-round or at its end."""
    for each in told:
        if isinstance(each, Secret) and each.event == each.stand_in and names_in(each.event):
            raise BrokenGame(f"the stand-in for the secret {each.event} hides nothing")
    for seat in (None, *(stake.seat for stake in round_.stakes)):
        for moves in {random.randint(0, len(round_.moves)), len(round_.moves)}:
            real = _played_again(game, round_, round_.cards, moves)
            if real is None:
                raise BrokenGame("the same cards and moves do not give the same round")
            seen = [seen_by(seat, each) for each in real[1]]
            shown = {face for event in seen for face in names_in(event)}
            other = _played_again(game, round_, _changed_about(round_.cards, shown, random), moves)
            # Hidden cards may rightly decide what can be played, and who wins.
            if other is not None and other[0] == real[0]:
                _compare(seat, seen, [seen_by(seat, each) for each in other[1]])


def _played_again(
    game: Game, round_: MatchRound, cards: Sequence[Any], moves: int
) -> tuple[list[int] | None, list[Told]] | None:
    """Any result after that many moves, and the events. It is `None` if a move is refused."""
    session = Session(ListedMatch(game.start, cards))
    again = session.begin([replace(stake) for stake in round_.stakes])
    try:
        told = [*session.deal(), *(e for move in round_.moves[:moves] for e in session.play(move))]
    except IllegalAction:
        return None
    if again.turn:
        return None, told
    told += session.settle()
    return [stake.net_cents for stake in again.stakes], told


def _changed_about(cards: Sequence[Any], shown: set[str], random: Random) -> list[Any]:
    hidden = [card for card in cards if str(card) not in shown]
    random.shuffle(hidden)
    return [card if str(card) in shown else hidden.pop() for card in cards]


def _compare(seat: int | None, seen: list[Event], otherwise: list[Event]) -> None:
    for real, other in zip([*seen, None], [*otherwise, None], strict=False):
        if real != other:
            who = "a spectator" if seat is None else f"seat {seat}"
            raise BrokenGame(
                f"{who} is told {real}, but with other hidden cards would be told {other}. "
                "A card counts as shown only in `held_face_up`, in one's own hand, or as a move"
            )
