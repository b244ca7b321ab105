"""The regressors that `charlie train` knows by name. Each can be saved as plain arrays."""

from typing import Any

from charlie.toolkit import require, unknown
from charlie_holdem.learning.checks import BadLearner

NAMES = ("neural-network", "linear", "lasso", "random-forest", "gradient-boosting")
FIRST_LEARNING_RATE = 0.002


def named(name: str, seed: int) -> Any:
    """A new regressor. The trees each see a small share of the samples, to keep a fit short."""
    if name not in NAMES:
        raise BadLearner(unknown("regressor", name, NAMES))
    require("sklearn", "threadpoolctl")
    from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
    from sklearn.linear_model import Lasso, LinearRegression
    from sklearn.neural_network import MLPRegressor

    trees = {"min_samples_leaf": 30, "max_features": 0.3, "random_state": seed % 2**32}
    match name:
        case "linear":
            return LinearRegression()
        case "lasso":
            return Lasso(alpha=0.001, precompute=True)
        case "random-forest":
            return RandomForestRegressor(30, max_samples=0.1, **trees)
        case "gradient-boosting":
            return GradientBoostingRegressor(n_estimators=60, max_depth=5, subsample=0.1, **trees)
    return MLPRegressor(
        hidden_layer_sizes=(96, 64),
        alpha=0.01,
        batch_size=1024,
        learning_rate_init=FIRST_LEARNING_RATE,
        max_iter=2,
        warm_start=True,
        random_state=seed % 2**32,
    )
