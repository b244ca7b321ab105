"""The regressors that have names, and how any regressor is fitted."""

from inspect import signature
from typing import Any

import numpy as np

from charlie.blackjack.learning.extra import require
from charlie.blackjack.learning.regressor.memory import Floats
from charlie.core.errors import CharlieError, unknown

NAMES = ("linear", "lasso", "random-forest", "gradient-boosting")


class BadRegressor(CharlieError, ValueError):
    """A regressor, its features or its settings cannot be trained with."""

    code = "bad_regressor"


def named(name: str, seed: int) -> Any:
    if name not in NAMES:
        raise BadRegressor(unknown("regressor", name, NAMES))
    require("sklearn")
    from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
    from sklearn.linear_model import Lasso, LinearRegression

    if name == "linear":
        return LinearRegression()
    if name == "lasso":
        return Lasso(alpha=0.001, max_iter=20_000, tol=0.001, precompute=True)
    # A row is the mean of many decisions, so one is enough for a leaf and none can be left out.
    if name == "random-forest":
        return RandomForestRegressor(
            40, max_features=0.5, bootstrap=False, random_state=seed % 2**32
        )
    return HistGradientBoostingRegressor(
        learning_rate=0.2,
        max_iter=120,
        min_samples_leaf=1,
        l2_regularization=30,
        early_stopping=False,
        random_state=seed % 2**32,
    )


def fit(estimator: Any, rows: Floats, sums: Floats) -> None:
    """Fit to each row's mean label. `sums` has a row's count, and then its labels' total."""
    held = sums[:, 0] > 0
    rows, counts, totals = rows[held], sums[held, 0], sums[held, 1]
    weights = {"sample_weight": counts} if _takes_weights(estimator) else {}
    with _one_thread():
        estimator.fit(rows, totals / counts, **weights)


def predict(estimator: Any, rows: Floats) -> Floats:
    values = np.asarray(estimator.predict(rows), np.float64).ravel()
    if len(values) != len(rows) or not np.isfinite(values).all():
        raise BadRegressor("the regressor's predict must give one finite number for each row")
    return values


def _takes_weights(estimator: Any) -> bool:
    try:
        return "sample_weight" in signature(estimator.fit).parameters
    except (TypeError, ValueError):
        return False


def _one_thread() -> Any:
    """Fits are small: threads would slow them, and make a seed's result depend on the cores."""
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1)
