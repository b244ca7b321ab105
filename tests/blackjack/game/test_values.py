"""Cards, hands, rules, money and text."""

import pickle

import pytest

from charlie import Card, Hand, Rules, parse_cards
from charlie.blackjack.game.cards import DECK
from charlie.core.errors import BadBet, BadCard, BadRules, InsufficientFunds
from charlie.core.money import BetLimits, format_chips, winnings_cents
from charlie.files.text import BadText, decode_text


@pytest.mark.parametrize("text", ["Td", "td", "TD", "10d", "10D", "10♦", "T♢", "t♦\ufe0f", " Td "])
def test_spellings_of_a_card(text):
    assert Card(text) is Card("Td")


@pytest.mark.parametrize("text", ["", "1", "11", "Ax", "s", "AsKd", "♠", 10, None])
def test_what_is_not_a_card(text):
    with pytest.raises(BadCard):
        Card(text)


def test_a_deck_has_52_fixed_cards_that_cross_processes():
    assert len(set(DECK)) == 52
    assert sum(card.value for card in DECK) == 340
    assert pickle.loads(pickle.dumps(Card("Qh"))) is Card("Qh")
    with pytest.raises(AttributeError):
        Card("As").value = 11


def test_commas_and_spaces_separate_cards():
    assert parse_cards(" a,10h,\tK♣ , 2 ") == ("As", "Th", "Kc", "2s")


@pytest.mark.parametrize(
    ("cards", "total", "soft"),
    [("A A", 12, True), ("A A 9", 21, True), ("A 6 T", 17, False), ("K Q 2", 22, False)],
)
def test_totals(cards, total, soft):
    hand = Hand.of(cards)
    assert (hand.total, hand.soft, hand.is_bust) == (total, soft, total > 21)


def test_the_defaults():
    assert Rules().to_dict() == {
        "decks": 6,
        "penetration": 0.75,
        "hit_soft_17": False,
        "blackjack_pays": "3:2",
        "hole_card": "peek",
        "double_on": "any",
        "double_after_split": True,
        "max_hands": 4,
        "resplit_aces": False,
        "hit_split_aces": False,
        "surrender": "none",
        "insurance": True,
        "charlie_cards": 0,
        "charlie_pays": "2:1",
        "dealer_22": "bust",
        "dealer_blackjack_takes": "all",
    }


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("classic", {}),
        ("charlie", {"charlie_cards": 5}),
        ("vegas", {"hit_soft_17": True, "surrender": "late", "resplit_aces": True}),
        ("european", {"hole_card": "none", "double_on": "9-11", "max_hands": 2}),
        (
            "single-deck",
            {"decks": 1, "hit_soft_17": True, "double_after_split": False, "penetration": 0.6},
        ),
    ],
)
def test_presets(name, changes):
    assert Rules.preset(name).changes() == changes


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("decks", [0, 9, True, 6.0, "6", [6]]),
        ("penetration", [-0.1, 0.96, float("nan"), True, "0.5"]),
        ("hit_soft_17", [1, "true", None]),
        ("blackjack_pays", ["1:2", "4:1", "3:0", "0:0", "3/2", "1.5:1", 1.5]),
        ("charlie_pays", ["31:10", ""]),
        ("hole_card", ["no", None]),
        ("double_on", ["8-11"]),
        ("max_hands", [0, 5]),
        ("dealer_blackjack_takes", ["obo", None]),
        ("dealer_22", ["tie", True]),
        ("charlie_cards", [4, 8, False]),
        ("surrender", ["early", "early-ten", True]),
    ],
)
def test_a_bad_value_names_its_rule(key, values):
    for value in values:
        with pytest.raises(BadRules, match=key):
            Rules().replace(**{key: value})


def test_only_early_surrender_needs_no_hole_card():
    assert Rules.preset("european", surrender="late").hole_card == "none"
    with pytest.raises(BadRules, match='needs hole_card = "none"'):
        Rules(surrender="early")


def test_typos_get_a_suggestion():
    with pytest.raises(BadRules, match="did you mean 'hit_soft_17'"):
        Rules().replace(hit_soft17=True)
    with pytest.raises(BadRules, match="did you mean 'vegas'"):
        Rules.preset("vagas")


@pytest.mark.parametrize(("decks", "depth", "cards"), [(6, 0.75, 234), (5, 0.35, 91), (1, 0, 0)])
def test_the_cut_card(decks, depth, cards):
    assert Rules(decks=decks, penetration=depth).cut_card == cards


def test_winnings_round_down_and_stay_exact():
    assert winnings_cents(500, "3:2") == 750
    assert winnings_cents(200, "7:3") == 466
    assert winnings_cents(10**18 + 2, "3:2") == 15 * 10**17 + 3


def test_cents_are_written_as_chips():
    assert [format_chips(c, signed=True) for c in (0, 5, -50)] == ["0", "+0.05", "-0.50"]


@pytest.mark.parametrize(
    ("chips", "side_bets"),
    [
        *((chips, {}) for chips in (4, 501, -10, 10.5, 10.0, True, "10")),
        *((10, {"lucky": chips}) for chips in (0, -1, 501, 1.5, True)),
        (10, {"unlucky": 5}),
    ],
)
def test_bets_outside_the_limits(chips, side_bets):
    with pytest.raises(BadBet):
        BetLimits(5, 500, ["lucky"]).check(chips, side_bets, 10**9)


def test_side_bets_count_against_the_bankroll():
    limits = BetLimits(5, 500, ["lucky"])
    limits.check(10, {"lucky": 5}, 1500)
    with pytest.raises(InsufficientFunds, match=r"needs 15 chips, but there are 14\.99"):
        limits.check(10, {"lucky": 5}, 1499)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line", ["café €5", 'name = "5€"', 'name = "ÀÉÎÕÜ"', "a\xa0= 1"])
def test_text_in_any_common_encoding(encoding, line):
    assert decode_text(f"{line}\r\nb\rc\n".encode(encoding)) == f"{line}\nb\nc\n"


@pytest.mark.parametrize("data", [b"\x81\x8d\x90", b"PK\x03\x04\0\0", b"\x89PNG\r\n\x1a\n\0\0\0\r"])
def test_bytes_that_are_not_text(data):
    with pytest.raises(BadText):
        decode_text(data)
