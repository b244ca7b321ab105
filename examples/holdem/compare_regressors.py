"""Cross-validate four regressors on the features and labels that a hold'em player gathered.

Run it as `python compare_regressors.py [HANDS]`, where HANDS is how many it gathers from.
"""

import sys

from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import Lasso, LinearRegression
from sklearn.model_selection import cross_val_score

from charlie_holdem import StrongLearner, run

hands = int(sys.argv[1]) if sys.argv[1:] else 10_000
# It is never fitted, so it acts at random, and every kind of action is among its samples.
learner = StrongLearner(LinearRegression())
run([learner, "tight", "caller", "random"], hands, first_fit=hands + 1, cash_out_every=1, seed=1)

regressors = {
    "linear": LinearRegression(),
    "lasso": Lasso(alpha=0.1),
    "random forest": RandomForestRegressor(
        50, min_samples_leaf=20, max_features=0.3, random_state=1
    ),
    "gradient boosting": HistGradientBoostingRegressor(max_depth=3, max_iter=60, random_state=1),
}
print(f"R² on {len(learner.labels):,} actions, in five folds. Most of a label is luck.")
for name, regressor in regressors.items():
    # The folds are not shuffled, since the actions of one hand share its result.
    scores = cross_val_score(regressor, learner.features, learner.labels, cv=5)
    print(f"{name:<18} {scores.mean():6.3f} ± {scores.std():.3f}")
