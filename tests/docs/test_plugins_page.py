"""The plugins in the manual do what it says."""

from types import ModuleType

import charlie
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from tests.support.manual import PAGES, blocks


def run_examples(page):
    for code in (block.text for block in blocks(page) if block.language == "python"):
        module = ModuleType("example")
        exec(code, vars(module))
        yield module


def test_each_kind_has_a_working_example():
    registry = BlackjackRegistry()
    for module in run_examples("plugins.md"):
        if "AceFive" not in vars(module):
            registry.register(module, "example")
    working, broken = registry.survey()
    assert ([entry.kind for entry in working], broken) == ([Kind.SHOE, *Kind], [])
    shoe, _, bot, side_bet, _ = (entry.factory for entry in working)
    (seat,) = charlie.simulate(bot, 500, shoe=shoe, side_bets={side_bet: 1}, seed=1).seats
    assert -1 < seat.side_bets["TwoReds"].ev < 0.2


def test_the_playbook_example():
    (bot,) = (m.AceFive() for m in run_examples("plugins.md") if "AceFive" in vars(m))
    shoes = [tuple(charlie.parse_cards(cards)) for cards in ("A", "5 5 A", "5 5")]
    asked = [charlie.Betting(charlie.Rules(), seen, 10_000, None, 5, 500, ()) for seen in shoes]
    assert [bot.bet(betting) for betting in asked] == [5, 5, 20]


def test_every_bundled_plugin_is_documented():
    page = PAGES["plugins.md"]
    working, _ = BlackjackRegistry.discover().survey()
    bundled = [entry.name for entry in working if entry.package == "charlie-blackjack"]
    assert [name for name in bundled if f"`{name}`" not in page] == []
