"""A guest game's measures with their intervals, as JSON has them and as a table shows them."""

from collections.abc import Mapping, Sequence
from typing import Any

from charlie.core.measures import Measure
from charlie.headless.moments import Z95, Moments


def estimates(measures: Sequence[Measure], moments: Mapping[str, Moments]) -> dict[str, Any]:
    """Each figure's mean, and its error under `intervals`. The first measure's is beside them."""
    names = dict.fromkeys([*(each.name for each in measures), *moments])
    found = {name: moments.get(name, Moments()) for name in names if name != "net_cents"}
    intervals = {name: _interval(each) for name, each in found.items()}
    means = {name: each.mean for name, each in found.items()}
    return {**means, **intervals[measures[0].name], "intervals": intervals}


def _interval(moments: Moments) -> dict[str, float | None]:
    mean, se = moments.mean, moments.se
    if mean is None or se is None:
        return dict.fromkeys(("se", "low", "high"))
    return {"se": se, "low": mean - Z95 * se, "high": mean + Z95 * se}


def with_margin(measure: Measure, figures: Mapping[str, Any]) -> tuple[str, str]:
    """A measure's mean, and half the width of its 95% interval, from what `estimates` gave."""
    mean, se = figures[measure.name], figures["intervals"][measure.name]["se"]
    return (
        "-" if mean is None else format(mean, measure.style),
        "-" if se is None else f"±{Z95 * se:{measure.style.lstrip('+')}}",
    )


def headings(measures: Sequence[Measure]) -> list[str]:
    """The headings of the columns that `cells` fills."""
    return [word for measure in measures for word in (measure.label, "95%")]


def cells(measures: Sequence[Measure], figures: Mapping[str, Any]) -> list[str]:
    """Each measure's mean and margin, for one row of a table."""
    return [text for measure in measures for text in with_margin(measure, figures)]
