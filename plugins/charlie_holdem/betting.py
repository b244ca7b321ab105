"""The betting of one hand. It knows no cards, so tables, bots and hand histories all share it.

Players are places in a list, from the left of the button to the button. Amounts are whole numbers.
"""

from bisect import bisect_right
from collections.abc import Sequence

FOLD, CHECK, CALL, RAISE = "fold", "check", "call", "raise"
STREETS = ("preflop", "flop", "turn", "river")
RIVER = len(STREETS) - 1
BOARD_SIZES = (0, 3, 4, 5)
MOST_PLAYERS = 9


class Betting:
    """Who has put in what, and who acts next. Its moves trust the caller to have checked them.

    `bets` are this street's, and `paid` is the whole hand's. `waiting` has the places that are
    still to act on this street, and `live` those that have not folded.

    A negative blind is posted out of turn, and does not move the first action. Unless antes are
    trimmed they are `dead`: all of them go to the main pot, however short a player is.
    """

    top_bet: int
    waiting: list[int]

    def __init__(
        self,
        stacks: Sequence[int],
        antes: Sequence[int],
        blinds: Sequence[int],
        min_bet: int,
        trims_antes: bool = True,
    ) -> None:
        self.stacks = list(stacks)
        self.bets, self.paid, self.antes = [0] * len(stacks), [0] * len(stacks), [0] * len(stacks)
        self.dead = self.street = 0
        self.live = list(range(len(stacks)))
        self._min_bet = min_bet
        if any(antes):
            self._post_antes(antes, trims_antes)
        # The action starts after the largest blind, or after the last of several that are equal.
        largest, last = 0, len(stacks) - 1
        for place, blind in enumerate(blinds):
            if blind and (posted := min(abs(blind), stacks[place] - antes[place])) > 0:
                self._put_in(place, posted)
                if blind > 0 and posted >= largest:
                    largest, last = posted, place
        # These are the live places that are not all in.
        self._with_chips = [place for place in self.live if self.stacks[place]]
        self._open_street(after=last)

    @property
    def pot(self) -> int:
        """All that has been put in, with this street's bets."""
        return sum(self.paid) + self.dead

    @property
    def is_closed(self) -> bool:
        """Whether the hand has no more betting, on this street or on any other."""
        return not self.waiting and (self.street == RIVER or len(self._with_chips) < 2)

    def to_call(self) -> int:
        """What a call costs the player who is to act."""
        place = self.waiting[0]
        return min(self.top_bet - self.bets[place], self.stacks[place])

    def why_no_raise(self) -> str | None:
        """Why the player who is to act cannot raise, or `None` if a raise is open."""
        place, top, bets, stacks = self.waiting[0], self.top_bet, self.bets, self.stacks
        owed = top - bets[place]
        if stacks[place] <= owed:
            return "the call takes the whole stack"
        if owed < self._largest_raise or (self._short_all_ins and place in self._acted):
            return "an all-in for less than a full raise does not reopen the betting"
        for other in self._with_chips:
            if other != place and stacks[other] + bets[other] > top:
                return None
        return "nobody has chips left to call it"

    def raise_range(self) -> tuple[int, int]:
        """The least and the most that an open raise may be to."""
        place = self.waiting[0]
        most = self.stacks[place] + self.bets[place]
        least = self.top_bet + self._least_raise
        return least if least < most else most, most

    def play(self, action: str, total: int | None = None) -> None:
        """Make the move of the player who is to act. A raise is to `total` for the street."""
        place = self.waiting.pop(0)
        if action == FOLD:
            self.live.remove(place)
            self._with_chips.remove(place)
            if len(self.live) == 1:
                self.waiting = []
            return
        if total is not None:
            self._raise(place, total)
        elif action == CALL:
            owed, stack = self.top_bet - self.bets[place], self.stacks[place]
            self._put_in(place, owed if owed < stack else stack)
        self._acted.add(place)
        if not self.stacks[place]:
            self._with_chips.remove(place)

    def gather_bets(self) -> tuple[int, int]:
        """End a street. It gives the place of the top bet, and how much goes back uncalled."""
        place, uncalled = self.bets.index(self.top_bet), self.top_bet - sorted(self.bets)[-2]
        if uncalled:
            self._put_in(place, -uncalled)
        self.bets, self.top_bet = [0] * len(self.bets), 0
        return place, uncalled

    def next_street(self) -> None:
        """Begin the next street, once the bets are gathered."""
        self.street += 1
        self._open_street(after=-1)

    def _post_antes(self, antes: Sequence[int], trims: bool) -> None:
        self.antes = list(map(min, antes, self.stacks))
        if trims:
            matched = sorted(self.antes)[-2]
            self.antes = [min(ante, matched) for ante in self.antes]
            self.paid = self.antes.copy()
        else:
            self.dead = sum(self.antes)
        self.stacks = [stack - ante for stack, ante in zip(self.stacks, self.antes, strict=True)]

    def _open_street(self, after: int) -> None:
        bets, stacks = self.bets, self.stacks
        self.top_bet = max(bets)
        self._largest_raise, self._least_raise = 0, self._min_bet
        # These are the players who have acted since the last full raise, and the all-ins since.
        self._acted: set[int] = set()
        self._short_all_ins = 0
        waiting = self._round_from(after)
        if self.top_bet:
            # A player whose blind already covers all the others has nothing to decide.
            most_at_stake = sorted([bets[place] + stacks[place] for place in self.live])[-2]
            waiting = [place for place in waiting if bets[place] < most_at_stake]
        self.waiting = [] if len(waiting) == 1 and bets[waiting[0]] == self.top_bet else waiting

    def _raise(self, place: int, total: int) -> None:
        size, self.top_bet = total - self.top_bet, total
        self._put_in(place, total - self.bets[place])
        # The raiser comes last, and acts again only if raised.
        self.waiting = self._round_from(place)[:-1]
        if size >= self._largest_raise:
            self._largest_raise, self._acted = size, set()
            self._least_raise = max(size, self._min_bet)
        shorts = 0 if self.stacks[place] else self._short_all_ins + size
        self._short_all_ins = shorts if shorts < self._largest_raise else 0

    def _put_in(self, place: int, amount: int) -> None:
        self.stacks[place] -= amount
        self.bets[place] += amount
        self.paid[place] += amount

    def _round_from(self, place: int) -> list[int]:
        """The places with chips, going round the table from the one after this."""
        first = bisect_right(self._with_chips, place)
        return self._with_chips[first:] + self._with_chips[:first]
