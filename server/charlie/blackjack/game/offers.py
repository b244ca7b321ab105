"""Which plays a hand is offered. The round accepts these and nothing else."""

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import Card
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.game.stakes import HandInPlay, Stake

DOUBLE_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11)}

_HIT_OR_STAND = (Action.HIT, Action.STAND)
_STAND_OR_SPLIT = (Action.STAND, Action.SPLIT)
_HIT_STAND_OR_DOUBLE = (*_HIT_OR_STAND, Action.DOUBLE)
_SPLIT, _SURRENDER = (Action.SPLIT,), (Action.SURRENDER,)


def offers_insurance(upcard: Card, rules: Rules) -> bool:
    """Whether the seats that can afford it are offered insurance."""
    return upcard.value == 1 and rules.insurance


def insurance_cost_cents(bet_cents: int) -> int:
    """The stake that insures a bet."""
    return bet_cents // 2


def offered_actions(
    hand: HandInPlay, stake: Stake, rules: Rules, upcard: Card
) -> tuple[Action, ...]:
    """The plays for an open hand of two or more cards; none if it stands by itself."""
    if hand.total == 21 and not (rules.charlie_cards and hand.soft):
        return ()
    cards = hand.cards
    if len(cards) > 2:
        return _HIT_OR_STAND
    affordable = stake.free_cents >= hand.stake_cents
    split_ace = hand.from_split and cards[0].value == 1
    may_split = (
        cards[0].value == cards[1].value
        and affordable
        and len(stake.hands) < rules.max_hands
        and (rules.resplit_aces or not split_ace)
    )
    if split_ace and not rules.hit_split_aces:
        return _STAND_OR_SPLIT if may_split else ()
    may_double = (
        affordable
        and (rules.double_after_split or not hand.from_split)
        and (rules.double_on == "any" or hand.total in DOUBLE_TOTALS[rules.double_on])
    )
    actions: tuple[Action, ...] = _HIT_STAND_OR_DOUBLE if may_double else _HIT_OR_STAND
    if may_split:
        actions += _SPLIT
    barred = rules.surrender == "none" or (rules.surrender == "early-ten" and upcard.value == 1)
    if not (barred or hand.from_split):
        actions += _SURRENDER
    return actions
