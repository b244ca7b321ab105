"""The regressors that `charlie train` knows by name. Each can be saved as plain arrays."""

from typing import Any

from charlie.toolkit import require, unknown
from charlie_holdem.learning.checks import BadLearner

NAMES = ("neural-network", "linear", "lasso", "random-forest", "gradient-boosting")
FIRST_LEARNING_RATE = 0.002


def named(name: str, seed: int, hands: int) -> Any:
    """A new regressor. The longer the run, the less of each sample a fit uses, to keep it short."""
    if name not in NAMES:
        raise BadLearner(unknown("regressor", name, NAMES))
    require("sklearn")
    from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
    from sklearn.linear_model import Lasso, LinearRegression
    from sklearn.neural_network import MLPRegressor

    trees = {"min_samples_leaf": 20, "max_features": 0.3, "random_state": seed % 2**32}
    share = min(20_000 / hands, 0.8)
    match name:
        case "linear":
            return LinearRegression()
        case "lasso":
            return Lasso(alpha=0.001, precompute=True)
        case "random-forest":
            return RandomForestRegressor(30, max_samples=share, **trees)
        case "gradient-boosting":
            return GradientBoostingRegressor(n_estimators=60, max_depth=5, subsample=share, **trees)
    return MLPRegressor(
        hidden_layer_sizes=(96, 64),
        alpha=0.01,
        batch_size=1024,
        learning_rate_init=FIRST_LEARNING_RATE,
        max_iter=max(round(25 * share), 2),
        warm_start=True,
        random_state=seed % 2**32,
    )
