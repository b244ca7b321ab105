"""The round record of a game that is written as a `Match`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from charlie.core.errors import BadConfig, BadRecord, brief
from charlie.core.match_rounds import MatchRound
from charlie.core.moves import as_spelled_in
from charlie.core.replay import RECORD_VERSION
from charlie.core.settings import Section, checked


def _as_text(words: object) -> object:
    if isinstance(words, list) and all(isinstance(word, str) for word in words):
        return " ".join(words)
    if not isinstance(words, str):
        raise ValueError(f"write words in one text, or a list of words, not {brief(words)}")
    return words


_Words = Annotated[str, BeforeValidator(_as_text)]


class RecordedPlayer(Section):
    """A seat, and the stack that it began with."""

    seat: int = Field(ge=0)
    cents: int = Field(ge=0)


class MatchRecord(Section):
    """A record as it is read. Without `players`, the fewest that can play sit from seat 1 on."""

    version: Literal[1] = 1
    game: str
    rules: dict[str, Any] = Field(default_factory=dict)
    players: list[RecordedPlayer] | None = None
    cards: _Words
    plays: _Words = ""
    name: Any = None
    note: Any = None
    expect: Any = None


def outcome_of(round_: MatchRound, keeps_stacks: bool) -> dict[str, Any]:
    """What a settled round's record replays to."""
    stacks = [stake.cents + stake.net_cents for stake in round_.stakes]
    return round_.outcome() | ({"finishing_stacks": stacks} if keeps_stacks else {})


def write_record(
    game: str, rules: Mapping[str, Any], round_: MatchRound, keeps_stacks: bool
) -> dict[str, Any]:
    """A record that replays to the settled round's result, which it holds under `expect`."""
    return {
        "version": RECORD_VERSION,
        "game": game,
        "rules": dict(rules),
        "players": [{"seat": stake.seat, "cents": stake.cents} for stake in round_.stakes],
        "cards": " ".join(map(str, round_.cards)),
        "plays": " ".join(map(str, round_.moves)),
        "expect": outcome_of(round_, keeps_stacks),
    }


def read_record(record: Mapping[str, Any]) -> MatchRecord:
    """Raises `BadRecord`, naming the field, unless the record is well formed."""
    try:
        read = checked(MatchRecord, record)
    except BadConfig as error:
        raise BadRecord(str(error)) from None
    if read.players and len({player.seat for player in read.players}) < len(read.players):
        raise BadRecord("players names a seat twice")
    return read


def words_in(text: str) -> list[str]:
    """The cards or plays in a record's text, which spaces, commas or semicolons separate."""
    return text.replace(",", " ").replace(";", " ").split()


def cards_named(text: str, deck: Sequence[Any]) -> list[Any]:
    """The deck's cards that a record lists. Raises `BadRecord` for one that the deck lacks."""
    by_name, left = {str(card): card for card in deck}, Counter(map(str, deck))
    names = [as_spelled_in(word, by_name) for word in words_in(text)[: len(deck) + 1]]
    for place, name in enumerate(names, 1):
        if name not in by_name:
            raise BadRecord(
                f"cards: {brief(name)} is not a card of this game, whose cards are written "
                f"like {', '.join([*by_name][-3:])}; it is card {place}"
            )
        left[name] -= 1
        if left[name] < 0:
            raise BadRecord(
                f"cards: {name} is listed more often than the deck holds it: "
                f"it is card {names.index(name) + 1}, and is repeated as card {place}"
            )
    return [by_name[name] for name in names]
