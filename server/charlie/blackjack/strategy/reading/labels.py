"""The ways that people name a row, and a table of rows."""

import re
from dataclasses import dataclass, replace

from charlie.blackjack.strategy.chart import pair_total
from charlie.blackjack.strategy.reading.codes import CARD_VALUES, plain

# An "s" row is soft in some files and a pair in others; the whole file decides.
UNDECIDED = "s"
TOTALS = {"hard": range(4, 22), "soft": range(12, 22)}
# Programs that index a table by total list rows from 0, and some go on to the highest bust.
_HIGHEST_FILLER = 32

_KINDS = {"hard": "hard", "h": "hard", "n": "hard", "soft": "soft", "s": UNDECIDED} | dict.fromkeys(
    ("pair", "pairs", "p", "split"), "pair"
)
_PREFIX = re.compile(r"(hard|soft|pairs?|split|[hnsp])(?: totals?| of)?[ ,_:-]*(.+)")
_SUFFIX = re.compile(r"(.+?)[ ,]*\(?(hard|soft|pair)\)?")
# No space may come before the letter, since "13 S" can be a total and its first play.
_LETTER_SUFFIX = re.compile(r"(.*[\d+]|[atjqk]{1,2})(?:[_-]?([hsp])| ?\(([hsp])\))")
_GLOSS = re.compile(r"(.+?) ?(?:[(\[] ?(.+?) ?[)\]]|= ?(.+))")
_CARDS = re.compile(r"[ ,]*[(\[]?\b(\d{1,2})[ -]?cards?\b(?! charlie)[)\]]?")
_CARD = f"({'|'.join(sorted(CARD_VALUES, key=len, reverse=True))})"
_TWO_CARDS = re.compile(rf"{_CARD}( ?[,/;+&_ -] ?)?{_CARD}")
_AND_UP = re.compile(r"(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up))|(?:>=|≥) ?(.+)")
_AND_DOWN = re.compile(
    r"(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under|fewer))|(?:<=|≤|up to) ?(.+)"
)
_FILLER = re.compile(
    "(player|your|hand|total|table|chart|card|upcard|dealer|decision|action|play|v)s?"
    "|s|up|basic|strategy|for|with|when|to|of|the|ace"
)
_TABLE_WORDS = {"hard": "hard", "soft": "soft"} | dict.fromkeys(
    ("pair", "pairs", "split", "splits", "splitting"), "pair"
)


@dataclass(frozen=True, slots=True)
class Label:
    """The totals, or the pairs' card values, that one row covers. A filler row covers none.

    A label such as "20 (T,T)" names a pair, but `otherwise` if that pair has another row.
    """

    kind: str
    values: tuple[int, ...]
    cards: int | None = None
    otherwise: "Label | None" = None


@dataclass(frozen=True, slots=True)
class Section:
    """What a table's heading says of the bare numbers under it."""

    kind: str = "hard"
    cards: int | None = None


def kind_in_name(name: str) -> str | None:
    """The one table that the name of a file or a sheet speaks of."""
    words = re.findall(r"hard|soft(?![ _-]?17)|pair|split", name.casefold())
    kinds = {_TABLE_WORDS[word] for word in words}
    return kinds.pop() if len(kinds) == 1 else None


def read_section(text: str) -> Section | None:
    """A heading such as "Soft totals", but not a legend or a title that mentions soft 17."""
    text = plain(text[:200])
    cards = _CARDS.search(text)
    words = re.findall(r"[a-z]+", re.sub(r"\(.*?\)|soft[ -]?17\b", "", text))
    kinds = {_TABLE_WORDS[word] for word in words if word in _TABLE_WORDS}
    if len(kinds) != 1 or re.search(r"\w ?= ?\w", text) or len(words[0]) < 3:
        return None
    leads = words[0] in ("hard", "soft", "pair", "pairs")
    if not leads and not all(word in _TABLE_WORDS or _FILLER.fullmatch(word) for word in words):
        return None
    return Section(kinds.pop(), int(cards[1]) if cards else None)


def speaks_of_surrender(text: str) -> bool:
    """Whether a heading or a name could be that of a surrender table. Its rows decide."""
    text = plain(text[:200])
    named = re.search(r"(?<!no[ _-])(?<!without )surrender|^\W*(ls|surr?)\W*$", text)
    return bool(named) and "=" not in text and len(text.split()) <= 12


def read_label(text: str, section: Section) -> Label | None:
    """The hands that a row's label names, or None if it names none.

    >>> [read_label(text, Section()).kind for text in ("11", "22", "A,7", "5-8", "8-8")]
    ['hard', 'pair', 'soft', 'hard', 'pair']
    """
    if len(text) > 60:
        return None
    text, cards = plain(text).rstrip(":,"), section.cards
    if match := _CARDS.search(text):
        text, cards = _CARDS.sub("", text, count=1).strip(" ,"), int(match[1])
    if text in ("bj", "blackjack", "bust", "22+"):
        return Label("soft", ())
    label = _span(text, section.kind) or _glossed(text, section.kind)
    if label and text == "22" and section.kind != "pair":
        label = replace(label, otherwise=Label("hard", ()))
    if label is None or cards is None:
        return label
    possible = label.kind != "pair" and 2 <= cards <= 21
    return Label(label.kind, label.values, cards) if possible else None


def _glossed(text: str, table: str) -> Label | None:
    """A label with a second spelling, such as "18 (A,7)". The two must agree."""
    if not (match := _GLOSS.fullmatch(text)):
        return None
    main, gloss = match[1], match[2] or match[3]
    if re.fullmatch(r"(but )?(not|except|excluding) (a )?(pairs?( of 8s)?|8[ ,-]*8|8s)", gloss):
        return _span(main, table)  # A pair has a row of its own in any case.
    for one, other in ((main, gloss), (gloss, main)):
        label = _span(one, table)
        if label is None or not label.values:
            continue
        if label.kind == "pair" and len(label.values) == 1:
            kind, total = pair_total(label.values[0])
            as_total = Label(kind, (total,))
            if _span(other, kind) == as_total or (kind == "soft" and other in ("2", "2/12")):
                unsure = table != "pair" and other == main
                return replace(label, otherwise=as_total if unsure else None)
        second = _span(other, label.kind)
        if second and (second == label or (label.kind, second.values) == (UNDECIDED, label.values)):
            return second
        if label.kind == "hard" and (cards := _TWO_CARDS.fullmatch(other)):
            values = CARD_VALUES[cards[1]], CARD_VALUES[cards[3]]
            if label.values == (sum(values),) and values[0] != values[1] and 1 not in values:
                return label
    return None


def _span(text: str, table: str) -> Label | None:
    if hand := _hand(text, table):
        return _between(*hand, hand[1])
    if match := _SUFFIX.fullmatch(text):
        return _span(match[1], match[2])
    if match := _LETTER_SUFFIX.fullmatch(text):
        kind = {"h": "hard", "s": "soft", "p": "pair"}[match[2] or match[3]]
        label = _span(match[1], kind)
        return label if label and label.kind == kind else None
    if match := re.fullmatch(r"(hard|soft) ?([<>≤≥].+)", text):
        return _span(match[2], match[1])
    if (match := _AND_UP.fullmatch(text)) and (hand := _hand(match[1] or match[2], table)):
        return _between(*hand, max(hand[1], 21))
    if (match := _AND_DOWN.fullmatch(text)) and (hand := _hand(match[1] or match[2], table)):
        return _between(*hand, min(hand[1], 12 if hand[0] == UNDECIDED else 2))
    if (match := re.fullmatch(r"([<>]) ?(\d\d?)", text)) and table != "pair":
        bound = int(match[2])
        ends = (2, bound - 1) if match[1] == "<" else (bound + 1, _HIGHEST_FILLER)
        return _between(table, *ends)
    for dash in re.finditer(r" ?(?:-|to|\.\.) ?", text):
        first = _hand(text[: dash.start()], table)
        last = first and _hand(text[dash.end() :], first[0])
        if first and last and first[0] == last[0]:
            return _between(*first, last[1])
    return None


def _between(kind: str, one_end: int, other_end: int) -> Label | None:
    low, high = sorted((one_end, other_end))
    possible = TOTALS.get(kind, range(1, 22 if kind == UNDECIDED else 11))
    values = tuple(value for value in range(low, high + 1) if value in possible)
    return Label(kind, values) if high <= _HIGHEST_FILLER else None


def _hand(text: str, table: str) -> tuple[str, int] | None:
    if match := _PREFIX.fullmatch(text):
        kind = _KINDS[match[1]]
        if kind in TOTALS and match[2] == "22":
            return kind, 22
        hand = _unprefixed(match[2], kind)
        if hand and (hand[0] == kind or (kind, hand[0]) == (UNDECIDED, "pair")):
            return hand
        if (kind, hand) == ("soft", ("pair", 1)):
            return "soft", 12
    return _unprefixed(text, table)


def _unprefixed(text: str, table: str) -> tuple[str, int] | None:
    number = int(text) if re.fullmatch("[0-9]{1,2}", text) else None
    if number == 0 or (table != "pair" and number and number != 22 and number <= _HIGHEST_FILLER):
        return table, number or 0
    if table in ("pair", UNDECIDED) and text in CARD_VALUES:
        return "pair", CARD_VALUES[text]
    # "8s" and "Aces" are pairs, but "18s" is not.
    if text.endswith("s") and (value := CARD_VALUES.get(text[:-1].rstrip("'"))):
        return "pair", value
    if match := re.fullmatch(r"a ?(1[2-9]|2[01])", text):
        return "soft", int(match[1])
    if match := _TWO_CARDS.fullmatch(text):
        first, second = CARD_VALUES[match[1]], CARD_VALUES[match[3]]
        if first == second and text != "a11":
            return "pair", first
        if first != second and {match[1], match[3]} & {"a", "ace"}:
            return "soft", first + second + 10
    return None
