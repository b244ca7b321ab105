"""The events of every round, written as JSON directly, at a fifth of pydantic's cost.

Numbers, cards and enum members need no escaping; any other text is left to pydantic. A test holds
each template to what pydantic writes.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic_core import to_json

from charlie.blackjack.game import events as ev
from charlie.blackjack.game.actions import Action


def _card_dealt(e: ev.CardDealt, seq: int) -> str:
    card = f'"{e.card}"' if e.card else "null"
    return f'{{"type":"card_dealt","seq":{seq},"hand_id":{e.hand_id},"card":{card}}}'


def _hole_revealed(e: ev.HoleRevealed, seq: int) -> str:
    return f'{{"type":"hole_revealed","seq":{seq},"hand_id":{e.hand_id},"card":"{e.card}"}}'


def _turn(e: ev.TurnOffered, seq: int) -> str:
    return (
        f'{{"type":"turn","seq":{seq},"seat":{e.seat},"hand_id":{e.hand_id},"turn":{e.turn},'
        f'"actions":{_listed(e.actions)},"seconds_left":{_number(e.seconds_left)}}}'
    )


def _played(e: ev.Played, seq: int) -> str:
    return (
        f'{{"type":"played","seq":{seq},"seat":{e.seat},"hand_id":{e.hand_id},"turn":{e.turn},'
        f'"action":"{e.action}"}}'
    )


def _hand_settled(e: ev.HandSettled, seq: int) -> str:
    return (
        f'{{"type":"hand_settled","seq":{seq},"seat":{e.seat},"hand_id":{e.hand_id},'
        f'"outcome":"{e.outcome}","net_cents":{e.net_cents}}}'
    )


def _hand_closed(e: ev.HandClosed, seq: int) -> str:
    return (
        f'{{"type":"hand_closed","seq":{seq},"seat":{e.seat},"hand_id":{e.hand_id},'
        f'"outcome":"{e.outcome}"}}'
    )


def _bet_placed(e: ev.BetPlaced, seq: int) -> str:
    side_bets = to_json(e.side_bets).decode() if e.side_bets else "{}"
    return (
        f'{{"type":"bet_placed","seq":{seq},"seat":{e.seat},"chips":{e.chips},'
        f'"side_bets":{side_bets},"seconds_left":{_number(e.seconds_left)}}}'
    )


def _round_started(e: ev.RoundStarted, seq: int) -> str:
    hands = ",".join([f'{{"seat":{hand.seat},"hand_id":{hand.hand_id}}}' for hand in e.hands])
    return (
        f'{{"type":"round_started","seq":{seq},"round":{e.round},"hands":[{hands}],'
        f'"dealer_hand_id":{e.dealer_hand_id}}}'
    )


def _round_ended(e: ev.RoundEnded, seq: int) -> str:
    return f'{{"type":"round_ended","seq":{seq},"round":{e.round}}}'


def _betting_opened(e: ev.BettingOpened, seq: int) -> str:
    return f'{{"type":"betting_opened","seq":{seq}}}'


@cache
def _listed(actions: tuple[Action, ...]) -> str:
    return "[" + ",".join(f'"{action}"' for action in actions) + "]"


def _number(value: float | None) -> str:
    return "null" if value is None else repr(value)


TEMPLATES: dict[type[ev.Event], Callable[[Any, int], str]] = {
    ev.CardDealt: _card_dealt,
    ev.HoleRevealed: _hole_revealed,
    ev.TurnOffered: _turn,
    ev.Played: _played,
    ev.HandClosed: _hand_closed,
    ev.BetPlaced: _bet_placed,
    ev.HandSettled: _hand_settled,
    ev.RoundStarted: _round_started,
    ev.RoundEnded: _round_ended,
    ev.BettingOpened: _betting_opened,
}
