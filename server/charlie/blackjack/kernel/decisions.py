"""The numbers of the answers and phases of a table that is stepped a decision at a time.

The Gymnasium environment publishes them and saved networks are ordered by them, so they are fixed.
"""

from charlie.blackjack.game.actions import Action
from charlie.blackjack.kernel.game import ACTIONS

ANSWERS = (*ACTIONS, Action.INSURE, Action.DECLINE)
INSURE, DECLINE = ANSWERS.index(Action.INSURE), ANSWERS.index(Action.DECLINE)
# A `Batch` goes straight on to the next bet, so only an environment is ever `OVER`.
BETTING, INSURING, PLAYING, OVER = range(4)
