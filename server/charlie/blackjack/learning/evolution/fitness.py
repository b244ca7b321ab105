"""Chips won by every candidate on the same deals."""

from dataclasses import dataclass

import numpy as np

from charlie.blackjack.game.rules import Rules
from charlie.blackjack.kernel.game import Array, compile_rules
from charlie.blackjack.kernel.pieces import MOST_HANDS
from charlie.blackjack.kernel.same_deals import play_same_deals
from charlie.blackjack.kernel.shoe import new_shoe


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
    """Play the trial's deals with every candidate."""
    shoe = new_shoe(trial.rules.replace(penetration=0), trial.seed)
    shoe = shoe._replace(cards=np.delete(shoe.cards, np.argmax(shoe.cards == trial.upcard)))
    won, dealt = np.zeros((2, trial.plays.shape[1])), np.zeros(2, np.int64)
    endings = np.zeros(MOST_HANDS, np.int64)
    deal = (trial.upcard, trial.deals, 1 / trial.boost)
    play_same_deals(compile_rules(trial.rules).game, shoe, deal, trial.plays, endings, won, dealt)
    weights = np.array([trial.boost, 1])
    # Summed by hand: a matrix product may round differently from one machine to the next.
    per_round = (won[0] * trial.boost + won[1]) / (weights * dealt).sum()
    return Winnings(won[0] + won[1], per_round)
