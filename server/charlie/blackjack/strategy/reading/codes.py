"""The ways that people write a play and an upcard."""

import re
import unicodedata
from functools import lru_cache

from charlie.blackjack.strategy.chart import UPCARDS

BARE_CODES = ("D", "R")
NO_SPLIT, SPLIT_IF_DAS = "N", "Y/N"
# These split if doubling after a split is allowed, and otherwise make the second play.
SPLIT_IF_DAS_ELSE = {SPLIT_IF_DAS: NO_SPLIT, "Pd": "Dh", "Ps": "S"}
PAIR_CODES = ("P", "Rp", NO_SPLIT, *SPLIT_IF_DAS_ELSE)

_SPELLINGS = {
    "H": "h hit",
    "S": "s st std stand stay stick",
    "P": "p sp spl split y yes",
    "D": "d db dbl double doubledown",
    "R": "r u sr su sur surr surrender",
    NO_SPLIT: "n no nosplit dontsplit",
}
_SINGLE = {word: code for code, words in _SPELLINGS.items() for word in words.split()}
_PAIRED = {code.upper(): code for code in ("Dh", "Ds", "Rh", "Rs", "Rp", "Pd", "Ps")}
_PAIRED |= dict.fromkeys(("PN", "PH"), SPLIT_IF_DAS)
_LINKS = ("", "or", "else", "otherwise", "ifallowedotherwise", "ifallowedelse", "ifdaselse")
_CODES = {
    first + link + second: _PAIRED[play + fallback]
    for first, play in _SINGLE.items()
    for second, fallback in _SINGLE.items()
    for link in _LINKS
    if play + fallback in _PAIRED and first + link + second != "splits"  # That is a heading.
} | _SINGLE

_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
CARD_VALUES = (
    {str(value): value for value in range(1, 11)}
    | {word: value for value, word in enumerate(_NUMBER_WORDS, start=2)}
    | dict.fromkeys(("t", "j", "q", "k", "jack", "queen", "king"), 10)
    | dict.fromkeys(("a", "11", "ace", "one", "eleven"), 1)
)
_LONGEST = 60
_EMPHASIS = re.compile(r"(\*{1,3}|`)([^*`]+)\1|(?<!\w)(_{1,3})([^_]+)\3(?!\w)")
_EMPHASIS_TAG = re.compile("</?(?:b|i|em|strong)>")


def plain(text: str) -> str:
    """Lower case, with ordinary dashes and spaces, and without emphasis or a spreadsheet's marks.

    >>> plain(" Soft  18 "), plain("16.0"), plain('="5-8"'), plain("**A,7**")
    ('soft 18', '16', '5-8', 'a,7')
    """
    text = unicodedata.normalize("NFKC", text).casefold()
    for _ in range(2):  # Bold may hold italics.
        text = _EMPHASIS.sub(r"\2\4", _EMPHASIS_TAG.sub("", text))
    text = re.sub("[\u200b-\u200f\u2060\ufeff]", "", re.sub("[\u2010-\u2015\u2212]", "-", text))
    text = " ".join(text.split()).removeprefix('="').strip("'\"\u2018\u2019\u201c\u201d")
    return re.sub(r"(?<=\d)[.,]0{1,6}$", "", text)


@lru_cache(maxsize=1024)
def read_code(text: str) -> str | None:
    """A chart code, a bare D or R, or one of `PAIR_CODES`; None if the text is no play."""
    if len(text) > _LONGEST or not (word := plain(text))[-1:].isalpha() or not word[0].isalpha():
        return None
    return _CODES.get(re.sub(r"[ /,'_-]", "", word))


@lru_cache(maxsize=1024)
def read_upcard(text: str) -> str | None:
    """The upcard that a column's heading names, as in `UPCARDS`."""
    if len(text) > _LONGEST:
        return None
    names = re.sub(r"^(dealer|vs?\.?|up|d)[ _]?", "", plain(text))
    values = {CARD_VALUES.get(name.strip()) for name in re.split("[/,-]", names)}
    value = values.pop()
    return None if values or value is None else UPCARDS[value - 2]


def with_fallback(code: str, kind: str, value: int) -> str:
    """Complete a bare D or R for the row that it stands in."""
    if code == "D":
        return "Ds" if kind == "soft" and value >= 18 else "Dh"
    if code != "R":
        return code
    if (kind, value) == ("pair", 8):
        return "Rp"
    hard_total = {"hard": value, "pair": 2 * value}.get(kind, 0)
    return "Rs" if hard_total >= 17 else "Rh"
