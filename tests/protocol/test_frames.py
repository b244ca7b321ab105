import json
from random import Random

from charlie import Rules
from charlie.blackjack.game.events import BetPlaced
from charlie.house.randomness import BufferedSystemRandom
from charlie.protocol.frames import ADAPTERS, decode_frame, encode_events
from charlie.protocol.templates import TEMPLATES
from tests.support.rounds import Table


def test_the_templates_write_what_pydantic_would():
    table = Table(Rules.preset("vegas"), [(10, None, {})] * 3)
    for seconds_left in (None, 30, 0.25) * 10:
        table.deal()
        if table.round.turn:
            table.round.turn.seconds_left = seconds_left
        table.play_out(Random(1))
        table.announce(table.round.settle())
        table.pack.discard(table.round)
    table.events += [BetPlaced(0, 5, {}, 14.999), BetPlaced(6, 10, {'a "b"\\\n': 5, "é": 1})]
    assert {type(event) for event in table.events} >= set(TEMPLATES)
    frame = encode_events(table.events, 5)
    assert json.loads(frame) == [
        {"type": event.type, "seq": seq} | ADAPTERS[type(event)].dump_python(event, mode="json")
        for seq, event in enumerate(table.events, 5)
    ]
    assert decode_frame(frame) == table.events


def test_buffered_randomness_is_uniform_and_never_repeats():
    random = BufferedSystemRandom()
    values = [random.random() for _ in range(10_000)]
    assert len(set(values)) == len(values)
    assert 0 <= min(values) < 0.01 < 0.99 < max(values) < 1
    assert abs(sum(values) / len(values) - 0.5) < 0.03
