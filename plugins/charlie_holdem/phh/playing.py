"""Playing a PHH hand's actions by the rules, to its finishing stacks."""

import re
from collections.abc import Callable, Iterator, Sequence
from math import gcd
from typing import Any

from charlie import CharlieError
from charlie.toolkit import BadRecord, brief
from charlie_holdem.betting import BOARD_SIZES, CALL, CHECK, FOLD, RAISE, RIVER, STREETS
from charlie_holdem.cards import HOLE_SIZE, UNKNOWN, parse_cards, strength
from charlie_holdem.phh.fields import (
    UNIT,
    Hand,
    amount,
    in_file_units,
    in_words,
    read_hand,
    tables_in,
)
from charlie_holdem.pots import Pot, pots_of, shares, won
from charlie_holdem.wording import board_in_words, move_in_words, win_in_words

_FORMS = "'d dh p1 AsKd', 'd db 2c7hJs', 'p1 f', 'p1 cc', 'p1 cbr 200' or 'p1 sm AsKd'"
# At a showdown an unknown hand loses to any that is known, and a mucked one to any at all.
_UNKNOWN_STRENGTH, _MUCKED_STRENGTH = 0, -100


def replay_hands(
    text: str, narrate: Callable[[str], object]
) -> Iterator[dict[str, Any] | CharlieError]:
    """Each hand's `finishing_stacks`, or an error that names the hand and any action at fault."""
    for label, table in tables_in(text):
        place = f"hand {label if re.fullmatch('[0-9]{1,20}', label) else brief(label)}"
        narrate(place.capitalize())
        at = ""
        try:
            hand = read_hand(table)
            replay = _Replay(hand, lambda line: narrate(f"  {line}"))
            for number, action in enumerate(hand.actions, 1):
                at = f", action {number} ({brief(action)})"
                replay.take(action)
            at = at and f", after{at[1:]}"
            yield replay.finish()
        except CharlieError as error:
            yield BadRecord(f"{place}{at}: {error}")


class _Replay:
    """One hand in play. Every method raises `CharlieError` for what the rules do not allow."""

    def __init__(self, hand: Hand, say: Callable[[str], object]) -> None:
        self._hand, self._say = hand, say
        self._betting, self._names = hand.betting, hand.names
        self._holes: list[list[str]] = [[] for _ in hand.stacks]
        self._board: list[str] = []
        self._seen: set[str] = set()
        self._mucked: list[int] = []
        self._is_dealing = True
        for kind, amounts in (("an ante", hand.betting.antes), ("a blind", hand.betting.bets)):
            for name, each in zip(self._names, amounts, strict=True):
                if each:
                    say(f"{name} posts {kind} of {in_words(each)}")

    def take(self, action: object) -> None:
        if not isinstance(action, str):
            raise BadRecord(f"an action is a text such as {_FORMS}")
        text, _, commentary = action.partition("#")
        match text.lower().split():
            case []:
                pass
            case ["d", "dh", player, *cards] if cards:
                self._deal_hole(self._place_of(player), parse_cards(cards, unknown=True))
            case ["d", "db", *cards] if cards:
                self._deal_board(parse_cards(cards, unknown=True))
            case [player, "f"]:
                self._bet(self._place_of(player), FOLD)
            case [player, "cc"]:
                self._bet(self._place_of(player), CALL)
            case [player, "cbr", total]:
                self._bet(self._place_of(player), RAISE, amount(total, "cbr"))
            case [player, "sm", *cards]:
                self._show_or_muck(self._place_of(player), cards)
            case _:
                raise BadRecord(f"this is not an action of hold'em, such as {_FORMS}")
        if commentary.strip():
            self._say(f"# {commentary.strip()}")

    def finish(self) -> dict[str, Any]:
        """The line of a replay. It has the file's own stacks too, if they are not the same."""
        betting, recorded = self._betting, self._hand.recorded
        self._need_no_more_betting("the hand is not over")
        contenders = [place for place in betting.live if place not in self._mucked]
        if len(contenders) > 1 and betting.street < RIVER:
            raise BadRecord(f"the hand is not over: the {STREETS[betting.street + 1]} is to come")
        pots = self._pots_won(contenders)
        # Pots are split to the cent. A file that ends on a split in whole chips had no cents.
        smallest = gcd(UNIT // 100, betting.dead, *betting.paid)
        if self._stacks_after(pots, UNIT) == recorded:
            smallest = UNIT
        for number, pot in enumerate(pots):
            for place, share in shares(pot, smallest):
                shown = self._cards_of(place) if len(contenders) > 1 else []
                words = win_in_words(in_words(share), number, len(pots), len(pot.places), shown)
                self._say(f"{self._names[place]} {words}")
        line = {"finishing_stacks": list(map(in_file_units, self._stacks_after(pots, smallest)))}
        if recorded and (own := list(map(in_file_units, recorded))) != line["finishing_stacks"]:
            line["recorded_stacks"] = own
        return line

    def _place_of(self, player: str) -> int:
        found, count = re.fullmatch("p([0-9]{1,3})", player), len(self._holes)
        if not (found and 1 <= int(found[1]) <= count):
            raise BadRecord(f"{brief(player)} is not a player; they are p1 to p{count}")
        return int(found[1]) - 1

    def _deal_hole(self, place: int, cards: Sequence[str]) -> None:
        if not self._is_dealing:
            raise BadRecord("hole cards are dealt before any other action")
        if (held := len(self._holes[place]) + len(cards)) > HOLE_SIZE:
            raise BadRecord(f"p{place + 1} would hold {held} cards, and hold'em deals two")
        self._holes[place] += self._from_deck(cards)
        self._say(f"{self._names[place]} is dealt {' '.join(cards)}")

    def _deal_board(self, cards: Sequence[str]) -> None:
        betting = self._betting
        self._need_no_more_betting("the betting is not over")
        if len(betting.live) == 1:
            raise BadRecord("the hand is over, since all the others have folded")
        if betting.street == RIVER:
            raise BadRecord("the board already has its five cards")
        size, before = BOARD_SIZES[betting.street + 1], BOARD_SIZES[betting.street]
        if len(self._board) + len(cards) > size:
            street, dealt = STREETS[betting.street + 1], len(self._board) + len(cards) - before
            raise BadRecord(f"the {street} takes {size - before} of the cards, not {dealt}")
        self._board += self._from_deck(cards)
        if len(self._board) == size:
            betting.next_street()
            self._say(board_in_words(self._board))

    def _bet(self, place: int, action: str, total: int | None = None) -> None:
        betting, player = self._betting, f"p{place + 1}"
        # Heads-up with equal blinds, the rules start with the button, and PokerKit does not.
        if self._is_dealing and len(self._holes) == 2 and betting.waiting == [0, place]:
            betting.waiting.sort(reverse=betting.bets[0] == betting.bets[1])
        self._is_dealing = False
        if place not in betting.live:
            raise BadRecord(f"{player} has already folded")
        if not betting.waiting:
            if betting.is_closed:
                raise BadRecord("the betting is over")
            raise BadRecord(f"the {STREETS[betting.street + 1]} must be dealt first")
        if place != betting.waiting[0]:
            why = "acts out of turn" if betting.stacks[place] else "is all in"
            raise BadRecord(f"{player} {why}; it is p{betting.waiting[0] + 1}'s turn")
        if total is not None:
            self._check_raise(player, total)
        elif action == CALL and not betting.to_call():
            action = CHECK
        self._say(f"{self._names[place]} {move_in_words(betting, action, total, in_words)}")
        betting.play(action, total)

    def _check_raise(self, player: str, total: int) -> None:
        if why := self._betting.why_no_raise():
            raise BadRecord(f"{player} cannot raise: {why}")
        least, most = self._betting.raise_range()
        if not least <= total <= most:
            legal = " to ".join(map(in_words, sorted({least, most})))
            raise BadRecord(f"{player} may raise to a total of {legal}, not {in_words(total)}")

    def _show_or_muck(self, place: int, words: Sequence[str]) -> None:
        player = f"p{place + 1}"
        self._need_no_more_betting("cards are shown only once the betting is over")
        if not self._betting.is_closed:
            raise BadRecord("cards are shown only once the betting is over")
        if place not in self._betting.live or place in self._mucked:
            raise BadRecord(f"{player} has already folded or mucked")
        if not words:
            self._mucked.append(place)
            self._say(f"{self._names[place]} mucks")
            return
        known = [card for card in self._holes[place] if card != UNKNOWN]
        shown = known if list(words) == ["-"] else parse_cards(words, unknown=True)
        if len(shown) > HOLE_SIZE:
            raise BadRecord(f"{player} shows {len(shown)} cards, and hold'em deals two")
        if len(set(faces := [card for card in shown if card != UNKNOWN])) < len(faces):
            raise BadRecord(f"{player} shows {faces[0]} twice")
        if len(new := [card for card in faces if card not in known]) + len(known) > HOLE_SIZE:
            raise BadRecord(f"{player} shows {' '.join(shown)}, but was dealt {' '.join(known)}")
        self._holes[place] = known + self._from_deck(new)
        self._say(f"{self._names[place]} shows {' '.join(shown) or 'nothing'}")

    def _from_deck(self, cards: Sequence[str]) -> list[str]:
        for card in cards:
            if card in self._seen and card != UNKNOWN:
                raise BadRecord(f"{card} has already been dealt")
            self._seen.add(card)
        return list(cards)

    def _need_no_more_betting(self, problem: str) -> None:
        """Close the street, unless someone still has a choice to make."""
        betting, self._is_dealing = self._betting, False
        # Histories often leave out the check of a player who could do nothing else.
        if len(betting.waiting) == 1 and not betting.to_call() and betting.why_no_raise():
            betting.play(CHECK)
        if betting.waiting:
            raise BadRecord(f"{problem}: p{betting.waiting[0] + 1} is still to act")
        place, uncalled = betting.gather_bets()
        if uncalled:
            self._say(f"{self._names[place]} takes back {in_words(uncalled)} uncalled")

    def _cards_of(self, place: int) -> list[str]:
        return [*self._holes[place], UNKNOWN, UNKNOWN][:HOLE_SIZE] + self._board

    def _pots_won(self, contenders: list[int]) -> list[Pot]:
        # If all the players in a pot muck, the last of them had already won it.
        strengths = {place: _MUCKED_STRENGTH + order for order, place in enumerate(self._mucked)}
        for place in contenders:
            cards = self._cards_of(place)
            is_known = len(contenders) > 1 and UNKNOWN not in cards
            strengths[place] = strength(cards) if is_known else _UNKNOWN_STRENGTH
        pots = won(pots_of(self._betting), strengths)
        for pot in pots:
            if len(pot.places) > 1 and strengths[pot.places[0]] == _UNKNOWN_STRENGTH:
                players = " and ".join(f"p{place + 1}" for place in pot.places)
                raise BadRecord(f"the showdown of {players} turns on cards that are unknown (??)")
        return pots

    def _stacks_after(self, pots: list[Pot], smallest: int) -> list[int]:
        stacks = self._betting.stacks.copy()
        for pot in pots:
            for place, share in shares(pot, smallest):
                stacks[place] += share
        return stacks
