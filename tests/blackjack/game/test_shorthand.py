"""Rules and penetration as counters write them."""

import pytest

from charlie import CharlieError, Rules
from charlie.blackjack.game.rules import as_rules
from charlie.blackjack.live.settings import BlackjackSettings
from charlie.cli.options import rules_from

POSTED = Rules(decks=2, hit_soft_17=True, surrender="late")


@pytest.mark.parametrize(
    "text", ["2D H17 DAS LS", "dd, h17, ls", "H17/2D/LS", "2 decks H17 LS 75%", "H17 LS 1.5 / 2"]
)
def test_a_line_stands_for_a_preset(text, tmp_path):
    assert as_rules(text) == rules_from(text, None) == POSTED
    assert BlackjackSettings(preset=text).resolve(tmp_path).rules == POSTED


def test_a_line_changes_a_preset():
    changed = Rules.preset("european", hit_soft_17=True, surrender="late", blackjack_pays="6:5")
    assert rules_from("european", ["H17 LS", "6:5"]) == changed
    assert rules_from("6D ES", ["decks=8"]) == Rules(decks=8, surrender="early", hole_card="none")


@pytest.mark.parametrize("text", ["4.5/6", "9/12", "75%", "234 cards", "234", ".75"])
def test_penetration(text):
    assert rules_from(None, ["decks=6", f"penetration={text}"]).cut_card == 234
    assert rules_from("S17 9/12", None) == Rules()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("H17 S17", "H17 and S17 contradict"),
        ("6D DSA", "unknown abbreviation.*DSA"),
        ("6D 6/6", "from 0 to 0.95"),
        ("6D 4/0", "penetration must be"),
        ("vegass", "did you mean 'vegas'"),
    ],
)
def test_a_bad_line_names_the_cause(text, cause):
    with pytest.raises(CharlieError, match=cause):
        as_rules(text)


def test_a_number_that_may_be_cards_or_a_percentage_is_refused():
    with pytest.raises(CharlieError, match='write "75%" or "75 cards"'):
        Rules(penetration=75)
