"""Hold'em's own events."""

from dataclasses import dataclass

from charlie.games import Event


@dataclass(slots=True)
class Posted(Event):
    """A forced bet. `kind` is "ante", "small blind" or "big blind"."""

    type = "posted"
    seat: int
    kind: str
    cents: int


@dataclass(slots=True)
class BetReturned(Event):
    """The part of a bet that nobody called goes back to its owner."""

    type = "bet_returned"
    seat: int
    cents: int


@dataclass(slots=True)
class BetsGathered(Event):
    """A street's bets go into the middle. `pots_cents` has the main pot, and then any side pots."""

    type = "bets_gathered"
    pots_cents: list[int]


@dataclass(slots=True)
class Mucked(Event):
    """A beaten hand is thrown away unseen at the showdown."""

    type = "mucked"
    seat: int


@dataclass(slots=True)
class PotWon(Event):
    """A seat takes its share of a pot with this many `winners`. The main pot is 0, of `pots`."""

    type = "pot_won"
    seat: int
    cents: int
    pot: int
    pots: int
    winners: int


EVENTS = (Posted, BetReturned, BetsGathered, Mucked, PotWon)
