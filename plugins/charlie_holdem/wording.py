"""Hold'em in words: each event of a hand, the table before a decision, and a hint."""

from collections.abc import Callable, Mapping, Sequence

from charlie.games import CardsHeld, Event, Move, Moved, SeatSettled
from charlie.toolkit import format_chips
from charlie_holdem.betting import BOARD_SIZES, CALL, STREETS, Betting
from charlie_holdem.cards import UNKNOWN, hand_name
from charlie_holdem.events import BetReturned, BetsGathered, Mucked, Posted, PotWon
from charlie_holdem.retracing import retrace, start_and_moves
from charlie_holdem.settings import Settings
from charlie_holdem.turn import Turn

_HINT_SAMPLES = 5000


def move_in_words(
    betting: Betting, action: str, total: int | None, money: Callable[[int], str]
) -> str:
    """A move that is about to be made, as "calls 4" or "raises to 200, all in"."""
    place = betting.waiting[0]
    if total is not None:
        verb, cost = "raises to" if betting.top_bet else "bets", total - betting.bets[place]
        words = f"{verb} {money(total)}"
    elif action == CALL:
        cost = betting.to_call()
        words = f"calls {money(cost)}"
    else:
        return f"{action}s"
    return f"{words}, all in" if cost == betting.stacks[place] else words


def board_in_words(board: Sequence[str]) -> str:
    return f"{STREETS[BOARD_SIZES.index(len(board))].capitalize()}: {' '.join(board)}"


def win_in_words(amount: str, pot: int, pots: int, winners: int, shown: Sequence[str]) -> str:
    """A share of a pot. `shown` is the winner's cards and the board, if it came to a showdown."""
    which = "the pot" if pots == 1 else f"side pot {pot}" if pot else "the main pot"
    verb = "wins" if winners == 1 else "shares"
    hand = f", with {hand_name(shown)}" if shown and UNKNOWN not in shown else ""
    return f"{verb} {which} for {amount}{hand}"


def line_for(
    event: Event, names: Mapping[int, str], log: Sequence[Event], settings: Settings
) -> str | None:
    """A line for an event of a hand at a table. `log` ends with the event."""
    if isinstance(event, BetsGathered) and len(event.pots_cents) > 1:
        return f"Pots: {', '.join(map(format_chips, event.pots_cents))}"
    if isinstance(event, CardsHeld) and event.seat is None:
        return board_in_words([card or UNKNOWN for card in event.cards])
    if (deed := _deed(event, log, settings)) is None:
        return None
    name, (verb, space, rest) = names[getattr(event, "seat", 0)], deed.partition(" ")
    return f"{name} {verb.removesuffix('s') if name == 'You' else verb}{space}{rest}"


def _deed(event: Event, log: Sequence[Event], settings: Settings) -> str | None:
    """What an event's seat does, starting with the verb."""
    match event:
        case Posted():
            return f"posts the {event.kind} of {format_chips(event.cents)}"
        case Moved():
            before = retrace(*start_and_moves(log[:-1], settings))[0]
            return move_in_words(before, event.action, event.cents, format_chips)
        case BetReturned():
            return f"takes back {format_chips(event.cents)} uncalled"
        case CardsHeld() if any(event.cards):
            return f"shows {' '.join(card or UNKNOWN for card in event.cards)}"
        case Mucked():
            return "mucks"
        case PotWon():
            pot = (event.pot, event.pots, event.winners)
            return win_in_words(format_chips(event.cents), *pot, _shown(event.seat, log, settings))
        case SeatSettled() if event.net_cents:
            return format_chips(event.net_cents, signed=True)
    return None


def table_in_words(turn: Turn, names: Mapping[int, str]) -> list[str]:
    """All that a player can see: the others, the board, the pot and their own hand."""
    others = (
        f"{names[each.seat]} has {format_chips(each.stack_cents)}"
        + (f" and bet {format_chips(each.bet_cents)}" if each.bet_cents else "")
        for each in turn.opponents
    )
    owed = f" To call: {format_chips(turn.to_call_cents)}." if turn.to_call_cents else ""
    button = ", and the button" if turn.position == 0 else ""
    return [
        f"Still in: {'; '.join(others)}",
        *([board_in_words(turn.board)] if turn.board else []),
        f"Pot: {format_chips(turn.pot_cents)}.{owed} "
        f"You have {format_chips(turn.stack_cents)}{button}.",
        f"Your hand: {' '.join(turn.cards)}, {hand_name(turn.cards + turn.board)}",
    ]


def hint_in_words(turn: Turn, move: Move) -> str:
    """The size of an advised raise, the hand's equity, and the price of a call."""
    size = "" if move.cents is None else f"To {format_chips(move.cents)}. "
    count = len(turn.opponents)
    rivals = "a random hand" if count == 1 else f"{count} random hands"
    price = f"; a call needs {turn.pot_odds:.0%}" if turn.to_call_cents else ""
    return f"{size}Equity {turn.equity(samples=_HINT_SAMPLES):.0%} against {rivals}{price}."


def _shown(seat: int, log: Sequence[Event], settings: Settings) -> list[str]:
    if len(retrace(*start_and_moves(log, settings))[0].live) == 1:
        return []
    held = {each.seat: each.cards for each in log if isinstance(each, CardsHeld)}
    return [card or UNKNOWN for card in (*held[seat], *held[None])]
