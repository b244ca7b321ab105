"""What crosses to a worker and back.

A request is a pickled list of steps. The reply has an entry for each, in plain values only, so
that reading it runs none of the plugin's code.
"""

from functools import partial
from random import Random
from struct import Struct
from typing import IO, Any

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Betting, Turn

# The name of a method of `child.Host`, the key of an instance, and an argument.
Step = tuple[str, int, Any]

# The index of the step being run, in a file that both sides map. It survives a crash.
PROGRESS = Struct("q")
# After it is room for the stack of a process that hangs or crashes.
STACK_BYTES = 16 * 1024
ACTIONS: dict[str, Action] = {action.value: action for action in Action}

_LENGTH = Struct("Q")
_CARDS: dict[str, Card] = {str(card): card for card in DECK}


def send(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(_LENGTH.pack(len(data)) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    header = pipe.read(_LENGTH.size)
    if len(header) < _LENGTH.size:
        raise EOFError
    return pipe.read(_LENGTH.unpack(header)[0])


def pack_turn(turn: Turn) -> tuple[Any, ...]:
    hands = [("".join(hand.cards), hand.total, hand.soft, hand.from_split) for hand in turn.hands]
    actions, playing = " ".join(turn.actions), turn.hands.index(turn.hand)
    return (
        "".join(turn.seen),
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
        _when_read(seen),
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
    return "".join(betting.seen), betting.bankroll_cents, limits, betting.composition


def unpack_betting(packed: tuple[Any, ...], rules: Rules, random: Random) -> Betting:
    seen, bankroll_cents, limits, composition = packed
    return Betting(
        rules, _when_read(seen), bankroll_cents, random, *limits, composition=composition
    )


def cards_in(text: str) -> tuple[Card, ...]:
    return tuple([_CARDS[text[index : index + 2]] for index in range(0, len(text), 2)])


def _when_read(seen: str) -> Any:
    """A situation calls a `partial` that it holds as `seen` when that is first read."""
    return partial(cards_in, seen)
