"""Reading the tags and the index plays of a count file, or of a counter's options."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from charlie.blackjack.game.actions import Action
from charlie.blackjack.game.cards import DECK, SUITS
from charlie.blackjack.strategy.chart import row_label
from charlie.blackjack.strategy.counts import BadPlaybook, Count
from charlie.blackjack.strategy.index_plays import IndexPlay
from charlie.blackjack.strategy.ramps import checked_count
from charlie.blackjack.strategy.reading.labels import Section, read_label
from charlie.core.errors import CharlieError, brief, unknown

_RANKS = "A23456789T"
_TENS = ("10", "J", "Q", "K")
_SUIT_NAMES = dict(zip(SUITS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
_SUITS_OF = {"red": "hd", "black": "sc"} | {name: suit for suit, name in _SUIT_NAMES.items()}
_PLAYS = ("stand", "hit", "double", "split", "surrender")
_HAND = re.compile(r"(?:(hard|soft|pair) *)?([0-9]{1,2}|[atjqk])")


def read_tags(table: object) -> Count:
    """The count with these tags: a list of ten, or a table in which a missing rank counts 0."""
    if isinstance(table, list | tuple):
        if len(table) != len(_RANKS):
            raise BadPlaybook(
                f"{len(table)} tags do not cover the ranks: a list has ten, for A, 2 to 9 and T"
            )
        table = dict(zip(_RANKS, table, strict=True))
    if not isinstance(table, Mapping) or not table:
        raise BadPlaybook(
            "tags must be a table by rank, such as { 5 = 1, A = -1 }, or ten in a list"
        )
    given: dict[str, dict[str, float]] = {}
    for key, value in table.items():
        rank, tags = _rank("rank in tags", key), _by_suit(f"the tag of {brief(key)}", value)
        if given.setdefault(rank, tags) != tags:
            raise BadPlaybook(f"tags gives the rank {rank} two values; T is also 10, J, Q and K")
    by_rank = [given.get(rank, dict.fromkeys(SUITS, 0)) for rank in _RANKS]
    differs = [len(set(tags.values())) > 1 for tags in by_rank]
    # A rank whose suits differ is listed by their mean, to the nearest half.
    means = [
        round(sum(tags.values()) / 2) / 2 if by_suit else tags["s"]
        for tags, by_suit in zip(by_rank, differs, strict=True)
    ]
    by_card = {card: by_rank[card.value - 1][card.suit] for card in DECK if differs[card.value - 1]}
    return Count(means, card_tags={str(card): tag for card, tag in by_card.items()})


def _by_suit(name: str, value: object) -> dict[str, float]:
    if not isinstance(value, Mapping):
        return dict.fromkeys(SUITS, checked_halves(name, value, 20))
    tags: dict[str, float] = {}
    for key, tag in value.items():
        suits = _SUITS_OF.get(str(key).strip().lower())
        if suits is None:
            raise BadPlaybook(f"{name}: {unknown('colour or suit', key, _SUITS_OF)}")
        for suit in suits:
            if suit in tags:
                raise BadPlaybook(f"{name} is given twice for {_SUIT_NAMES[suit]}")
            tags[suit] = checked_halves(name, tag, 20)
    if missing := [word for suit, word in _SUIT_NAMES.items() if suit not in tags]:
        raise BadPlaybook(f"{name} does not cover the suits: it lacks {', '.join(missing)}")
    return tags


def read_index_plays(entries: object) -> tuple[IndexPlay, ...]:
    """The plays in a list of tables."""
    if not isinstance(entries, list):
        raise BadPlaybook(
            f"indices must be true or false, or a list of tables, not {brief(entries)}"
        )
    plays: dict[object, IndexPlay] = {}
    for number, entry in enumerate(entries, start=1):
        try:
            play = _index_play(entry)
        except CharlieError as error:
            raise BadPlaybook(f"index {number}: {error}") from None
        decision = Action.STAND if play.action is Action.HIT else play.action
        if plays.setdefault((play.kind, play.value, play.upcard, decision), play) is not play:
            hand = row_label(play.kind, play.value)
            raise BadPlaybook(f"index {number}: {hand} against {play.upcard} is decided twice")
    return tuple(plays.values())


def _index_play(entry: object) -> IndexPlay:
    if not isinstance(entry, dict):
        raise BadPlaybook(f"it must be a table of hand, upcard, play and from, not {brief(entry)}")
    check_keys(entry, ("hand", "upcard", "play", "from", "below"))
    for key in ("hand", "upcard", "play"):
        if key not in entry:
            raise BadPlaybook(f"it needs the key {key}")
    if ("from" in entry) == ("below" in entry):
        raise BadPlaybook("it needs a count, as either from or below")
    play = str(entry["play"]).strip().lower()
    if play not in _PLAYS:
        raise BadPlaybook(unknown("play", entry["play"], _PLAYS))
    side = "from" if "from" in entry else "below"
    index, upcard = checked_count(side, entry[side]), _rank("upcard", entry["upcard"])
    rest = (upcard, Action(play), index, side == "below")

    match = _HAND.fullmatch(_spelled_out(str(entry["hand"])))
    kind, name = match.groups("hard") if match else ("", "")
    if kind == "pair":
        return IndexPlay("pair", _RANKS.index(_rank("pair", name)) + 1, *rest)
    if not name.isdigit() or not (12 if kind == "soft" else 4) <= int(name) <= 21:
        examples = '"hard 16", "soft 18" or "pair T"'
        raise BadPlaybook(f"hand must be one such as {examples}, not {brief(entry['hand'])}")
    if play == "split":
        raise BadPlaybook('only a pair, such as "pair 8", can split')
    return IndexPlay("soft" if kind == "soft" else "hard", int(name), *rest)


def _spelled_out(hand: str) -> str:
    """A hand as a chart's row may name it, such as "A7", in the form "soft 18"."""
    label = read_label(hand, Section())
    if label and label.kind in ("hard", "soft", "pair") and len(label.values) == 1:
        value = label.values[0]
        if label.cards is None:
            return f"{label.kind} {_RANKS[value - 1] if label.kind == 'pair' else value}".lower()
    return hand.strip().lower()


def _rank(what: str, value: object) -> str:
    name = str(value).strip().upper()
    if name not in (*_RANKS, *_TENS):
        raise BadPlaybook(f"unknown {what}: {brief(value)}; choose from A, 2 to 9 and T")
    return "T" if name in _TENS else name


def checked_halves(name: str, value: object, most: int) -> float:
    if (type(value) is int or type(value) is float) and abs(value) <= most and not value * 2 % 1:
        return value
    raise BadPlaybook(f"{name} must be a whole or half from -{most} to {most}, not {brief(value)}")


def check_keys(table: Mapping[str, Any], known: Collection[str]) -> None:
    for key in table:
        if key not in known:
            raise BadPlaybook(unknown("key", key, known))
