"""Turns and chances to bet as plain values, which reach a worker far faster than objects do."""

from random import Random
from typing import Any

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Betting, Turn

ACTIONS: dict[str, Action] = {action.value: action for action in Action}

_CARDS: dict[str, Card] = {str(card): card for card in DECK}


def pack_turn(turn: Turn) -> tuple[Any, ...]:
    hands = [(" ".join(hand.cards), hand.total, hand.soft, hand.from_split) for hand in turn.hands]
    actions, playing = " ".join(turn.actions), turn.hands.index(turn.hand)
    return (
        " ".join(turn.seen),
        turn.bankroll_cents,
        str(turn.upcard),
        actions,
        turn.bet,
        hands,
        playing,
        turn.composition,
    )


def unpack_turn(packed: tuple[Any, ...], rules: Rules, random: Random) -> Turn:
    seen, bankroll_cents, upcard, actions, bet, held, playing, composition = packed
    hands = tuple([Hand(cards_in(cards), total, soft, split) for cards, total, soft, split in held])
    offered = tuple([ACTIONS[action] for action in actions.split()])
    return Turn(
        rules,
        cards_in(seen),
        bankroll_cents,
        random,
        hands[playing],
        _CARDS[upcard],
        offered,
        bet,
        hands,
        composition=composition,
    )


def pack_betting(betting: Betting) -> tuple[Any, ...]:
    limits = (betting.min_bet, betting.max_bet, betting.side_bets)
    return " ".join(betting.seen), betting.bankroll_cents, limits, betting.composition


def unpack_betting(packed: tuple[Any, ...], rules: Rules, random: Random) -> Betting:
    seen, bankroll_cents, limits, composition = packed
    return Betting(rules, cards_in(seen), bankroll_cents, random, *limits, composition=composition)  # type: ignore[misc]


def cards_in(text: str) -> tuple[Card, ...]:
    return tuple(map(_CARDS.__getitem__, text.split()))
