"""Telling a table's events in words."""

from collections.abc import Iterable, Iterator

from charlie.blackjack.game import events
from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.hand import Hand
from charlie.core.money import format_chips

_VERBS = {Action.INSURE: "takes insurance", Action.DECLINE: "declines insurance"}


class Narrator:
    """Turns public events into lines, so it tells no more than a spectator sees."""

    def __init__(self) -> None:
        self._names: dict[int, str] = {}
        self._bets: dict[int, events.BetPlaced] = {}
        self._cards: dict[int, list[Card]] = {}
        self._first_hands: dict[int, int] = {}
        self._dealer_id = self._round = 0
        self._deal_told = False
        self._line = ""
        self._line_hand = 0

    def tell(self, happened: Iterable[events.Event]) -> Iterator[str]:
        """The lines for whole rounds, or for as much as there is of the last."""
        for event in happened:
            if isinstance(event, events.CardDealt):
                yield from self._deal(event)
            elif not isinstance(event, events.HandClosed):
                yield from self._end_line()
                yield from self._describe(event)
        yield from self._end_line()
        if self._round and not self._bets:
            yield "  Everyone sits out"

    def _describe(self, event: events.Event) -> Iterator[str]:
        match event:
            case events.Seated(seat=seat, name=name):
                self._names[seat] = f"Seat {seat + 1} ({name})"
            case events.Shuffled(discards_only=True):
                yield "  The shoe is empty, and the discards are shuffled"
            case events.Shuffled():
                yield "The shoe is shuffled"
            case events.BettingOpened():
                self._round += 1
                self._bets = {}
                yield f"Round {self._round}"
            case events.BetPlaced():
                self._bets[event.seat] = event
            case events.RoundStarted():
                self._first_hands = {hand.seat: hand.hand_id for hand in event.hands}
                self._dealer_id, self._cards, self._deal_told = event.dealer_hand_id, {}, False
            case events.TurnOffered():
                yield from self._tell_deal()
            case events.Played(seat=seat, hand_id=hand_id, action=action):
                self._line = f"  {self._names[seat]} {_VERBS.get(action, f'{action}s')}"
                if action not in INSURANCE_ACTIONS:
                    self._line += f" with {self._hand(hand_id)}"
                    self._line_hand = hand_id
            case events.HandSplit():
                self._cards[event.new_hand_id] = [self._cards[event.hand_id].pop()]
            case events.HoleRevealed():
                yield from self._tell_deal()
                self._cards[event.hand_id].append(event.card)
                yield f"  Dealer turns over {event.card}: {self._hand(event.hand_id)}"
            case events.HandSettled():
                what = f"{self._hand(event.hand_id)}: {event.outcome}"
                yield self._result(event.seat, what, event.net_cents)
            case events.InsuranceSettled():
                yield self._result(event.seat, "insurance", event.net_cents)
            case events.SideBetSettled():
                what = f"{event.name}: {event.line or 'lose'}"
                yield self._result(event.seat, what, event.net_cents)
            case events.RoundVoided():
                yield f"  The round is void: {event.reason}"

    def _deal(self, event: events.CardDealt) -> Iterator[str]:
        if event.card is None:
            return
        hand_id = event.hand_id
        to_dealer = hand_id == self._dealer_id
        if to_dealer and hand_id in self._cards:
            yield from self._tell_deal()
        self._cards.setdefault(hand_id, []).append(event.card)
        if not self._deal_told:
            return
        drawn = f"draws {event.card}: {self._hand(hand_id)}"
        if self._line and self._line_hand == hand_id:
            self._line += f", {drawn}"
            return
        yield from self._end_line()
        yield f"  Dealer {drawn}" if to_dealer else f"  The hand {drawn}"

    def _tell_deal(self) -> Iterator[str]:
        if self._deal_told:
            return
        self._deal_told = True
        for seat, hand_id in self._first_hands.items():
            bet = self._bets[seat]
            sides = "".join(f" and {chips} on {name}" for name, chips in bet.side_bets.items())
            yield f"  {self._names[seat]} bets {bet.chips}{sides}, and gets {self._hand(hand_id)}"
        yield f"  Dealer shows {self._cards[self._dealer_id][0]}"

    def _end_line(self) -> Iterator[str]:
        if self._line:
            yield self._line
        self._line, self._line_hand = "", 0

    def _hand(self, hand_id: int) -> str:
        hand = Hand.of(self._cards[hand_id])
        note = "soft " if hand.soft and hand.total < 21 else "bust, " if hand.is_bust else ""
        return f"{hand} ({note}{hand.total})"

    def _result(self, seat: int, what: str, net_cents: int) -> str:
        return f"  {self._names[seat]} {what}, {format_chips(net_cents, signed=True)}"
