"""A seed gives the result that it gave in the first release, on both engines."""

import json
from pathlib import Path

import pytest

import charlie

RECORDED = Path(__file__).parents[1] / "data" / "released" / "simulations.jsonl"
RUNS = [json.loads(line) for line in RECORDED.read_text().splitlines()]


def assert_holds(result, recorded, place="result"):
    """The result has all that was recorded. Floats may differ in their last digits."""
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            assert_holds(result[key], value, f"{place}.{key}")
    elif isinstance(recorded, list):
        for index, pair in enumerate(zip(result, recorded, strict=True)):
            assert_holds(*pair, f"{place}[{index}]")
    elif isinstance(recorded, float):
        assert result == pytest.approx(recorded, rel=1e-9), place
    else:
        assert result == recorded, place


@pytest.mark.parametrize("run", RUNS, ids=lambda run: "{engine}-{seed}".format(**run["arguments"]))
def test_a_seed_gives_the_released_result(run):
    result = charlie.simulate(**run["arguments"]).to_dict()
    for seat in result["seats"]:
        # Only the commonest counts were recorded.
        seat["by_count"] = [row for row in seat["by_count"] if abs(row["count"]) < 2]
    assert_holds(result, run["result"])
