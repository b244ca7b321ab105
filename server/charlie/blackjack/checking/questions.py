"""Putting one question to a plugin, which is given as a class, an instance or a spec."""

from collections.abc import Iterable, Sequence
from os import PathLike
from random import Random
from typing import Any, TypeAlias, TypedDict, Unpack

from charlie.blackjack.game.actions import INSURANCE_ACTIONS, Action
from charlie.blackjack.game.cards import Card, parse_cards
from charlie.blackjack.game.hand import Hand
from charlie.blackjack.game.offers import insurance_cost_cents, offered_actions, offers_insurance
from charlie.blackjack.game.rules import Rules, RulesLike, as_rules
from charlie.blackjack.game.settlement import closing_outcome, outcome_of
from charlie.blackjack.game.side_bets import FinishedRound
from charlie.blackjack.game.stakes import HandInPlay, Stake
from charlie.blackjack.game.turn import Betting, Turn
from charlie.blackjack.plugins.base import Advice, Advisor, Bot, Shoe, SideBet
from charlie.blackjack.plugins.calls import (
    BotAsAdvisor,
    ask_action,
    ask_advice,
    ask_bet,
    judge_side_bet,
)
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.pack import cards_of
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.setup import Source, make
from charlie.core.errors import BadCard, CharlieError, brief, unknown
from charlie.core.money import CENTS, Bet, BetLimits

Cards: TypeAlias = str | Iterable[str]


class Situation(TypedDict, total=False):
    """What surrounds a hand. `bankroll` is the chips not yet staked."""

    rules: RulesLike
    seen: Cards
    from_split: bool
    bankroll: int
    bet: int
    seed: int


def play(bot: Source[Bot], hand: Cards, upcard: str, **situation: Unpack[Situation]) -> Action:
    """The bot's play. Raises `CharlieError` if the table would not offer it.

    >>> play("dealer", "T 6", "T") == "hit"
    True
    """
    turn = _turn(hand, upcard, situation, insuring=False)
    return ask_action(_prepared(Kind.BOT, bot, turn.rules), turn)


def insure(bot: Source[Bot], hand: Cards, **situation: Unpack[Situation]) -> bool:
    """Whether the bot insures the hand against an ace."""
    turn = _turn(hand, "A", situation, insuring=True)
    return ask_action(_prepared(Kind.BOT, bot, turn.rules), turn) is Action.INSURE


def advise(
    advisor: Source[Advisor] | Source[Bot],
    hand: Cards,
    upcard: str,
    *,
    insurance: bool = False,
    **situation: Unpack[Situation],
) -> Advice | None:
    """The advice on a play, or with `insurance` on the offer of insurance."""
    turn = _turn(hand, upcard, situation, insuring=insurance)
    made = _prepared(Kind.ADVISOR, advisor, turn.rules)
    return ask_advice(made if isinstance(made, Advisor) else BotAsAdvisor(made), turn)


def bet(
    bot: Source[Bot],
    *,
    rules: RulesLike = "classic",
    seen: Cards = "",
    bankroll: int = 1000,
    min_bet: int = 5,
    max_bet: int = 500,
    side_bets: Sequence[str] = (),
    seed: int = 0,
) -> int | Bet:
    """The chips that the bot bets, 0 if it sits out, or a `Bet` if it places side bets."""
    rules, offered = as_rules(rules), tuple(side_bets)
    betting = Betting(
        rules, parse_cards(seen), bankroll * CENTS, Random(seed), min_bet, max_bet, offered
    )
    placed = ask_bet(_prepared(Kind.BOT, bot, rules), betting, BetLimits(min_bet, max_bet, offered))
    if placed is None:
        return 0
    return placed if placed.side_bets else placed.chips


def winning_line(
    side_bet: Source[SideBet], hand: Cards, dealer: Cards = "T 7", *, rules: RulesLike = "classic"
) -> str | None:
    """The line that the side bet wins, or `None`. The dealer's first card is the upcard."""
    held, house = _held(hand), Hand.of(dealer)
    if not house.cards:
        raise BadCard("the dealer needs at least an upcard")
    table = as_rules(rules)
    mine = held.freeze()
    held.outcome = closing_outcome(held, table)
    outcome = outcome_of(held, house.total, house.is_blackjack, table)
    finished = FinishedRound(table, mine.cards[:2], (mine,), (outcome,), house)
    return judge_side_bet(_made(Kind.SIDE_BET, side_bet), finished, 1).line


def deal(shoe: Source[Shoe], *, rules: RulesLike = "classic", seed: int = 0) -> list[Card]:
    """The cards that a shuffled shoe deals until it wants a shuffle: one at least, all at most."""
    rules, made = as_rules(rules), _made(Kind.SHOE, shoe)
    full = cards_of(made, rules)
    made.shuffle(list(full), rules, Random(seed))
    cards: list[Card] = []
    while len(cards) < len(full) and (card := made.draw()) is not None:
        if type(card) is not Card:
            raise BadCard(f"the shoe drew {brief(card)}, which is not a charlie.Card")
        cards.append(card)
        if made.wants_shuffle():
            break
    return cards


def _turn(cards: Cards, upcard: str, situation: Situation, *, insuring: bool) -> Turn:
    for key in situation:
        if key not in Situation.__annotations__:
            raise CharlieError(unknown("option", key, Situation.__annotations__))
    rules, up = as_rules(situation.get("rules", "classic")), Card(upcard)
    chips = situation.get("bet", 5)
    held = _held(cards, chips, situation.get("from_split", False))
    stake = Stake(0, chips, (situation.get("bankroll", 1000) + chips) * CENTS)
    stake.hands.append(held)
    if held.from_split:
        stake.hands.append(HandInPlay(2, held.stake_cents, True))
        stake.hands[1].add(held.cards[0])
    hand = held.freeze()
    actions: tuple[Action, ...] = ()
    if insuring:
        fresh = len(hand) == 2 and not hand.from_split
        affordable = stake.free_cents >= insurance_cost_cents(chips * CENTS)
        if fresh and affordable and offers_insurance(up, rules):
            actions = INSURANCE_ACTIONS
    elif not closing_outcome(held, rules):
        actions = offered_actions(held, stake, rules, up)
    if not actions:
        what = "insurance" if insuring else "play"
        raise CharlieError(f"this table offers no {what} to {hand} against {up}")
    hands = tuple(each.freeze() for each in stake.hands)
    seen = (*parse_cards(situation.get("seen", "")), up, *(c for h in hands for c in h.cards))
    random = Random(situation.get("seed", 0))
    return Turn(rules, seen, stake.free_cents, random, hand, up, actions, chips, hands)


def _held(cards: Cards, chips: int = 1, from_split: bool = False) -> HandInPlay:
    held = HandInPlay(1, chips * CENTS, from_split)
    for card in parse_cards(cards):
        held.add(card)
    if len(held.cards) < 2:
        raise BadCard(f"a hand is two or more cards, such as 'T 6', not {brief(cards)}")
    return held


def _made(kind: Kind, source: object) -> Any:
    named = isinstance(source, str | PathLike)
    return make(kind, source, BlackjackRegistry.discover() if named else BlackjackRegistry())


def _prepared(kind: Kind, source: object, rules: Rules) -> Any:
    plugin = _made(kind, source)
    plugin.prepare(rules)
    return plugin
