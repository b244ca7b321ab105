"""Checking a seated player's commands. Each method is a job for the Dealer's inbox."""

from charlie.blackjack.game.events import TurnOffered
from charlie.core.errors import BadBet, not_on_offer
from charlie.core.money import Bet
from charlie.house.errors import REFUSALS, Refused
from charlie.house.tables.advice import AdviceRequests
from charlie.house.tables.connection import Connection
from charlie.house.tables.seating import Seating
from charlie.house.tables.table import Seat, Table
from charlie.protocol.commands import Advise, Leave, PlaceBet, Play, SetAway, SitOut

Order = Leave | PlaceBet | SitOut | SetAway | Play | Advise


class Orders:
    """A refused order never touches a bet, a hand or a clock."""

    def __init__(self, table: Table, seating: Seating, advice: AdviceRequests) -> None:
        self._table = table
        self._seating = seating
        self._advice = advice

    def take(self, connection: Connection, order: Order) -> None:
        try:
            seat = self._seating.seat_of(connection)
            if type(order) is Play:
                self._play(seat, order)
            elif type(order) is PlaceBet or type(order) is SitOut:
                self._bet(seat, order)
            elif type(order) is SetAway:
                self._set_away(seat, order.away)
            elif type(order) is Advise:
                self._advise(seat, order, connection)
            else:
                self._seating.leave(seat)
        except REFUSALS as refusal:
            connection.refuse(refusal)

    def _bet(self, seat: Seat, order: PlaceBet | SitOut) -> None:
        table, bet = self._table, None
        if not table.taking_bets:
            # Without this, quicker players could keep someone who is away out of every round.
            table.set_away(seat, False)
            raise BadBet("betting is closed until the next round")
        if type(order) is PlaceBet:
            table.limits.check(order.chips, order.side_bets, table.balance_cents(seat))
            bet = Bet(order.chips, order.side_bets)
        table.place_bet(seat, bet)

    def _set_away(self, seat: Seat, away: bool) -> None:
        table = self._table
        if away and seat.bet and table.taking_bets:
            table.place_bet(seat, None)
        seat.sits_out = False
        table.set_away(seat, away, asked=True)

    def _play(self, seat: Seat, order: Play) -> None:
        turn = self._table.view.turn
        answered = seat.answer or turn is None or turn.turn != order.turn
        if order.turn == seat.last_turn > 0 and answered:
            raise Refused("stale_turn", f"turn {order.turn} is over")
        if turn and turn.seat == seat.number and turn.turn != order.turn:
            others = (s for s in self._table.view.seats if s.seat != seat.number)
            if not any(hand.hand_id == order.hand_id for s in others for hand in s.hands):
                raise Refused("stale_turn", f"this is turn {turn.turn}, not the one you answered")
        turn = self._own_turn(seat, order.hand_id)
        if order.action not in turn.actions:
            raise not_on_offer(order.action, turn.actions)
        seat.answer = order.action

    def _advise(self, seat: Seat, order: Advise, connection: Connection) -> None:
        turn = self._own_turn(seat, order.hand_id)
        self._advice.ask(turn, order.prices, connection)

    def _own_turn(self, seat: Seat, hand_id: int) -> TurnOffered:
        turn = self._table.view.turn
        if turn is None or turn.seat != seat.number:
            raise Refused("not_your_turn", "it is not your turn")
        if turn.hand_id != hand_id:
            raise Refused("not_your_turn", f"the turn is on your hand {turn.hand_id}, no other")
        return turn
