"""Checking a shoe: it deals the cards it was given, in an order that its random source decides."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from charlie.blackjack.checking.cases import TABLES
from charlie.blackjack.checking.declared_cards import undeclared_cards
from charlie.blackjack.checking.probe import HANG_SECONDS, Probe
from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.round import Round
from charlie.blackjack.game.stakes import Stake
from charlie.blackjack.plugins.base import Shoe
from charlie.blackjack.plugins.pack import Pack, order_of
from charlie.core.session import Session

ROUNDS = 40
_SEATS = 4
_DECLARE = "return the shoe's cards from `declare_cards`, or counts and `exact` will be wrong"


class _CommittedPack(Pack):
    """Asks for the order after each shuffle, as a live table does, and holds the shoe to it."""

    def __init__(self, probe: Probe, shoe: Shoe, random: Random) -> None:
        super().__init__(shoe, TABLES[probe.table], random)
        self._probe = probe
        self._due: Iterator[Card] | None = None

    def new_round(self, stakes: Sequence[Stake]) -> Round:
        self.draw = self._checked_draw
        return super().new_round(stakes)

    def _shuffle(self, cards: list[Card]) -> None:
        given, self._due = Counter(cards), None
        super()._shuffle(cards)
        order = self._probe.call("order", "committing to its order", partial(order_of, self._shoe))
        if order is None:
            return
        held = Counter(order)
        if card := next((card for card in DECK if held[card] != given[card]), None):
            wrong = f"it holds {held[card]} of {card}, but `shuffle` was given {given[card]}"
            self._probe.find("wrong-order", wrong, key="contents")
        self._due = iter(order)
        self._probe.announce("draw", "dealing a round", HANG_SECONDS)

    def _checked_draw(self) -> Card | None:
        card = self._shoe.draw()
        if self._due and card != (due := next(self._due, None)):
            self._due = None
            wrong = f"it gave {card or 'no card'} where `order` has {due or 'no card'}"
            self._probe.find(
                "wrong-order", f"{wrong}; the first card to be drawn comes first", key="draw"
            )
        return card


def check_shoe(probe: Probe, make: Callable[[], Shoe | None], seed: int) -> None:
    """Deal at the probe's table twice from the same seed, and then as a live table does."""
    rules = TABLES[probe.table]
    first, second = (
        None if (shoe := make()) is None else _deal(probe, Pack(shoe, rules, Random(seed)), seed)
        for _ in range(2)
    )
    if first and second and first != second:
        probe.announce("shuffle", "dealing twice from one seed", HANG_SECONDS)
        probe.find("unrepeatable", "the cards differed; use only the `random` given to `shuffle`")
    if first and (shoe := make()) is not None:
        compare = partial(undeclared_cards, shoe, rules, Random(seed))
        if wrong := probe.call("draw", "dealing whole shoes", compare, set_up=True):
            probe.find("undeclared-cards", f"{wrong}; {_DECLARE}", key="cards")
    if first and (shoe := make()) is not None:
        _deal(probe, _CommittedPack(probe, shoe, Random(seed)), seed)


def _deal(probe: Probe, pack: Pack, seed: int) -> list[Card] | None:
    choices, session = Random(seed), Session(pack)
    dealt: list[Card] = []

    def any_play(round_: Round) -> object:
        return round_.turn and choices.choice(round_.turn.actions)

    for _ in range(ROUNDS):
        findings, probe.round = probe.findings, None
        probe.call("shuffle", "shuffling if it is due", session.open_betting)
        if probe.findings > findings:
            return None
        probe.round = round_ = session.begin([Stake(seat, 5) for seat in range(_SEATS)])
        probe.call("draw", "dealing a round", partial(session.play_out, any_play))
        if probe.findings > findings:
            return None
        probe.send({"round": 1})
        dealt += round_.cards
        # Only one round is counted, as a shoe may put its cards back at any time.
        if round_.voided and len(round_.cards) < len(DECK) // 2:
            probe.find("empty-shoe", "the round was void, because `draw` gave no card")
            return None
        if Counter(round_.cards) - Counter(pack.cards):
            probe.announce("draw", "dealing a round", HANG_SECONDS)
            probe.find("extra-card", f"one round held more of a card than it declares; {_DECLARE}")
    probe.round = None
    return dealt
