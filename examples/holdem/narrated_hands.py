"""Train a hold'em player, and then watch it play a few hands.

Run it as `python narrated_hands.py [HANDS]`, where HANDS is how long it trains.
"""

import sys

from sklearn.ensemble import GradientBoostingRegressor

from charlie_holdem import StrongLearner, run

hands = int(sys.argv[1]) if sys.argv[1:] else 6000
learner = StrongLearner(GradientBoostingRegressor(max_features=0.3, random_state=1), name="Learner")
players = [learner, "tight", "caller", "random"]

run(players, hands, first_fit=hands // 2, fit_every=hands // 2, seed=1)
learner.stop_training()
run(players, 5, narrate=True, seed=2)
