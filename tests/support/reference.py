"""The independently computed values in tests/data/reference."""

import json
from pathlib import Path

REFERENCE = Path(__file__).parents[1] / "data" / "reference"


def cases(name):
    """The cases of one file, such as `cases("edges")`, as a list of dicts."""
    lines = (REFERENCE / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines if line]
