"""The client's reducer must build the very table that the server's does."""

import json
from random import Random

from pydantic import TypeAdapter

from charlie import Rules, events
from charlie.blackjack.game.view import TableView
from charlie.protocol.frames import encode_events
from tests.support.rounds import Table

REDUCE = """async ([start, frame]) => {
  const { applyEvent } = await import("/static/js/game/reducer.js");
  const view = JSON.parse(start);
  return JSON.stringify(JSON.parse(frame).map((event) => {
    applyEvent(view, event);
    return structuredClone(view);
  }));
}"""


def every_kind_of_event():
    rules = Rules.preset("vegas", decks=1, penetration=0.95, charlie_cards=5)
    table, random = Table(rules, [(5, None, {}), (15, None, {}), (7, None, {})]), Random(1)
    rare = {events.HandSplit, events.InsuranceSettled}
    while len(table.events) < 800 or not rare <= set(map(type, table.events)):
        table.deal()
        table.play_out(random)
        table.settle()
        table.pack.discard(table.round)
    table.announce([events.BettingOpened(), events.BetPlaced(1, 5, {"21+3": 2})])
    table.announce([events.SideBetSettled(1, "21+3", "Flush", 1800), events.RoundVoided(26, "")])
    table.announce([events.Seated(4, "p1/4", "Ann", False, 0, 1), events.BetPlaced(4, 5, {"x": 1})])
    table.announce([events.SideBetSettled(4, "x", None, -100), events.InsuranceSettled(4, 500)])
    table.announce([events.Left(4, "p1/4")])
    table.announce([events.Restaked(0, 100_000), events.BettingOpened()])
    table.announce([events.AutoplaySet(1, "basic"), events.AutoplaySet(1, None)])
    table.announce([events.Renamed(1, "Ann"), events.AwaySet(1, True), events.AwaySet(1, False)])
    table.announce([events.Shuffled(2, composition={"As": 2}), events.Shuffled(2, True)])
    table.announce([events.ShoeRevealed("ab", "cd", []), events.Shuffled(52, commitment="ef")])
    table.announce([events.Paused("the disk is full"), events.Resumed()])
    table.announce([events.Left(seat, f"p{seat}") for seat in range(3)])
    return table.events


def test_the_views_agree_after_every_event(house, visitor):
    happened = every_kind_of_event()
    assert {type(event) for event in happened} == set(events.EVENT_TYPES)

    view, dump = TableView(), TypeAdapter(TableView).dump_json
    page = visitor(house.url).page
    in_browser = json.loads(
        page.evaluate(REDUCE, [dump(view).decode(), encode_events(happened, 1)])
    )
    for event, theirs in zip(happened, in_browser, strict=True):
        view.apply(event)
        assert theirs == json.loads(dump(view)), event
