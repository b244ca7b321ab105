"""The table as anyone may see it, built from public events alone so that it cannot leak."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from random import Random
from typing import Any, Literal

from charlie.blackjack.game import events as ev
from charlie.blackjack.game.actions import Action, Outcome
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Turn
from charlie.core.money import CENTS

Phase = Literal["idle", "betting", "playing", "settled"]

_DOUBLE, _INSURE = Action.DOUBLE, Action.INSURE
_IS_BOT = attrgetter("bot")


@dataclass(slots=True)
class HandView:
    """A hand on the felt. A face-down card is `None`; `net_cents` is set once it is settled."""

    hand_id: int
    stake_cents: int = 0
    cards: list[Card | None] = field(default_factory=list)
    from_split: bool = False
    doubled: bool = False
    outcome: Outcome | None = None
    net_cents: int | None = None

    def face_up(self) -> Hand:
        return Hand.of([card for card in self.cards if card], from_split=self.from_split)


@dataclass(slots=True)
class SideBetState:
    """A side bet on the felt; `net_cents` is set once it is settled."""

    chips: int
    line: str | None = None
    net_cents: int | None = None


@dataclass(slots=True)
class SeatView:
    """An occupied seat. `balance_cents` includes the stakes, and moves only on settlement."""

    seat: int
    player_id: str
    name: str
    bot: bool
    balance_cents: int
    bet: int = 0
    side_bets: dict[str, SideBetState] = field(default_factory=dict)
    hands: list[HandView] = field(default_factory=list)
    insurance_cents: int = 0
    insurance_net_cents: int | None = None
    autoplay: str | None = None
    away: bool = False

    def free_cents(self) -> int:
        """What is not staked in the round being played."""
        side_chips = sum(side_bet.chips for side_bet in self.side_bets.values())
        on_hands = sum(hand.stake_cents for hand in self.hands)
        return self.balance_cents - on_hands - side_chips * CENTS - self.insurance_cents

    def clear(self) -> None:
        self.bet, self.side_bets, self.hands = 0, {}, []
        self.insurance_cents, self.insurance_net_cents = 0, None


@dataclass(slots=True)
class TableView:
    """The whole public state. `seen` holds the cards shown since the shuffle, in order."""

    phase: Phase = "idle"
    round: int = 0
    seats: list[SeatView] = field(default_factory=list)
    dealer: HandView | None = None
    turn: ev.TurnOffered | None = None
    seen: list[Card] = field(default_factory=list)
    cards_in_shoe: int = 0
    paused: str | None = None
    commitment: str | None = None
    cards_dealt: int = 0
    composition: dict[Card, int] | None = None

    def apply(self, event: ev.Event) -> None:
        self.apply_all((event,))

    def apply_all(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            if handler := _HANDLERS.get(type(event)):
                handler(self, event)

    def seat(self, number: int) -> SeatView:
        for seat in self.seats:
            if seat.seat == number:
                return seat
        raise KeyError(f"seat {number} is empty")

    def hand(self, hand_id: int) -> HandView:
        if self.dealer and self.dealer.hand_id == hand_id:
            return self.dealer
        for seat in self.seats:
            for hand in seat.hands:
                if hand.hand_id == hand_id:
                    return hand
        raise KeyError(f"there is no hand {hand_id}")

    def turn_for(self, rules: Rules, random: Random) -> Turn:
        """The current decision, as a bot or an advisor gets it."""
        assert self.turn is not None and self.dealer is not None
        seat = self.seat(self.turn.seat)
        return Turn(
            rules=rules,
            seen=tuple(self.seen),
            bankroll_cents=seat.free_cents(),
            random=random,
            hand=self.hand(self.turn.hand_id).face_up(),
            upcard=self.dealer.face_up().cards[0],
            actions=self.turn.actions,
            bet=seat.bet,
            hands=tuple(hand.face_up() for hand in seat.hands),
            composition=self.composition,
        )

    def _seated(self, event: ev.Seated) -> None:
        taken = SeatView(event.seat, event.player_id, event.name, event.bot, event.balance_cents)
        self.seats = sorted([*self.seats, taken], key=lambda seat: seat.seat)

    def _left(self, event: ev.Left) -> None:
        self.seats.remove(self.seat(event.seat))
        if self.phase == "betting" and all(map(_IS_BOT, self.seats)):
            self.phase = "idle"

    def _renamed(self, event: ev.Renamed) -> None:
        self.seat(event.seat).name = event.name

    def _away_set(self, event: ev.AwaySet) -> None:
        self.seat(event.seat).away = event.away

    def _restaked(self, event: ev.Restaked) -> None:
        self.seat(event.seat).balance_cents = event.balance_cents

    def _autoplay_set(self, event: ev.AutoplaySet) -> None:
        self.seat(event.seat).autoplay = event.bot

    def _shuffled(self, event: ev.Shuffled) -> None:
        if not event.discards_only:
            self.composition = event.composition
        self.cards_in_shoe, self.cards_dealt, self.commitment = event.cards, 0, event.commitment
        self.seen = []
        if event.discards_only and self.dealer:
            hands = [self.dealer, *(hand for seat in self.seats for hand in seat.hands)]
            self.seen = [card for hand in hands for card in hand.cards if card]

    def _betting_opened(self, event: ev.BettingOpened) -> None:
        self._clear_felt()
        self.phase = "idle" if all(map(_IS_BOT, self.seats)) else "betting"

    def _bet_placed(self, event: ev.BetPlaced) -> None:
        seat = self.seat(event.seat)
        seat.bet = event.chips
        seat.side_bets = {}
        for name, chips in event.side_bets.items():
            seat.side_bets[name] = SideBetState(chips)

    def _round_started(self, event: ev.RoundStarted) -> None:
        self.phase, self.round = "playing", event.round
        self.dealer = HandView(event.dealer_hand_id)
        for first in event.hands:
            seat = self.seat(first.seat)
            seat.hands = [HandView(first.hand_id, seat.bet * CENTS)]

    def _card_dealt(self, event: ev.CardDealt) -> None:
        self.hand(event.hand_id).cards.append(event.card)
        if self.cards_in_shoe:
            self.cards_in_shoe -= 1
        self.cards_dealt += 1
        if event.card:
            self.seen.append(event.card)

    def _turn_offered(self, event: ev.TurnOffered) -> None:
        self.turn = event

    def _played(self, event: ev.Played) -> None:
        self.turn = None
        if event.action is _DOUBLE:
            hand = self.hand(event.hand_id)
            hand.doubled = True
            hand.stake_cents *= 2
        elif event.action is _INSURE:
            seat = self.seat(event.seat)
            seat.insurance_cents = seat.bet * CENTS // 2

    def _hand_split(self, event: ev.HandSplit) -> None:
        hands, old = self.seat(event.seat).hands, self.hand(event.hand_id)
        old.from_split = True
        new = HandView(event.new_hand_id, old.stake_cents, [old.cards.pop()], from_split=True)
        hands.insert(hands.index(old) + 1, new)

    def _hand_closed(self, event: ev.HandClosed) -> None:
        self.hand(event.hand_id).outcome = event.outcome

    def _hole_revealed(self, event: ev.HoleRevealed) -> None:
        self.hand(event.hand_id).cards[1] = event.card
        self.seen.append(event.card)

    def _hand_settled(self, event: ev.HandSettled) -> None:
        hand = self.hand(event.hand_id)
        hand.outcome, hand.net_cents = event.outcome, event.net_cents
        self.seat(event.seat).balance_cents += event.net_cents

    def _insurance_settled(self, event: ev.InsuranceSettled) -> None:
        seat = self.seat(event.seat)
        seat.insurance_net_cents = event.net_cents
        seat.balance_cents += event.net_cents

    def _side_bet_settled(self, event: ev.SideBetSettled) -> None:
        seat = self.seat(event.seat)
        side_bet = seat.side_bets[event.name]
        side_bet.line, side_bet.net_cents = event.line, event.net_cents
        seat.balance_cents += event.net_cents

    def _round_ended(self, event: ev.RoundEnded) -> None:
        self.phase = "settled"

    def _round_voided(self, event: ev.RoundVoided) -> None:
        self._clear_felt()
        self.phase = "settled"

    def _paused(self, event: ev.Paused) -> None:
        self.paused = event.reason

    def _resumed(self, event: ev.Resumed) -> None:
        self.paused = None

    def _clear_felt(self) -> None:
        self.dealer = self.turn = None
        for seat in self.seats:
            seat.clear()


_HANDLERS: dict[type[ev.Event], Callable[[TableView, Any], None]] = {
    ev.Seated: TableView._seated,
    ev.Left: TableView._left,
    ev.Renamed: TableView._renamed,
    ev.AwaySet: TableView._away_set,
    ev.Restaked: TableView._restaked,
    ev.AutoplaySet: TableView._autoplay_set,
    ev.Shuffled: TableView._shuffled,
    ev.BettingOpened: TableView._betting_opened,
    ev.BetPlaced: TableView._bet_placed,
    ev.RoundStarted: TableView._round_started,
    ev.CardDealt: TableView._card_dealt,
    ev.TurnOffered: TableView._turn_offered,
    ev.Played: TableView._played,
    ev.HandSplit: TableView._hand_split,
    ev.HandClosed: TableView._hand_closed,
    ev.HoleRevealed: TableView._hole_revealed,
    ev.HandSettled: TableView._hand_settled,
    ev.InsuranceSettled: TableView._insurance_settled,
    ev.SideBetSettled: TableView._side_bet_settled,
    ev.RoundEnded: TableView._round_ended,
    ev.RoundVoided: TableView._round_voided,
    ev.Paused: TableView._paused,
    ev.Resumed: TableView._resumed,
}
