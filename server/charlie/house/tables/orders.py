"""Checking a seated player's commands. Each method is a job for the Dealer's inbox."""

from charlie.core.errors import BadBet
from charlie.core.money import Bet
from charlie.core.session import Offer
from charlie.house.errors import REFUSALS, Refused
from charlie.house.tables.advice import AdviceRequests
from charlie.house.tables.connection import Connection
from charlie.house.tables.seating import Seating
from charlie.house.tables.table import Seat, Table
from charlie.protocol.commands import Advise, Answer, Leave, PlaceBet, SetAway, SitOut, TopUp
from charlie.protocol.messages import ToppingUp

Order = Leave | PlaceBet | TopUp | SitOut | SetAway | Answer | Advise


class Orders:
    """Carries out a seat's commands. A refused one never touches a bet, a hand or a clock."""

    def __init__(self, table: Table, seating: Seating, advice: AdviceRequests) -> None:
        self._table = table
        self._seating = seating
        self._advice = advice

    def take(self, connection: Connection, order: Order) -> None:
        try:
            seat = self._seating.seat_of(connection)
            if isinstance(order, Answer):
                self._answer(seat, order)
            elif isinstance(order, PlaceBet | SitOut):
                self._bet(seat, order)
            elif isinstance(order, TopUp):
                self._top_up(seat, order.chips, connection)
            elif isinstance(order, SetAway):
                self._set_away(seat, order.away)
            elif isinstance(order, Advise):
                self._advise(seat, order, connection)
            else:
                self._seating.leave(seat)
        except REFUSALS as refusal:
            connection.refuse(refusal)

    def _bet(self, seat: Seat, order: PlaceBet | SitOut) -> None:
        table = self._table
        if table.config.tournament and table.view.paused:
            raise BadBet(table.view.paused)
        if not table.taking_bets:
            # Without this, quicker players could keep someone who is away out of every round.
            table.set_away(seat, False)
            raise BadBet("betting is closed until the next round")
        if isinstance(order, SitOut):
            if table.config.tournament:
                raise BadBet("every round of a tournament needs a bet")
            table.place_bet(seat, None)
            return
        bet = Bet(order.chips, order.side_bets)
        more = [Bet(box.chips, box.side_bets) for box in order.more_boxes]
        if len(more) >= (most := table.game.boxes):
            allowed = "one box" if most == 1 else f"up to {most} boxes"
            raise BadBet(f"this table takes bets on {allowed}, not {len(more) + 1}")
        table.limits.check_boxes([bet, *more], table.balance_cents(seat))
        table.boxes.check_room(seat.number, len(more), table.seats)
        table.place_bet(seat, bet, more)

    def _top_up(self, seat: Seat, chips: int, connection: Connection) -> None:
        table = self._table
        if not table.game.keeps_stacks or table.config.tournament:
            raise BadBet("no stack lasts from round to round at this table, so none is topped up")
        table.limits.check(chips, {}, table.balance_cents(seat))
        seat.tops_up_to = chips
        connection.send(ToppingUp(chips))
        table.place_standing_bet(seat)

    def _set_away(self, seat: Seat, away: bool) -> None:
        table = self._table
        if away and seat.bet and table.taking_bets:
            table.place_bet(seat, None)
        seat.sits_out = False
        table.set_away(seat, away, asked=True)
        table.place_standing_bet(seat)

    def _answer(self, seat: Seat, order: Answer) -> None:
        view, hand_id = self._table.view, order.hand()
        turn = view.turn
        answered = seat.answer is not None or turn is None or turn.turn != order.turn
        if order.turn == seat.last_turn > 0 and answered:
            raise Refused("stale_turn", f"turn {order.turn} is over")
        if turn and view.owner_of(turn.seat) == seat.number and turn.turn != order.turn:
            holder = None if hand_id is None else view.seat_with_hand(hand_id)
            if holder is None or view.owner_of(holder) == seat.number:
                raise Refused("stale_turn", f"this is turn {turn.turn}, not the one you answered")
        self._own_turn(seat, hand_id)
        seat.answer = self._table.view_of(seat.number).check(order.answer())

    def _advise(self, seat: Seat, order: Advise, connection: Connection) -> None:
        self._advice.ask(self._own_turn(seat, order.hand_id), order.prices, connection)

    def _own_turn(self, seat: Seat, hand_id: int | None) -> Offer:
        view = self._table.view_of(seat.number)
        turn: Offer | None = view.turn
        if turn is None or view.owner_of(turn.seat) != seat.number:
            raise Refused("not_your_turn", "it is not your turn")
        if hand_id is not None and (to_play := view.hand_to_play()) not in (None, hand_id):
            raise Refused("not_your_turn", f"the turn is on your hand {to_play}, no other")
        return turn
