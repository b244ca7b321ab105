"""Writing round records, and dealing the kernel's cards again to get them."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

from charlie.blackjack.game.cards import RANKS, Card
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.plugins.base import Shoe
from charlie.blackjack.plugins.playbook_bot import PlaybookBot
from charlie.blackjack.strategy.playbook import Playbook
from charlie.files.atomic import CannotWrite

_SPADES = {rank: Card(rank) for rank in RANKS}


class RecordFile:
    """A file of records. What it held is kept until there are rounds to put in its place."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self._path = Path(path)
        with self._reporting_faults():
            self._file = self._path.open("a", encoding="utf-8", newline="\n")
        self._stale = self._path.is_file()

    def write(self, records: Iterable[dict[str, Any]]) -> None:
        lines = "".join([json.dumps(record) + "\n" for record in records])
        with self._reporting_faults():
            if self._stale:
                self._file.truncate(0)
                self._stale = False
            self._file.write(lines)
            self._file.flush()

    def close(self) -> None:
        with self._reporting_faults():
            self._file.close()

    @contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CannotWrite(f"cannot write {self._path}: {error.strerror}") from error


class TracedShoe(Shoe):
    """Deals the ranks that the kernel dealt, and runs out and shuffles where it did."""

    def __init__(self, ranks: str) -> None:
        self._ranks = iter(ranks)
        self._left = self._behind_cut_card = 0

    def shuffle(self, cards: list[Card], rules: Rules, random: Random) -> None:
        self._left = len(cards)
        self._behind_cut_card = len(cards) - rules.cut_card

    def draw(self) -> Card | None:
        if not self._left:
            return None
        self._left -= 1
        return _SPADES[next(self._ranks)]

    def wants_shuffle(self) -> bool:
        return self._left <= self._behind_cut_card


class GivenPlaybook(PlaybookBot):
    """Plays exactly the tables that the kernel was given."""

    def __init__(self, playbook: Playbook) -> None:
        self._given = playbook

    def playbook(self, rules: Rules, min_bet: int, max_bet: int) -> Playbook:
        return self._given
