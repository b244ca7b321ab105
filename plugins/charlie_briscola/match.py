"""One game of Briscola: twenty tricks between two seats."""

from collections import deque
from collections.abc import Iterator, Sequence

from charlie import games
from charlie.games import Decision, Event, Move, Player, Result, Secret
from charlie_briscola.cards import DECK, HAND_SIZE, SUITS, Card, cheapest_first
from charlie_briscola.events import TrickWon, TrumpTurned

# By trump suit, each card's place in the order in which silence plays them.
_CHEAPNESS = {
    suit: {str(card): place for place, card in enumerate(cheapest_first(DECK, suit))}
    for suit in SUITS
}


class BriscolaMatch(games.Match):
    """The first player leads first. The winner takes the smaller of the two stakes."""

    def __init__(self, players: Sequence[Player], cards: Sequence[Card]) -> None:
        if len(cards) != len(DECK):
            raise ValueError(f"Briscola needs all {len(DECK)} cards")
        first, second = (player.seat for player in players)
        # Cards are held as their text, which is what events and decisions carry.
        names, dealt = [str(card) for card in cards], 2 * HAND_SIZE
        self._stake_cents = min(player.cents for player in players)
        self._other = {first: second, second: first}
        self._hands = {first: names[0:dealt:2], second: names[1:dealt:2]}
        self._points = {first: 0, second: 0}
        self._turned = cards[dealt]
        self._stock = deque([*names[dealt + 1 :], names[dealt]])
        self._led: Card | None = None

    def deal(self) -> Iterator[Event | Secret]:
        for seat, hand in self._hands.items():
            yield games.held_face_down(seat, hand)
        yield games.held_face_up(None, [self._turned])
        yield TrumpTurned(str(self._turned), len(self._stock))
        self._ask(next(iter(self._hands)))

    def apply(self, seat: int, move: Move) -> Iterator[Event | Secret]:
        card = Card.parse(move.action)
        self._hands[seat].remove(move.action)
        yield games.held_face_down(seat, self._hands[seat])
        if self._led is None:
            self._led = card
            self._ask(self._other[seat])
            return
        led, self._led = self._led, None
        winner = seat if card.beats(led, self._turned.suit) else self._other[seat]
        points = led.points + card.points
        self._points[winner] += points
        yield TrickWon(winner, [str(led), str(card)], points, max(len(self._stock) - 2, 0))
        if self._stock:
            yield from self._draw(winner)
        if self._hands[winner]:
            self._ask(winner)
        else:
            self._settle()

    def _draw(self, winner: int) -> Iterator[Event | Secret]:
        for seat in (winner, self._other[winner]):
            self._hands[seat].append(self._stock.popleft())
            yield games.held_face_down(seat, self._hands[seat])
        if not self._stock:
            yield games.held_face_up(None, [])

    def _ask(self, seat: int) -> None:
        hand = self._hands[seat]
        cheapest = min(hand, key=_CHEAPNESS[self._turned.suit].__getitem__)
        self.decision = Decision(seat, tuple(hand), silence=cheapest)

    def _settle(self) -> None:
        nets = {}
        for seat, points in self._points.items():
            lead = points - self._points[self._other[seat]]
            nets[seat] = self._stake_cents * ((lead > 0) - (lead < 0))
        self.result = Result(nets, {"points": self._points})
