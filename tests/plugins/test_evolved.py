import json

import pytest

import charlie
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie_plugins.evolved import DATA


@pytest.mark.parametrize(("preset", "most_regret"), [("classic", 0.0005), ("charlie", 0.0015)])
def test_the_shipped_chart_is_the_one_that_its_run_reported(preset, most_regret):
    run, rules = (
        json.loads((DATA / f"evolved-{preset}.json").read_text()),
        charlie.Rules.preset(preset),
    )
    score = charlie.score_chart(
        BlackjackRegistry.discover().create_bot("evolved").chart_for(rules), rules
    )
    assert score.ev == pytest.approx(run["ev"], abs=1e-12)
    assert score.regret < most_regret
