"""The course of `charlie train`: a learner goes round tables of every size, and is fitted."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from charlie_holdem.learning.learner import Learner
from charlie_holdem.learning.regressors import FIRST_LEARNING_RATE
from charlie_holdem.learning.running import LearningTable

# Each table's opponents, and its share of the hands. Little is needed to beat the weak bots, and
# their huge pots would drown all that can be learned from `tight`.
_TABLES: Mapping[tuple[str, ...], float] = {
    ("tight",): 40,
    ("tight",) * 2: 8,
    ("tight",) * 5: 24,
    ("tight",) * 8: 4,
    ("caller",): 2,
    ("random",): 3,
    ("caller",) * 5: 1,
    ("random",) * 5: 2,
    ("tight", "caller", "random"): 2,
    ("tight", "tight", "tight", "caller", "random"): 2,
}
_HANDS_BETWEEN_CASH_OUTS = 5


def school(
    learner: Learner,
    opponents: Sequence[str],
    rules: Mapping[str, Any],
    hands: int,
    fit_every: int,
    seed: int,
) -> Iterator[int]:
    """Train against `opponents`, or else at the usual tables. It gives each hand's number."""
    from threadpoolctl import threadpool_limits

    random, shares = Random(seed), {tuple(opponents): 1.0} if opponents else _TABLES
    tables = [LearningTable([learner, *each], rules, random.getrandbits(64)) for each in shares]
    # With more threads, a seed's result would depend on the number of cores.
    with threadpool_limits(1):
        for hand in range(1, hands + 1):
            if (hand - 1) % _HANDS_BETWEEN_CASH_OUTS == 0:
                (table,) = random.choices(tables, list(shares.values()))
                table.cash_out()
            table.play_hand()
            if hand % fit_every == 0 or hand == hands:
                _fit(table, learner.regressor, hand / hands)
            yield hand


def _fit(table: LearningTable, regressor: Any, progress: float) -> None:
    # Labels are mostly luck, so a network settles only if its steps shrink towards the end.
    if hasattr(regressor, "learning_rate_init"):
        regressor.learning_rate_init = FIRST_LEARNING_RATE * (1.03 - progress)
    # The network warns that it has not converged, but it is meant to take few passes at a time.
    with warnings.catch_warnings(record=True, action="always") as caught:
        table.fit()
    # It also turns Ctrl-C into a warning.
    if any("interrupted" in str(each.message) for each in caught):
        raise KeyboardInterrupt
