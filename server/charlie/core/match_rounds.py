"""A `Match` as a session plays it: shuffled, checked against the contract, told and recorded."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from charlie.core.errors import BadBet, BrokenGame, IllegalAction, brief
from charlie.core.events import Event, RoundEnded, RoundVoided, Secret, Told
from charlie.core.match import Match, Player, Result
from charlie.core.match_events import DecisionOffered, MatchStarted, Moved, SeatSettled
from charlie.core.moves import Move

Start = Callable[[list[Player], list[Any]], Match]
Order = Callable[[list[int], Sequence[int]], list[int]]


@dataclass(slots=True)
class MatchStake:
    """A seat's stack in a round, and what it won."""

    seat: int
    cents: int
    net_cents: int = 0


class MatchRound:
    """A match, with the events that every match has: its start, decisions, moves and result."""

    result: Result  # Set when the round is settled.

    def __init__(
        self,
        start: Start,
        stakes: Sequence[MatchStake],
        cards: Sequence[Any],
        number: int = 1,
        first_turn: int = 1,
    ) -> None:
        self.stakes = stakes
        self.cards = cards
        self.number = number
        self.next_turn = first_turn
        self.moves: list[Move] = []
        self.turn: DecisionOffered | None = None
        self.voided = False
        self._start = start
        self._seats = [stake.seat for stake in stakes]
        self._turn_for_others: DecisionOffered | None = None

    def deal(self) -> list[Told]:
        seats, stacks = list(self._seats), [s.cents for s in self.stakes]
        self._match = self._start(list(map(Player, seats, stacks)), list(self.cards))
        return [MatchStarted(self.number, seats, stacks), *self._go_on(self._match.deal())]

    def play(self, answer: object) -> list[Told]:
        if (turn := self.turn) is None:
            raise IllegalAction("there is no decision to make")
        move = turn.check(answer)
        self.moves.append(move)
        moved = Moved(turn.seat, turn.turn, move.action, move.cents)
        return [moved, *self._go_on(self._match.apply(turn.seat, move))]

    def settle(self) -> list[Told]:
        self.result = checked_result(self._match, {s.seat: s.cents for s in self.stakes})
        nets = self.result.net_cents
        for stake in self.stakes:
            stake.net_cents = nets.get(stake.seat, 0)
        return [*(SeatSettled(s.seat, s.net_cents) for s in self.stakes), RoundEnded(self.number)]

    def void(self, reason: str) -> list[Told]:
        self.voided, self.turn = True, None
        for stake in self.stakes:
            stake.net_cents = 0
        return [RoundVoided(self.number, reason)]

    def show_clock(self, seconds: float) -> None:
        assert self.turn is not None and self._turn_for_others is not None
        self.turn.seconds_left = self._turn_for_others.seconds_left = seconds

    def describe_turn(self) -> str:
        assert self.turn is not None
        return f"seat {self.turn.seat}"

    def outcome(self) -> dict[str, Any]:
        """The settled round's `net_cents` and the game's own figures, each in playing order."""
        figures = self.result.figures
        return {
            "net_cents": [stake.net_cents for stake in self.stakes],
            **{name: [each.get(s.seat, 0) for s in self.stakes] for name, each in figures.items()},
        }

    def _go_on(self, events: Iterable[Told]) -> list[Told]:
        """The match's events, and then the offer of its next decision."""
        # The list comes first, because a match that yields its events runs only as they are read.
        told, decision = list(events), self._match.decision
        for each in told:
            if not isinstance(each, (Event, Secret)):
                raise BrokenGame(f"a match gives events and secrets, not {brief(each)}")
        self.turn = None
        if self._match.result is not None:
            return told
        if decision is None:
            raise BrokenGame("after each step a match needs a `decision` or a `result`")
        if decision.seat not in self._seats:
            raise BrokenGame(f"seat {decision.seat} is asked to decide, but is not in the match")
        actions, silence = tuple(map(str, decision.actions)), str(decision.silence)
        if silence not in actions or silence in decision.amounts:
            raise BrokenGame(f"silence must be an action on offer with no amount, not {silence!r}")
        seat, number = decision.seat, self.next_turn
        self.next_turn += 1
        self.turn = DecisionOffered(seat, number, actions, dict(decision.amounts), silence)
        self._turn_for_others = DecisionOffered(seat, number)
        told.append(Secret(seat, self.turn, self._turn_for_others))
        return told


def checked_result(match: Match, stacks: Mapping[int, int]) -> Result:
    """A finished match's result. Raises `BrokenGame` unless these stacks, by seat, can pay it."""
    if (result := match.result) is None:
        raise IllegalAction("the round has not been played out")
    for seat, net in result.net_cents.items():
        if seat not in stacks or type(net) is not int:
            raise BrokenGame(f"a result is whole cents by seat, not {brief(result.net_cents)}")
        if -net > stacks[seat]:
            raise BrokenGame(f"seat {seat} loses {-net} cents, but it has {stacks[seat]}")
    if total := sum(result.net_cents.values()):
        raise BrokenGame(f"chips between players must sum to zero, not to {total} cents")
    return result


def shuffled(deck: Sequence[Any], random: Random) -> list[Any]:
    """Sorting by random keys is a fair shuffle, and several times as quick as `shuffle`."""
    draw = random.random
    return sorted(deck, key=lambda _: draw())


class MatchDealing:
    """A table's matches: each gets a shuffled deck, and its players in the game's order.

    `stacks_cents` has what each seat was left with by its last round.
    """

    def __init__(
        self, start: Start, order: Order, deck: Sequence[Any], players: range, random: Random
    ) -> None:
        self.stacks_cents: dict[int, int] = {}
        self._start = start
        self._deck = deck
        self._players = players
        self._random = random
        self._order = order
        self._last_order: Sequence[int] = ()
        self._next_ids = (1, 1)

    def shuffle_if_due(self) -> None:
        """Every match starts from a whole deck, so there is no shuffle to tell of."""

    def new_round(self, stakes: Sequence[MatchStake]) -> MatchRound:
        check_player_count(len(stakes), self._players)
        by_seat = {stake.seat: stake for stake in stakes}
        in_order = [by_seat[seat] for seat in self._order(sorted(by_seat), self._last_order)]
        cards = shuffled(self._deck, self._random)
        return MatchRound(self._start, in_order, cards, *self._next_ids)

    def discard(self, round_: MatchRound) -> None:
        self._next_ids = (round_.number + 1, round_.next_turn)
        self._last_order = [stake.seat for stake in round_.stakes]
        self.stacks_cents |= {each.seat: each.cents + each.net_cents for each in round_.stakes}


def check_player_count(count: int, allowed: range) -> None:
    """Raise `BadBet` unless a round can be dealt to this many."""
    if count not in allowed:
        least, most = allowed[0], allowed[-1]
        span = f"{least} to {most}" if most > least else str(least)
        raise BadBet(f"this game takes {span} players, not {count}")


class ListedMatch:
    """Deals matches from the cards given, to the seats in the order given."""

    def __init__(self, start: Start, cards: Sequence[Any]) -> None:
        self._start = start
        self._cards = cards

    def shuffle_if_due(self) -> None:
        """The cards are never shuffled."""

    def new_round(self, stakes: Sequence[MatchStake]) -> MatchRound:
        return MatchRound(self._start, stakes, self._cards)

    def discard(self, round_: MatchRound) -> None:
        """Nothing is kept from one round to the next."""
