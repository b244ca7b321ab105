"""The table as anyone may see it, built from public events alone so that it cannot leak."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

from charlie.blackjack.game import events as ev
from charlie.blackjack.game.actions import Action, Outcome
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.turn import Betting, Turn
from charlie.core.money import CENTS, BetLimits
from charlie.core.view import Phase, SeatState, TableState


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


@dataclass
class SeatView(SeatState):
    """An occupied seat, with its hands. `balance_cents` moves only on settlement."""

    side_bets: dict[str, SideBetState] = field(default_factory=dict)
    hands: list[HandView] = field(default_factory=list)
    insurance_cents: int = 0
    insurance_net_cents: int | None = None

    def free_cents(self) -> int:
        """What is not staked in the round being played."""
        side_chips = sum(side_bet.chips for side_bet in self.side_bets.values())
        on_hands = sum(hand.stake_cents for hand in self.hands)
        return self.balance_cents - on_hands - side_chips * CENTS - self.insurance_cents

    def clear(self) -> None:
        super().clear()
        self.side_bets, self.hands = {}, []
        self.insurance_cents, self.insurance_net_cents = 0, None


@dataclass
class TableView(TableState):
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

    def seat(self, number: int) -> SeatView:
        seat: SeatView = super().seat(number)
        return seat

    def seat_with_hand(self, hand_id: int) -> int | None:
        holders = (s.seat for s in self.seats for hand in s.hands if hand.hand_id == hand_id)
        return next(holders, None)

    def boxes_of(self, number: int) -> list[SeatView]:
        """All the places of the player who holds this one, in dealing order."""
        owner = self.owner_of(number)
        return [seat for seat in self.seats if owner in (seat.seat, seat.box_of)]

    def free_cents(self, number: int) -> int:
        """What a place's player has not staked on any box."""
        return sum(box.free_cents() for box in self.boxes_of(number))

    def hand_to_play(self) -> int | None:
        return self.turn.hand_id if self.turn else None

    def hand(self, hand_id: int) -> HandView:
        if self.dealer and self.dealer.hand_id == hand_id:
            return self.dealer
        for seat in self.seats:
            for hand in seat.hands:
                if hand.hand_id == hand_id:
                    return hand
        raise KeyError(f"there is no hand {hand_id}")

    def betting_for(self, seat: int, rules: Rules, limits: BetLimits, random: Random) -> Betting:
        """The chance to bet, as a bot in the seat gets it."""
        return Betting(
            rules=rules,
            seen=tuple(self.seen),
            bankroll_cents=self.seat(seat).balance_cents,
            random=random,
            min_bet=limits.min_bet,
            max_bet=limits.max_bet,
            side_bets=tuple(limits.side_bets),
            composition=self.composition,
        )

    def turn_for(self, rules: Rules, random: Random) -> Turn:
        """The current decision, as a bot or an advisor gets it."""
        assert self.turn is not None and self.dealer is not None
        seat = self.seat(self.turn.seat)
        return Turn(
            rules=rules,
            seen=tuple(self.seen),
            bankroll_cents=self.free_cents(seat.seat),
            random=random,
            hand=self.hand(self.turn.hand_id).face_up(),
            upcard=self.dealer.face_up().cards[0],
            actions=self.turn.actions,
            bet=seat.bet,
            hands=tuple(hand.face_up() for hand in seat.hands),
            composition=self.composition,
        )

    def _new_seat(self, *fields: Any) -> SeatView:
        return SeatView(*fields)

    def _clear_round(self) -> None:
        super()._clear_round()
        self.dealer = None

    def _pay(self, place: int, cents: int) -> None:
        self.seat(self.owner_of(place)).balance_cents += cents

    def _on_shuffled(self, event: ev.Shuffled) -> None:
        if not event.discards_only:
            self.composition = event.composition
        self.cards_in_shoe, self.cards_dealt, self.commitment = event.cards, 0, event.commitment
        self.seen = []
        if event.discards_only and self.dealer:
            hands = [self.dealer, *(hand for seat in self.seats for hand in seat.hands)]
            self.seen = [card for hand in hands for card in hand.cards if card]

    def _on_bet_placed(self, event: ev.BetPlaced) -> None:
        seat = self.seat(event.seat)
        seat.bet = event.chips
        seat.side_bets = {name: SideBetState(chips) for name, chips in event.side_bets.items()}

    def _on_round_started(self, event: ev.RoundStarted) -> None:
        self.phase, self.round = "playing", event.round
        self.dealer = HandView(event.dealer_hand_id)
        for first in event.hands:
            seat = self.seat(first.seat)
            seat.hands = [HandView(first.hand_id, seat.bet * CENTS)]

    def _on_card_dealt(self, event: ev.CardDealt) -> None:
        self.hand(event.hand_id).cards.append(event.card)
        if self.cards_in_shoe:
            self.cards_in_shoe -= 1
        self.cards_dealt += 1
        if event.card:
            self.seen.append(event.card)

    def _on_turn(self, event: ev.TurnOffered) -> None:
        self.turn = event

    def _on_played(self, event: ev.Played) -> None:
        self.turn = None
        if event.action is Action.DOUBLE:
            hand = self.hand(event.hand_id)
            hand.doubled = True
            hand.stake_cents *= 2
        elif event.action is Action.INSURE:
            seat = self.seat(event.seat)
            seat.insurance_cents = seat.bet * CENTS // 2

    def _on_hand_split(self, event: ev.HandSplit) -> None:
        hands, old = self.seat(event.seat).hands, self.hand(event.hand_id)
        old.from_split = True
        new = HandView(event.new_hand_id, old.stake_cents, [old.cards.pop()], from_split=True)
        hands.insert(hands.index(old) + 1, new)

    def _on_hand_closed(self, event: ev.HandClosed) -> None:
        self.hand(event.hand_id).outcome = event.outcome

    def _on_hole_revealed(self, event: ev.HoleRevealed) -> None:
        self.hand(event.hand_id).cards[1] = event.card
        self.seen.append(event.card)

    def _on_hand_settled(self, event: ev.HandSettled) -> None:
        hand = self.hand(event.hand_id)
        hand.outcome, hand.net_cents = event.outcome, event.net_cents
        self._pay(event.seat, event.net_cents)

    def _on_insurance_settled(self, event: ev.InsuranceSettled) -> None:
        seat = self.seat(event.seat)
        seat.insurance_net_cents = event.net_cents
        self._pay(event.seat, event.net_cents)

    def _on_side_bet_settled(self, event: ev.SideBetSettled) -> None:
        seat = self.seat(event.seat)
        side_bet = seat.side_bets[event.name]
        side_bet.line, side_bet.net_cents = event.line, event.net_cents
        self._pay(event.seat, event.net_cents)
