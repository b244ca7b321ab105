"""Turns what a table shows into proofs. `js/game/witness.js` is its twin."""

from charlie.blackjack.game import events as ev
from charlie.blackjack.game.cards import DECK, Card
from charlie.blackjack.game.composition import size_of
from charlie.blackjack.game.fairness import Dealt, Proof
from charlie.blackjack.game.view import TableView


class Witness:
    """Notes each card's place in its shoe.

    `unrevealed` lists the shoes whose reveal it may have missed, and `withheld` those whose reveal
    fell due before its eyes and did not come.
    """

    def __init__(self) -> None:
        self.unrevealed: list[str] = []
        self.withheld: list[str] = []
        self._decks = 0
        self._composition: dict[Card, int] | None = None
        self._open: list[Proof] = []
        self._current: Proof | None = None
        self._dealt = 0
        self._hole: tuple[Proof, int] | None = None
        self._discard_count = 0
        self._last_order: list[Card] | None = None

    def join(self, decks: int, view: TableView) -> None:
        """Start from a snapshot, or carry on from one after a lost connection."""
        known = next((shoe for shoe in self._open if shoe.commitment == view.commitment), None)
        self.unrevealed += self._give_up(but=known)
        self._decks, self._composition, self._hole = decks, view.composition, None
        size = view.cards_dealt + view.cards_in_shoe
        if known is None:
            short = size < size_of(decks, view.composition) and view.phase in ("playing", "settled")
            self._begin(view.commitment, size, discards_only=short)
        self._dealt = view.cards_dealt

    def see(self, event: ev.Event) -> Proof | None:
        """The proof that this event completes, if any."""
        match event:
            case ev.Shuffled():
                if not event.discards_only:
                    self.withheld += self._give_up()
                    self._decks = self._decks or max(event.cards // len(DECK), 1)
                    self._composition = event.composition
                self._begin(event.commitment, event.cards, discards_only=event.discards_only)
            case ev.RoundStarted():
                self.withheld += self._give_up(but=self._current)
                self._hole = None
            case ev.CardDealt() if self._current:
                self._dealt += 1
                if event.card:
                    self._current.dealt.append(Dealt(self._dealt, event.card))
                else:
                    self._hole = (self._current, self._dealt)
            case ev.HoleRevealed() if self._hole:
                shoe, position = self._hole
                shoe.dealt.append(Dealt(position, event.card))
            case ev.ShoeRevealed():
                return self._complete(event)
        return None

    def _begin(self, commitment: str | None, size: int, *, discards_only: bool) -> None:
        self._current, self._dealt, self._last_order = None, 0, None
        self._discard_count = size
        if commitment is not None and self._decks:
            self._current = Proof(
                commitment, self._decks, "", [], [], discards_only, composition=self._composition
            )
            self._open.append(self._current)

    def _give_up(self, but: Proof | None = None) -> list[str]:
        given_up = [shoe.commitment for shoe in self._open if shoe is not but]
        self._open = [shoe for shoe in self._open if shoe is but]
        return given_up

    def _complete(self, event: ev.ShoeRevealed) -> Proof | None:
        before, self._last_order = self._last_order, event.cards
        if not self._open:
            return None
        # Shoes are revealed in turn, and each is held to the hash published before its deal.
        awaited = [shoe.commitment for shoe in self._open]
        skipped = awaited.index(event.commitment) if event.commitment in awaited else 0
        self.withheld += awaited[:skipped]
        del self._open[:skipped]
        shoe = self._open[0]
        if shoe.discards_only and before is None and shoe.commitment != event.commitment:
            return None  # The shoe that ran dry before this witness came.
        del self._open[0]
        shoe.salt, shoe.order = event.salt, list(event.cards)
        shoe.dealt.sort(key=lambda dealt: dealt.position)
        if shoe.discards_only and before is not None:
            shoe.discards = before[: self._discard_count]
        return shoe
