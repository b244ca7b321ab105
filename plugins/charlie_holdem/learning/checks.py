"""Checking the numbers that a learner and its run are given."""

from numbers import Integral, Real

from charlie import CharlieError
from charlie.toolkit import brief


class BadLearner(CharlieError, ValueError):
    """A learner, its regressor, its features or its run cannot be used."""

    code = "bad_regressor"


def whole(name: str, value: object, least: int, most: int) -> int:
    is_whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if isinstance(value, bool) or not (is_whole and least <= value <= most):  # type: ignore[operator]
        raise BadLearner(f"{name} is a whole number from {least} to {most:,}, not {brief(value)}")
    return int(value)  # type: ignore[call-overload, no-any-return]


def number(name: str, value: object, least: float, most: float) -> float:
    if isinstance(value, bool) or not (isinstance(value, Real) and least <= float(value) <= most):
        raise BadLearner(f"{name} is a number from {least:,} to {most:,}, not {brief(value)}")
    return float(value)
