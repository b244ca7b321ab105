"""Numbers as callers of the Python API have them."""

from typing import Any


def plain(value: Any) -> Any:
    """A NumPy scalar, as from a loop over `arange`, as Python's own; anything else as it is."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def plain_count(value: Any) -> Any:
    """As `plain`, and a whole float as an integer.

    >>> plain_count(1e6), plain_count(1.5)
    (1000000, 1.5)
    """
    value = plain(value)
    return int(value) if type(value) is float and value.is_integer() else value
