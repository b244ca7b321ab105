"""Rules and penetration as counters write them, such as "6D H17 DAS LS" and "4.5/6"."""

import re
from typing import Any

from charlie.core.errors import BadRules, brief, unknown

_NUMBER = r"([0-9]{1,4}(?:\.[0-9]{1,9})?|\.[0-9]{1,9})"
_FRACTION = re.compile(rf"{_NUMBER} */ *{_NUMBER}")
_PERCENT = re.compile(rf"{_NUMBER} *%")
_CARDS = re.compile(r"([0-9]{1,4}) *(?:c|cards?)")
_HIGHEST_PERCENT = 95

_WORDS: dict[str, dict[str, Any]] = {
    "SD": {"decks": 1},
    "DD": {"decks": 2},
    "S17": {"hit_soft_17": False},
    "H17": {"hit_soft_17": True},
    "DAS": {"double_after_split": True},
    "NDAS": {"double_after_split": False},
    "DOA": {"double_on": "any"},
    "DA2": {"double_on": "any"},
    "D9": {"double_on": "9-11"},
    "D10": {"double_on": "10-11"},
    "LS": {"surrender": "late"},
    "ES": {"surrender": "early", "hole_card": "none"},
    "ES10": {"surrender": "early-ten", "hole_card": "none"},
    "NS": {"surrender": "none"},
    "RSA": {"resplit_aces": True},
    "NRSA": {"resplit_aces": False},
    "HSA": {"hit_split_aces": True},
    "NHSA": {"hit_split_aces": False},
    "PEEK": {"hole_card": "peek"},
    "ENHC": {"hole_card": "none"},
    "NHC": {"hole_card": "none"},
    "OBO": {"hole_card": "none", "dealer_blackjack_takes": "original"},
    "P22": {"dealer_22": "push"},
    "CSM": {"penetration": 0},
    **{f"{decks}D": {"decks": decks} for decks in range(1, 9)},
    **{f"SP{hands}": {"max_hands": hands} for hands in range(1, 5)},
    **{f"{cards}CC": {"charlie_cards": cards, "charlie_pays": "1:1"} for cards in (5, 6, 7)},
}


def is_shorthand(text: str) -> bool:
    """Whether any word of the text is an abbreviation, odds or a penetration."""
    return any(_meaning_of(word) for word in _words_in(text))


def read_shorthand(text: str) -> dict[str, Any]:
    """The rule keys that a line of abbreviations sets.

    >>> read_shorthand("2d, H17 6:5")
    {'decks': 2, 'hit_soft_17': True, 'blackjack_pays': '6:5'}
    """
    changes: dict[str, Any] = {}
    set_by: dict[str, str] = {}
    for word in _words_in(text):
        if not (meaning := _meaning_of(word)):
            raise BadRules(unknown("abbreviation", word, _WORDS))
        for key, value in meaning.items():
            if changes.setdefault(key, value) != value:
                raise BadRules(f"{set_by[key]} and {word} contradict each other")
            set_by[key] = word
    # "4.5/6" also says that there are six decks, where nothing else does.
    dealt = _FRACTION.fullmatch(str(changes.get("penetration")))
    if dealt and f"{dealt[2]}D" in _WORDS:
        changes.setdefault("decks", int(dealt[2]))
    return changes


def read_penetration(value: object, decks: int) -> object:
    """A share of the shoe, from decks dealt, a percentage or cards. Other values are unchanged.

    >>> [read_penetration(each, 6) for each in ("4.5/6", "75%", "234 cards", 234, 0.75)]
    [0.75, 0.75, 0.75, 0.75, 0.75]
    """
    cards = 52 * decks
    if type(value) is int and 1 < value < cards:
        if value > _HIGHEST_PERCENT or (decks <= 2 and 2 * value >= cards):
            return value / cards
        raise BadRules(f'penetration {value} is unclear: write "{value}%" or "{value} cards"')
    if not isinstance(value, str):
        return value
    text = value.strip().lower()
    if (found := _FRACTION.fullmatch(text)) and float(found[2]):
        return float(found[1]) / float(found[2])
    if found := _CARDS.fullmatch(text):
        return int(found[1]) / cards
    if found := _PERCENT.fullmatch(text):
        return float(found[1]) / 100
    raise BadRules(
        'penetration must be a number such as 0.75, "4.5/6", "75%" or "234 cards", '
        f"not {brief(value)}"
    )


def _meaning_of(word: str) -> dict[str, Any]:
    if re.fullmatch("[0-9]+:[0-9]+", word):
        return {"blackjack_pays": word}
    if word.endswith("%") or _FRACTION.fullmatch(word) or _CARDS.fullmatch(word.lower()):
        return {"penetration": word.lower()}
    return _WORDS.get(word, {})


def _words_in(text: str) -> list[str]:
    joined = re.sub(r"(?<=[0-9])[ -]?DECKS?\b", "D", text.upper())
    joined = re.sub(r"(?<=[0-9]) +(?=CARDS?\b|%)", "", joined)
    # A slash parts words too, except between two bare numbers.
    return re.findall(r"[0-9.]{1,14} ?/ ?[0-9.]{1,14}(?![^\s,;/])|[^\s,;/]+", joined)
