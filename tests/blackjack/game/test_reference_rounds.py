"""Every worked round in the reference."""

import pytest

from charlie import CharlieError
from charlie.blackjack.game.records import result_of
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.replay import replay_record
from tests.support.reference import cases

REGISTRY = BlackjackRegistry.discover()


@pytest.mark.parametrize(
    "record",
    cases("rounds") + cases("rounds-more-rules"),
    ids=lambda record: record.get("name", "round"),
)
def test_round(record):
    try:
        result = result_of(replay_record(record, REGISTRY))
    except CharlieError as error:
        result = {"error": error.code}
    assert result == record["expect"]
