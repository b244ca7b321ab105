"""The charts that the bundled bots and advisors follow."""

from charlie import Rules
from charlie.strategy.chart import Chart

_FULL = Chart.of(
    hard={
        9: "H  Dh Dh Dh Dh H  H  H  H  H",
        10: "Dh Dh Dh Dh Dh Dh Dh Dh H  H",
        11: "Dh Dh Dh Dh Dh Dh Dh Dh Dh H",
        12: "H  H  S  S  S  H  H  H  H  H",
        13: "S  S  S  S  S  H  H  H  H  H",
        14: "S  S  S  S  S  H  H  H  H  H",
        15: "S  S  S  S  S  H  H  H  Rh H",
        16: "S  S  S  S  S  H  H  Rh Rh Rh",
        17: "S  S  S  S  S  S  S  S  S  S",
    },
    soft={
        13: "H  H  H  Dh Dh H  H  H  H  H",
        14: "H  H  H  Dh Dh H  H  H  H  H",
        15: "H  H  Dh Dh Dh H  H  H  H  H",
        16: "H  H  Dh Dh Dh H  H  H  H  H",
        17: "H  Dh Dh Dh Dh H  H  H  H  H",
        18: "S  Ds Ds Ds Ds S  S  H  H  H",
        19: "S  S  S  S  S  S  S  S  S  S",
    },
    pairs={
        1: "P  P  P  P  P  P  P  P  P  P",
        2: "P  P  P  P  P  P  H  H  H  H",
        3: "P  P  P  P  P  P  H  H  H  H",
        4: "H  H  H  P  P  H  H  H  H  H",
        6: "P  P  P  P  P  H  H  H  H  H",
        7: "P  P  P  P  P  P  H  H  H  H",
        8: "P  P  P  P  P  P  P  P  P  P",
        9: "P  P  P  P  P  S  P  P  S  S",
    },
)


def chart_for(rules: Rules) -> Chart:
    """The full chart. It is the one for six decks and a stand on soft 17, whatever the rules."""
    return _FULL


def _by_strength(weak: str, strong: str) -> list[str]:
    """A row with one play against 2 to 6, and another against 7 to ace."""
    return [weak] * 5 + [strong] * 5


SIMPLE = Chart.of(
    hard={
        9: _by_strength("Dh", "H"),
        **dict.fromkeys((10, 11), ["Dh"] * 8 + ["H"] * 2),
        **dict.fromkeys(range(12, 17), _by_strength("S", "H")),
        17: _by_strength("S", "S"),
    },
    soft={
        **dict.fromkeys(range(13, 16), _by_strength("H", "H")),
        **dict.fromkeys((16, 17), _by_strength("Dh", "H")),
        18: _by_strength("Ds", "S"),
        19: _by_strength("S", "S"),
    },
    pairs={
        **dict.fromkeys((1, 8), _by_strength("P", "P")),
        **dict.fromkeys((2, 3, 6, 7), _by_strength("P", "H")),
        9: _by_strength("P", "S"),
    },
)
