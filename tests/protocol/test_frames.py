import json
from random import Random

from charlie import Rules
from charlie.blackjack.game.events import BetPlaced
from charlie.blackjack.protocol.frames import ADAPTERS, decode_frame
from charlie.protocol.frames import encode_events
from tests.support.rounds import Table


def test_a_frame_holds_what_each_events_schema_says():
    table = Table(Rules.preset("vegas"), [(10, None, {})] * 3)
    for seconds_left in (None, 30, 0.25) * 10:
        table.deal()
        if table.round.turn:
            table.round.turn.seconds_left = seconds_left
        table.play_out(Random(1))
        table.announce(table.round.settle())
        table.pack.discard(table.round)
    table.events += [BetPlaced(0, 5, {}, 14.999), BetPlaced(6, 10, {'a "b"\\\n': 5, "é": 1})]
    frame = encode_events(table.events, 5)
    assert json.loads(frame) == [
        {"type": event.type, "seq": seq} | ADAPTERS[type(event)].dump_python(event, mode="json")
        for seq, event in enumerate(table.events, 5)
    ]
    assert decode_frame(frame) == table.events
