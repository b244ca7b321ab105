"""One round of blackjack, without I/O."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol, TypeAlias

from charlie.blackjack.game.actions import (
    DOUBLE,
    HIT,
    INSURANCE_ACTIONS,
    SPLIT,
    STAND,
    Action,
    Outcome,
    offered_action,
)
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.composition import Composition
from charlie.blackjack.game.dealer import dealer_draws, dealer_peeks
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
from charlie.blackjack.game.offers import insurance_cost_cents, offered_actions, offers_insurance
from charlie.blackjack.game.rules import MAX_SEATS, Rules
from charlie.blackjack.game.settlement import (
    closing_outcome,
    insurance_net_cents,
    outcome_of,
    settle_box,
)
from charlie.blackjack.game.side_bets import STAKE_RETURNED, FinishedRound, SideBetResult
from charlie.blackjack.game.stakes import HandInPlay, Stake
from charlie.blackjack.game.turn import Turn
from charlie.core.errors import BadBet, BadCard, IllegalAction, InsufficientFunds, brief
from charlie.core.money import CENTS

# The round's number, and the first hand id and turn number that it may use.
Numbering: TypeAlias = tuple[int, int, int]
# What the side bet of a name wins or loses for a stake, in a round that is played out.
SideBetJudge: TypeAlias = Callable[["Round", Stake, str], SideBetResult]

FIRST_ROUND: Numbering = (1, 1, 1)


class CardSource(Protocol):
    """Where a round's cards come from. The round adds each card that it shows to `seen`."""

    seen: list[Card]

    @property
    def composition(self) -> Composition: ...

    @property
    def draw(self) -> Callable[[], Card | None]:
        """Gives the next card, or `None` when there is none."""

    def reshuffle_discards(self) -> int:
        """Make a new shoe from the discards, and say how many there were."""


class _OutOfCards(Exception):
    pass


class Round:
    """A round: `deal`, then `play` while there is a `turn`, then `settle` unless it is `voided`.

    Each command returns its events, or raises and leaves the round as it was. The object knows
    the hole card, so only its events, `turn_for` and `as_seen_by` may reach a player. Without a
    `judge`, every side bet goes back.
    """

    def __init__(
        self,
        rules: Rules,
        stakes: Sequence[Stake],
        source: CardSource,
        numbering: Numbering = FIRST_ROUND,
        judge: SideBetJudge | None = None,
    ) -> None:
        if not 1 <= len(stakes) <= MAX_SEATS:
            raise BadBet(f"a round takes 1 to {MAX_SEATS} bets, not {len(stakes)}")
        for stake in stakes:
            if stake.free_cents < 0:
                raise InsufficientFunds(f"the bet of seat {stake.seat} is above its bankroll")
        self.rules = rules
        self.stakes = stakes
        self.number, dealer_hand_id, self.next_turn = numbering
        self.next_hand_id = dealer_hand_id + 1
        self.turn: TurnOffered | None = None
        self.voided = False
        self.cards: list[Card] = []
        self.plays: list[Action] = []
        self._source = source
        self._draw, self._seen = source.draw, source.seen
        self._judge = judge
        self._dealer = HandInPlay(dealer_hand_id, 0)
        self._events: list[Event] = []
        self._stake_index = self._hand_index = 0
        self._insuring = self._settled = self._hand_waits = False

    def deal(self) -> list[Event]:
        """Deal the first cards, and go on to the first decision."""
        if self.cards or self.voided:
            raise IllegalAction("the round is already dealt")
        try:
            self._deal_first_cards()
        except _OutOfCards:
            self._run_dry()
        return self._events

    def play(self, choice: object) -> list[Event]:
        """Answer the current `turn`, and go on to the next decision."""
        if (turn := self.turn) is None:
            raise IllegalAction("there is no decision to make")
        action = offered_action(choice, turn.actions)
        self.plays.append(action)
        self.turn = None
        self._events = [Played(turn.seat, turn.hand_id, turn.turn, action)]
        try:
            if self._insuring:
                self._answer_insurance(action)
            else:
                self._make_play(action)
        except _OutOfCards:
            self._run_dry()
        return self._events

    def settle(self) -> list[Event]:
        """Pay the round."""
        if self.turn is not None or self.voided or self._settled or not self.cards:
            raise IllegalAction("only a round that has been played out is settled, and only once")
        rules, dealer = self.rules, self._dealer
        dealer_blackjack = dealer.total == 21 and len(dealer.cards) == 2
        events: list[Event] = []
        for stake in self.stakes:
            total = settle_box(stake, dealer.total, dealer_blackjack, rules)
            for hand in stake.hands:
                assert hand.outcome
                events.append(HandSettled(stake.seat, hand.hand_id, hand.outcome, hand.net_cents))
            if stake.insurance_cents:
                net = insurance_net_cents(stake.insurance_cents, dealer_blackjack)
                events.append(InsuranceSettled(stake.seat, net))
                total += net
            for name in stake.side_bets:
                result = self._judge(self, stake, name) if self._judge else STAKE_RETURNED
                stake.side_results[name] = result
                events.append(SideBetSettled(stake.seat, name, result.line, result.net_cents))
                total += result.net_cents
            stake.net_cents = total
        self._settled = True
        events.append(RoundEnded(self.number))
        return events

    def void(self, reason: str) -> list[Event]:
        """Call the round off. Nobody wins or loses anything."""
        self.voided = True
        self.turn = None
        for stake in self.stakes:
            stake.net_cents = 0
        return [RoundVoided(self.number, reason)]

    @property
    def next_numbering(self) -> Numbering:
        """The numbers with which the table's next round carries on."""
        return self.number + 1, self.next_hand_id, self.next_turn

    @property
    def upcard(self) -> Card:
        return self._dealer.cards[0]

    def show_clock(self, seconds: float) -> None:
        """Put the time allowed on the event that offers the open turn."""
        assert self.turn is not None
        self.turn.seconds_left = seconds

    def describe_turn(self) -> str:
        """The seat that must decide, and its hand."""
        stake = self.stakes[self._stake_index]
        return f"seat {stake.seat} with {stake.hands[self._hand_index].freeze()}"

    def turn_for(self, random: Random) -> Turn:
        """The current decision, as a bot gets it."""
        assert self.turn is not None
        stake = self.stakes[self._stake_index]
        hand = stake.hands[self._hand_index].freeze()
        return Turn(
            self.rules,
            tuple(self._seen),
            stake.free_cents,
            random,
            hand,
            self._dealer.cards[0],
            self.turn.actions,
            stake.chips,
            tuple(held.freeze() for held in stake.hands) if hand.from_split else (hand,),
            self._source.composition,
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
            tuple(
                outcome_of(hand, dealer.total, dealer.is_blackjack, self.rules)
                for hand in stake.hands
            ),
            dealer,
        )

    def _deal_first_cards(self) -> None:
        dealer, hands, seat_hands = self._dealer, [], []
        for stake in self.stakes:
            hand = HandInPlay(self.next_hand_id, stake.chips * CENTS)
            self.next_hand_id += 1
            stake.hands.append(hand)
            hands.append(hand)
            seat_hands.append(SeatHand(stake.seat, hand.hand_id))
        self._events.append(RoundStarted(self.number, seat_hands, dealer.hand_id))
        for hand in hands:
            self._deal_to(hand)
        self._deal_to(dealer)
        for hand in hands:
            self._deal_to(hand)
        if dealer_peeks(self.rules):
            self._deal_to(dealer, face_up=False)
        for stake in self.stakes:
            hand = stake.hands[0]
            stake.first_cards = tuple(hand.cards)
            if outcome := closing_outcome(hand, self.rules):
                self._close(stake, hand, outcome)
        self._insuring = offers_insurance(dealer.cards[0], self.rules)
        self._offer_insurance()

    def _offer(self, stake: Stake, hand: HandInPlay, actions: tuple[Action, ...]) -> None:
        self.turn = TurnOffered(stake.seat, hand.hand_id, self.next_turn, actions)
        self.next_turn += 1
        self._events.append(self.turn)

    def _offer_insurance(self) -> None:
        """Ask the next seat that can insure. After the last, the dealer peeks and play begins."""
        while self._insuring and self._stake_index < len(self.stakes):
            stake = self.stakes[self._stake_index]
            hand = stake.hands[0]
            if stake.free_cents >= insurance_cost_cents(hand.stake_cents):
                self._offer(stake, hand, INSURANCE_ACTIONS)
                return
            self._stake_index += 1
        self._insuring = False
        self._stake_index = 0
        if self._dealer.total == 21:
            self._play_dealer()
        else:
            self._offer_play()

    def _answer_insurance(self, action: Action) -> None:
        stake = self.stakes[self._stake_index]
        if action is Action.INSURE:
            stake.insurance_cents = insurance_cost_cents(stake.hands[0].stake_cents)
            stake.spend(stake.insurance_cents)
        self._stake_index += 1
        self._offer_insurance()

    def _offer_play(self) -> None:
        """Ask the next hand that has a choice. After the last, the dealer plays."""
        while self._stake_index < len(self.stakes):
            stake = self.stakes[self._stake_index]
            while self._hand_index < len(stake.hands):
                hand = stake.hands[self._hand_index]
                if hand.outcome is None:
                    if hand.from_split and len(hand.cards) == 1:
                        self._deal_to(hand)
                    if actions := offered_actions(hand, stake, self.rules, self._dealer.cards[0]):
                        self._offer(stake, hand, actions)
                        return
                    self._hand_waits = True
                self._hand_index += 1
            self._stake_index += 1
            self._hand_index = 0
        self._play_dealer()

    def _make_play(self, action: Action) -> None:
        stake = self.stakes[self._stake_index]
        hand = stake.hands[self._hand_index]
        if action is STAND:
            self._hand_index += 1
            self._hand_waits = True
        elif action is HIT:
            self._hit(stake, hand)
        elif action is DOUBLE:
            stake.spend(hand.stake_cents)
            hand.stake_cents *= 2
            self._hit(stake, hand)
            self._hand_index += 1
            self._hand_waits |= hand.outcome is None
        elif action is SPLIT:
            self._split(stake, hand)
        else:
            self._close(stake, hand, Outcome.SURRENDER)
        self._offer_play()

    def _hit(self, stake: Stake, hand: HandInPlay) -> None:
        self._deal_to(hand)
        if outcome := closing_outcome(hand, self.rules):
            self._close(stake, hand, outcome)

    def _split(self, stake: Stake, pair: HandInPlay) -> None:
        stake.spend(pair.stake_cents)
        halves = [HandInPlay(i, pair.stake_cents, True) for i in (pair.hand_id, self.next_hand_id)]
        for half, card in zip(halves, pair.cards, strict=True):
            half.add(card)
        stake.hands[self._hand_index : self._hand_index + 1] = halves
        self._events.append(HandSplit(stake.seat, pair.hand_id, self.next_hand_id))
        self.next_hand_id += 1

    def _close(self, stake: Stake, hand: HandInPlay, outcome: Outcome) -> None:
        hand.outcome = outcome
        self._events.append(HandClosed(stake.seat, hand.hand_id, outcome))

    def _play_dealer(self) -> None:
        dealer = self._dealer
        if len(dealer.cards) == 2:
            self._seen.append(dealer.cards[1])
            self._events.append(HoleRevealed(dealer.hand_id, dealer.cards[1]))
        else:
            self._deal_to(dealer)
        while self._hand_waits and dealer_draws(dealer.total, dealer.soft, self.rules):
            self._deal_to(dealer)

    def _deal_to(self, hand: HandInPlay, face_up: bool = True) -> None:
        card = self._draw()
        if not isinstance(card, Card):
            card = self._card_instead_of(card)
        self.cards.append(card)
        hand.add(card)
        if face_up:
            self._seen.append(card)
        self._events.append(CardDealt(hand.hand_id, card if face_up else None))

    def _card_instead_of(self, drawn: object) -> Card:
        if drawn is None and (discards := self._source.reshuffle_discards()):
            self._events.append(Shuffled(discards, discards_only=True))
            drawn = self._draw()
        if isinstance(drawn, Card):
            return drawn
        if drawn is None:
            raise _OutOfCards
        raise BadCard(f"the shoe drew {brief(drawn)}, which is not a charlie.Card")

    def _run_dry(self) -> None:
        self._events += self.void("the shoe ran out of cards")
