"""Marking a counter's answers and bets, and pricing the wrong ones."""

from random import Random

from charlie.blackjack.coaching.methods import Method
from charlie.blackjack.game.cards import DECK
from charlie.blackjack.game.composition import size_of
from charlie.blackjack.game.turn import Betting
from charlie.blackjack.protocol.coach import CoachedShoe, CountAnswer, Mark, PlacedBets
from charlie.core.money import CENTS


def mark_answer(method: Method, answer: CountAnswer) -> Mark:
    """A wrong answer costs what the bet that it leads to would have cost."""
    count, given = method.count, answer.given
    running = count.running_at(_betting(method, answer))
    unseen = max(size_of(method.rules.decks, answer.composition) - len(answer.seen), 1)
    value = count.value(running, unseen)
    expected: float
    if answer.kind == "running":
        expected, right, believed = running, given == running, count.value(given, unseen)
    elif answer.kind == "decks":
        expected = count.divisor(unseen) / len(DECK)
        right = given == expected or abs(given - unseen / len(DECK)) <= method.deck_tolerance
        believed = count.value(running, round(given * len(DECK)))
    else:
        right = any(given == each.value(running, unseen) for each in method.counts)
        expected, believed = value, round(given)
    playbook = method.with_ramp(answer.min_bet, answer.max_bet)
    due, bet = (playbook.bet_at(each, answer.min_bet) for each in (value, believed))
    return Mark(
        answer.kind, right, expected, value, 0 if right else _cost(method, value, due - bet)
    )


def mark_bets(method: Method, placed: PlacedBets) -> Mark:
    """Each box should hold the ramp's bet, or its share of a bankroll that is short of that."""
    playbook = method.with_ramp(placed.min_bet, placed.max_bet)
    affordable = placed.bankroll // len(placed.bets)
    values = [count.at(_betting(method, placed)) for count in method.counts]
    dues = [min(playbook.bet_at(value, placed.min_bet), affordable) for value in values]
    for value, due in zip(values, dues, strict=True):
        if all(bet == due for bet in placed.bets):
            return Mark("bet", True, due, value, 0)
    cost = sum(_cost(method, values[0], dues[0] - bet) for bet in placed.bets)
    return Mark("bet", False, dues[0], values[0], cost)


def _cost(method: Method, count: int, chips_short: int) -> int:
    # Too much at an advantage adds risk and loses no EV, so it is wrong but costs nothing.
    return max(round(chips_short * method.edge_at(count) * CENTS), 0)


def _betting(method: Method, shoe: CoachedShoe) -> Betting:
    seen, limits = tuple(shoe.seen), (shoe.min_bet, shoe.max_bet)
    return Betting(method.rules, seen, 0, Random(0), *limits, (), shoe.composition)
