"""Chips won by every candidate on the same deals."""

from dataclasses import dataclass

import numpy as np

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.game import (
    DEALER_BLACKJACK,
    DEALER_DRAWS,
    NO_CARDS,
    NO_RESULT,
    WAITING,
    Array,
    Game,
    compile_rules,
)
from charlie.blackjack.kernel.pieces import (
    FINISHED,
    MOST_HANDS,
    dealer_with_card,
    play_dealer,
    take_action,
    with_card,
)
from charlie.blackjack.kernel.shoe import Shoe, at, begin_round, draw, new_shoe
from charlie.blackjack.solver.compiled import kernel
from charlie.blackjack.solver.hands import ACE
from charlie.core.money import CENTS

_BET_CENTS = 1_000_000 * CENTS


@dataclass(frozen=True, slots=True)
class Trial:
    """Deals against one upcard. `plays` is by state and candidate."""

    rules: Rules
    upcard: int
    plays: Array
    deals: int
    boost: float
    seed: str


@dataclass(frozen=True, slots=True)
class Winnings:
    """Bets won by each candidate: on the deals as they came, and per round at their true odds."""

    as_dealt: Array
    per_round: Array


def run_trial(trial: Trial) -> Winnings:
    compiled = compile_rules(trial.rules)
    gains = compiled.game.gain.tolist()
    bets = [compiled.net_cents(NO_RESULT + gain, _BET_CENTS) / _BET_CENTS for gain in gains]
    shoe = new_shoe(trial.rules.replace(penetration=0), trial.seed)
    shoe = shoe._replace(cards=np.delete(shoe.cards, np.argmax(shoe.cards == trial.upcard)))
    won, dealt = np.zeros((2, trial.plays.shape[1])), np.zeros(2, np.int64)
    endings = np.zeros(MOST_HANDS, np.int64)
    deal = (trial.upcard, trial.deals, 1 / trial.boost)
    _play_deals(compiled.game, shoe, deal, trial.plays, np.array(bets), endings, won, dealt)
    weights = np.array([trial.boost, 1])
    # Summed by hand: a matrix product may round differently from one machine to the next.
    per_round = (won[0] * trial.boost + won[1]) / (weights * dealt).sum()
    return Winnings(won[0] + won[1], per_round)


@kernel
def _play_deals(
    game: Game,
    shoe: Shoe,
    deal: tuple[int, int, float],
    plays: Array,
    bets: Array,
    endings: Array,
    won: Array,
    dealt: Array,
) -> None:
    """`won` and `dealt` are split into plain hands, and pairs and soft hands."""
    upcard, deals, share_of_plain_hands = deal
    position, credit = 0, 0.0
    while dealt[0] + dealt[1] < deals:
        position = begin_round(shoe, position)
        first, position = draw(shoe, position)
        second, position = draw(shoe, position)
        kind = int((first == second) | (min(first, second) == ACE))
        if kind == 0:
            credit += share_of_plain_hands
            if credit < 1:
                continue
            credit -= 1
        dealt[kind] += 1
        state = with_card(game, with_card(game, NO_CARDS, first), second)
        # The dealer draws first. That changes no odds, and gives every candidate the same dealer,
        # so that their scores differ only through their own plays.
        dealer = DEALER_DRAWS + upcard
        if game.peeks:
            hole, position = draw(shoe, position)
            dealer = dealer_with_card(game, dealer, hole)
        position, dealer = play_dealer(game, shoe, position, dealer, WAITING)
        if game.peeks and dealer == DEALER_BLACKJACK:
            for candidate in range(plays.shape[1]):
                won[kind, candidate] += bets[at(game.ending[at(state)] * DEALER_DRAWS + dealer)]
            continue
        for candidate in range(plays.shape[1]):
            place, progress = position, (state, 0, 0, 0)
            while progress[0] != FINISHED:
                action = plays[at(progress[0]), candidate]
                place, progress = take_action(game, shoe, place, progress, action, endings, 0)
            for hand in range(progress[1]):
                won[at(kind), candidate] += bets[at(endings[hand] * DEALER_DRAWS + dealer)]
