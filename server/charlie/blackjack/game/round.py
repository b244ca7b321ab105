"""One round of blackjack, without I/O."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Protocol

from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action, Outcome
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.composition import Composition
from charlie.blackjack.game.events import (
    CardDealt,
    Event,
    HandClosed,
    HandSettled,
    HandSplit,
    HoleRevealed,
    InsuranceSettled,
    Played,
    RoundEnded,
    RoundStarted,
    RoundVoided,
    SeatHand,
    Shuffled,
    SideBetSettled,
    TurnOffered,
)
from charlie.blackjack.game.offers import offered_actions
from charlie.blackjack.game.rules import MAX_SEATS, Rules
from charlie.blackjack.game.settlement import net_cents_of, outcome_of
from charlie.blackjack.game.side_bets import FinishedRound, SideBetResult
from charlie.blackjack.game.stakes import HandInPlay, Stake
from charlie.blackjack.game.turn import Turn, seen_so_far
from charlie.core.errors import (
    BadBet,
    BadCard,
    IllegalAction,
    InsufficientFunds,
    brief,
    not_on_offer,
)
from charlie.core.money import CENTS

_HIT, _STAND, _DOUBLE, _SPLIT, _SURRENDER, _INSURE, _DECLINE = Action
_BLACKJACK, _BUST = Outcome.BLACKJACK, Outcome.BUST
_ACTIONS: dict[str, Action] = {action.value: action for action in Action}


class CardSource(Protocol):
    """Where a round's cards come from."""

    @property
    def draw(self) -> Callable[[], Card | None]:
        """Gives the next card, or `None` when there is none."""

    def reshuffle_discards(self) -> int:
        """Make a new shoe from the discards, and say how many there were."""


class _OutOfCards(Exception):
    pass


class Round:
    """`deal`, then `play` while there is a `turn`, then `settle` unless it is `voided`.

    Each command returns its events, or raises and leaves the round as it was. The object knows
    the hole card, so only its events, `turn_for` and `as_seen_by` may reach a player. Where
    nobody listens, clearing `heard` saves making the commonest events.
    """

    __slots__ = (
        "_dealer",
        "_dealer_draws",
        "_draw",
        "_events",
        "_hand_index",
        "_insuring",
        "_settled",
        "_source",
        "_stake_index",
        "cards",
        "heard",
        "next_hand_id",
        "next_turn",
        "number",
        "plays",
        "rules",
        "shown",
        "stakes",
        "turn",
        "voided",
    )

    def __init__(
        self,
        rules: Rules,
        stakes: Sequence[Stake],
        source: CardSource,
        number: int = 1,
        first_hand_id: int = 1,
        first_turn: int = 1,
    ) -> None:
        if not 1 <= len(stakes) <= MAX_SEATS:
            raise BadBet(f"a round takes 1 to {MAX_SEATS} bets, not {len(stakes)}")
        for stake in stakes:
            if stake.free_cents < 0:
                raise InsufficientFunds(f"the bet of seat {stake.seat} is above its bankroll")
        self.rules = rules
        self.stakes = stakes
        self.number = number
        self.next_hand_id = first_hand_id + 1
        self.next_turn = first_turn
        self.turn: TurnOffered | None = None
        self.voided = False
        self.heard = True
        self.cards: list[Card] = []
        self.shown: list[Card] = []
        self.plays: list[Action] = []
        self._source = source
        self._draw = source.draw
        self._dealer = HandInPlay(first_hand_id, 0)
        self._stake_index = self._hand_index = 0
        self._insuring = self._settled = self._dealer_draws = False

    def deal(self) -> list[Event]:
        """Deal the first cards, and go on to the first decision."""
        if self.cards or self.voided:
            raise IllegalAction("the round is already dealt")
        stakes, dealer = self.stakes, self._dealer
        hands = []
        for stake in stakes:
            hand = HandInPlay(self.next_hand_id, stake.chips * CENTS)
            stake.hands.append(hand)
            hands.append(hand)
            self.next_hand_id += 1
        events: list[Event] = []
        if self.heard:
            first_hands = [SeatHand(stake.seat, stake.hands[0].hand_id) for stake in stakes]
            events.append(RoundStarted(self.number, first_hands, dealer.hand_id))
        self._events = events
        try:
            for hand in [*hands, dealer, *hands]:
                self._deal_to(hand)
            if self.rules.hole_card == "peek":
                if type(hole := self._draw()) is not Card:
                    hole = self._card_instead_of(hole)
                self.cards.append(hole)
                dealer.add(hole)
                if self.heard:
                    events.append(CardDealt(dealer.hand_id, None))
            for stake in stakes:
                hand = stake.hands[0]
                stake.first_cards = tuple(hand.cards)
                if hand.total == 21:
                    self._close(stake, hand, _BLACKJACK)
            self._insuring = dealer.cards[0].value == 1 and self.rules.insurance
            if self._insuring or dealer.total == 21:
                self._offer_insurance()
            else:
                self._offer_play()
        except _OutOfCards:
            self._run_dry()
        if self.turn is not None:
            self.next_turn += 1
            if self.heard:
                events.append(self.turn)
        return events

    def play(self, choice: Action | str) -> list[Event]:
        """Answer the current `turn`, and go on to the next decision."""
        turn = self.turn
        if turn is not None and type(choice) is Action and choice in turn.actions:
            action = choice
        else:
            action = self.check(choice)
        assert turn is not None
        stake = self.stakes[self._stake_index]
        hand = stake.hands[self._hand_index]
        self.plays.append(action)
        self.turn = None
        events: list[Event] = []
        if self.heard:
            events.append(Played(stake.seat, hand.hand_id, turn.turn, action))
        self._events = events
        try:
            if self._insuring:
                if action is _INSURE:
                    stake.insurance_cents = hand.stake_cents // 2
                    stake.free_cents -= stake.insurance_cents
                self._stake_index += 1
            elif action is _STAND:
                self._hand_index += 1
                self._dealer_draws = True
            elif action is _HIT:
                self._hit(stake, hand)
            elif action is _DOUBLE:
                stake.free_cents -= hand.stake_cents
                hand.stake_cents *= 2
                self._hit(stake, hand)
                self._hand_index += 1
                self._dealer_draws |= hand.outcome is None
            elif action is _SPLIT:
                self._split(stake, hand)
            else:
                self._close(stake, hand, Outcome.SURRENDER)
            if self._insuring:
                self._offer_insurance()
            else:
                self._offer_play()
        except _OutOfCards:
            self._run_dry()
        if self.turn is not None:
            self.next_turn += 1
            if self.heard:
                events.append(self.turn)
        return events

    def check(self, choice: object) -> Action:
        """The action that `choice` names; raises `IllegalAction` unless it is on offer."""
        if self.turn is None:
            raise IllegalAction("there is no decision to make")
        action = _ACTIONS.get(choice) if isinstance(choice, str) else None
        if action is None or action not in self.turn.actions:
            raise not_on_offer(action or choice, self.turn.actions)
        return action

    def settle(
        self, side_results: Mapping[tuple[int, str], SideBetResult] | None = None
    ) -> list[Event]:
        """Pay the round. `side_results` has every side bet, by seat and name."""
        if self.turn is not None or self.voided or self._settled or not self.cards:
            raise IllegalAction("only a round that has been played out is settled, and only once")
        rules, dealer = self.rules, self._dealer
        dealer_blackjack = dealer.total == 21 and len(dealer.cards) == 2
        events: list[Event] = []
        for stake in self.stakes:
            total = 0
            for hand in stake.hands:
                outcome = hand.outcome = outcome_of(hand, dealer.total, dealer_blackjack)
                net = net_cents_of(outcome, hand.stake_cents, rules)
                if self.heard:
                    events.append(HandSettled(stake.seat, hand.hand_id, outcome, net))
                total += net
            if stake.insurance_cents:
                net = stake.insurance_cents * (2 if dealer_blackjack else -1)
                events.append(InsuranceSettled(stake.seat, net))
                total += net
            for name in stake.side_bets:
                result = (side_results or {})[stake.seat, name]
                events.append(SideBetSettled(stake.seat, name, result.line, result.net_cents))
                total += result.net_cents
            stake.net_cents = total
        self._settled = True
        if self.heard:
            events.append(RoundEnded(self.number))
        return events

    def void(self, reason: str) -> list[Event]:
        """Call the round off. Nobody wins or loses anything."""
        self.voided = True
        self.turn = None
        for stake in self.stakes:
            stake.net_cents = 0
        return [RoundVoided(self.number, reason)]

    def turn_for(
        self, seen_before: Sequence[Card], random: Random, composition: Composition = None
    ) -> Turn:
        """The current decision for a bot, given the cards seen in the shoe's earlier rounds."""
        assert self.turn is not None
        stake = self.stakes[self._stake_index]
        hand = stake.hands[self._hand_index].freeze()
        return Turn(
            self.rules,
            seen_so_far(seen_before, self.shown),
            stake.free_cents,
            random,
            hand,
            self._dealer.cards[0],
            self.turn.actions,
            stake.chips,
            tuple([held.freeze() for held in stake.hands]) if hand.from_split else (hand,),
            composition=composition,
        )

    def as_seen_by(self, stake: Stake) -> FinishedRound:
        """The played-out round, for a seat's side bets."""
        if self.turn is not None or self.voided or not self.cards:
            raise IllegalAction("the round has not been played out")
        dealer = self._dealer.freeze()
        return FinishedRound(
            self.rules,
            stake.first_cards,
            tuple(hand.freeze() for hand in stake.hands),
            tuple(outcome_of(hand, dealer.total, dealer.is_blackjack) for hand in stake.hands),
            dealer,
        )

    def _offer_insurance(self) -> None:
        while self._insuring and self._stake_index < len(self.stakes):
            stake = self.stakes[self._stake_index]
            hand = stake.hands[0]
            if stake.free_cents >= hand.stake_cents // 2:
                self.turn = TurnOffered(stake.seat, hand.hand_id, self.next_turn, INSURANCE_ACTIONS)
                return
            self._stake_index += 1
        self._insuring = False
        self._stake_index = 0
        if self._dealer.total == 21:
            self._play_dealer()
        else:
            self._offer_play()

    def _offer_play(self) -> None:
        stakes, index = self.stakes, self._hand_index
        while True:
            stake = stakes[self._stake_index]
            hands = stake.hands
            while index < len(hands):
                hand = hands[index]
                if hand.outcome is None:
                    if hand.from_split and len(hand.cards) == 1:
                        self._deal_to(hand)
                    if actions := offered_actions(hand, stake, self.rules):
                        self._hand_index = index
                        self.turn = TurnOffered(stake.seat, hand.hand_id, self.next_turn, actions)
                        return
                    self._dealer_draws = True
                index += 1
            if stake is stakes[-1]:
                self._play_dealer()
                return
            self._stake_index += 1
            index = 0

    def _hit(self, stake: Stake, hand: HandInPlay) -> None:
        self._deal_to(hand)
        if hand.total > 21:
            self._close(stake, hand, _BUST)
        elif len(hand.cards) == self.rules.charlie_cards:
            self._close(stake, hand, Outcome.CHARLIE)

    def _split(self, stake: Stake, pair: HandInPlay) -> None:
        stake.free_cents -= pair.stake_cents
        halves = [HandInPlay(i, pair.stake_cents, True) for i in (pair.hand_id, self.next_hand_id)]
        for half, card in zip(halves, pair.cards, strict=True):
            half.add(card)
        stake.hands[self._hand_index : self._hand_index + 1] = halves
        self._events.append(HandSplit(stake.seat, pair.hand_id, self.next_hand_id))
        self.next_hand_id += 1

    def _close(self, stake: Stake, hand: HandInPlay, outcome: Outcome) -> None:
        hand.outcome = outcome
        if self.heard:
            self._events.append(HandClosed(stake.seat, hand.hand_id, outcome))

    def _play_dealer(self) -> None:
        dealer = self._dealer
        if len(dealer.cards) == 2:
            self.shown.append(dealer.cards[1])
            if self.heard:
                self._events.append(HoleRevealed(dealer.hand_id, dealer.cards[1]))
        else:
            self._deal_to(dealer)
        while self._dealer_draws and (
            dealer.total < 17 or (dealer.total == 17 and dealer.soft and self.rules.hit_soft_17)
        ):
            self._deal_to(dealer)

    def _deal_to(self, hand: HandInPlay) -> None:
        if type(card := self._draw()) is not Card:
            card = self._card_instead_of(card)
        self.cards.append(card)
        self.shown.append(card)
        if card.value == 1 or hand.soft:
            hand.add(card)
        else:  # Most cards, for which a call is a measurable cost.
            hand.cards.append(card)
            hand.total += card.value
        if self.heard:
            self._events.append(CardDealt(hand.hand_id, card))

    def _card_instead_of(self, drawn: object) -> Card:
        if drawn is None and (discards := self._source.reshuffle_discards()):
            self._events.append(Shuffled(discards, discards_only=True))
            drawn = self._draw()
        if type(drawn) is Card:
            return drawn
        if drawn is None:
            raise _OutOfCards
        raise BadCard(f"the shoe drew {brief(drawn)}, which is not a charlie.Card")

    def _run_dry(self) -> None:
        self._events += self.void("the shoe ran out of cards")
