"""A guest game in words, for the terminal and for the narration of rounds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields

from charlie.core.bots import GameTurn
from charlie.core.events import TABLE_EVENTS, Event, Secret, Told, seen_by
from charlie.core.match_events import (
    MATCH_EVENTS,
    CardsHeld,
    Moved,
    Remark,
    SeatSettled,
)
from charlie.core.money import format_chips


class Wording:
    """Plain words that suit any game. A game overrides these methods to use its own."""

    def label(self, action: str) -> str:
        """An action's name for people, who may also type it."""
        return action

    def narrate(self, event: Event, names: Mapping[int, str], log: Sequence[Event]) -> str | None:
        """A line that tells of an event, or `None` for no line.

        `names` are by seat, and `log` has the round's events up to this one.
        """
        match event:
            case Moved():
                chips = "" if event.cents is None else f" {format_chips(event.cents)}"
                return f"{names[event.seat]}: {self.label(event.action)}{chips}"
            case Remark():
                return event.text if event.seat is None else f"{names[event.seat]} {event.text}"
            case SeatSettled():
                return f"{names[event.seat]} {format_chips(event.net_cents, signed=True)}"
            case CardsHeld() if any(event.cards):
                who = "The table" if event.seat is None else names[event.seat]
                return f"{who} shows {faces(event.cards)}"
        if isinstance(event, (*TABLE_EVENTS, *MATCH_EVENTS)):
            return None
        values = (f"{each.name} {getattr(event, each.name)}" for each in fields(event))
        return f"{event.type}: {', '.join(values)}"

    def describe_turn(self, turn: GameTurn, names: Mapping[int, str]) -> list[str]:
        """The lines that a person is shown before choosing."""
        held = {each.seat: each.cards for each in turn.log if isinstance(each, CardsHeld)}
        return [
            f"{'On the table' if seat is None else names[seat]}: {faces(cards)}"
            for seat, cards in held.items()
            if cards
        ]


def faces(cards: Iterable[str | None]) -> str:
    """Cards on one line, with ?? for each that is face down."""
    return " ".join(card or "??" for card in cards)


def story_of(wording: Wording, told: Sequence[Told], names: Mapping[int, str]) -> Iterator[str]:
    """A finished round in indented lines, with the hand behind each move. It keeps no secret."""
    if len(set(names.values())) < len(names):
        names = {seat: f"{name} ({n})" for n, (seat, name) in enumerate(names.items(), 1)}
    hands: dict[int | None, list[str | None]] = {}
    log: list[Event] = []
    for each in told:
        event = seen_by(each.seat, each) if isinstance(each, Secret) else each
        log.append(event)
        if isinstance(event, CardsHeld):
            hands[event.seat] = event.cards
            if isinstance(each, Secret):
                continue
        if line := wording.narrate(event, names, log):
            hand = hands.get(event.seat) if isinstance(event, Moved) else None
            yield f"  {line}, holding {faces(hand)}" if hand else f"  {line}"
