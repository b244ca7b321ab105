"""Scripted tables for tests of the live house."""

import json


def table(table_id, cards=None, **settings):
    """One `[[tables]]` entry without pauses. `cards` scripts its shoe."""
    lines = ["[[tables]]", f'id = "{table_id}"']
    if cards:
        lines.append(f'shoe = {{ plugin = "scripted", cards = "{cards}" }}')
    lines += [f"{key} = {json.dumps(value)}" for key, value in ({"pace": 0} | settings).items()]
    return "\n".join(lines) + "\n"


NO_RATE_LIMITS = "[limits]\nmessages_per_second = 0\nsignups_per_minute = 0\n"
