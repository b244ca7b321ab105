"""The public game contract: a game says who plays and with which cards, and starts a `Match`."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Self

from charlie.core.bots import GameBot, GameTurn
from charlie.core.contract import BaseGame, GameTable, PluginFinder, PluginSource
from charlie.core.errors import CharlieError
from charlie.core.events import TABLE_EVENTS, Event
from charlie.core.match import Match, Player, QuickMatch
from charlie.core.match_events import MATCH_EVENTS
from charlie.core.match_records import outcome_of, words_in
from charlie.core.match_replay import replayed
from charlie.core.match_table import MatchTable
from charlie.core.measures import USUAL_MEASURES, Measure
from charlie.core.money import BetLimits, format_chips
from charlie.core.moves import Move
from charlie.core.seen_rounds import SeenRound
from charlie.core.settings import Chips, Section, checked
from charlie.core.wording import Wording

_MESSAGE_TYPES = {"snapshot", "advice", "topping_up", "pong", "superseded", "error"}


class GameSettings(Section):
    """A game's keys in `charlie.toml`. `stake` is the chips that a seat brings to each round."""

    stake: Chips = 10


class Game(BaseGame, Wording):
    """A card game in which players face each other. Set `title` and `deck`, and write `start`.

    A card is any value whose text is its notation. With `keeps_stacks`, a seat goes on from round
    to round with what it has left. `events` lists the game's own event classes.
    Simulations and arenas show `measures`, rank by the first, and play `usual_rounds` by default.
    """

    deck: ClassVar[Sequence[Any]]
    Settings: ClassVar[type[Any]] = GameSettings
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 2
    keeps_stacks: ClassVar[bool] = False
    deals_in_order: ClassVar[bool] = False
    history_extension: ClassVar[str | None] = None
    events: ClassVar[tuple[type[Event], ...]] = ()
    Bot: ClassVar[type[GameBot]] = GameBot  # type: ignore[type-abstract]
    bots: ClassVar[Mapping[str, Callable[..., GameBot]]] = {}
    bot_template: ClassVar[Path | None] = None
    usual_rounds: ClassVar[int] = 10_000
    measures: Sequence[Measure] = USUAL_MEASURES

    def __init__(self, name: str, settings: Any) -> None:
        self.name = name
        self.settings = settings

    @abstractmethod
    def start(self, players: list[Player], cards: list[Any]) -> Match:
        """A match on a shuffled deck. `players` are in order, and the first moves on each round."""

    def playing_order(self, seats: list[int], before: Sequence[int]) -> list[int]:
        """The sorted `seats` in playing order, given the last round's. First place moves on."""
        return sorted(seats, key=lambda seat: bool(before) and seat <= before[0])

    def start_quickly(self, players: list[Player], cards: list[Any]) -> QuickMatch:
        """The same match for a simulation that shows no round, if the game overrides this."""
        raise NotImplementedError

    def turn(self, turn: GameTurn) -> object:
        """What the game's bots are given to decide on. Override this to give them more."""
        return turn

    def explain(self, turn: GameTurn, move: Move) -> str | None:
        """What a hint says after the name of the advisor's action."""
        return None if move.cents is None else f"{format_chips(move.cents)} chips."

    def write_history(self, seen: SeenRound) -> str:
        """One round's text in the download that `history_extension` names."""
        raise NotImplementedError(f"{self.title} has a `history_extension`, but no `write_history`")

    @classmethod
    def is_history(cls, name: str, start: str) -> bool:
        """Whether a file with this name and these first characters is in the game's own format."""
        return False

    @classmethod
    def replay_history(
        cls, text: str, narrate: Callable[[str], object]
    ) -> Iterator[dict[str, Any] | CharlieError]:
        """The result of each round in such a file, or the error that refuses that round."""
        raise NotImplementedError(f"{cls.title} has an `is_history`, but no `replay_history`")

    @property
    def arena_measures(self) -> Sequence[Measure]:
        """The arena's figures. Override this to spend more time there on taking out luck."""
        return self.measures

    @property
    def limits(self) -> BetLimits:
        """The least and the most chips that a seat may bring: by default, exactly `stake`."""
        return BetLimits(self.settings.stake, self.settings.stake)

    @classmethod
    def bot_names(cls) -> list[str]:
        """The names of its own bots. A key of `bots` that starts with a dot is a file loader."""
        return [name for name in cls.bots if not name.startswith(".")]

    @classmethod
    def incompleteness(cls) -> str | None:
        names = [str(card) for card in getattr(cls, "deck", ())]
        if not names or any(words_in(name) != [name] for name in names):
            return "needs a `deck`, in which each card's text is one word"
        taken = {kind.type for kind in (*TABLE_EVENTS, *MATCH_EVENTS)} | _MESSAGE_TYPES
        for kind in cls.events:
            if getattr(kind, "type", "error") in taken:
                return f"needs a `type` for {kind.__name__} that no other event or message has"
            taken.add(kind.type)
        return super().incompleteness()

    @classmethod
    def configure(cls, name: str, values: Mapping[str, Any], base: Path | None) -> Self:
        return cls(name, checked(cls.Settings, values))

    def describe(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "settings": self.settings.model_dump(mode="json"),
            "min_players": self.min_players,
            "keeps_stacks": self.keeps_stacks,
            "module": f"/api/v1/games/{self.name}/view.js" if self.browser_folder else None,
        }

    def open_table(self, plugins: PluginSource, random: Random) -> GameTable:
        return MatchTable(self, plugins, random)

    @classmethod
    def replay(cls, name: str, record: Mapping[str, Any], plugins: PluginFinder) -> dict[str, Any]:
        return outcome_of(replayed(cls, name, record)[1], cls.keeps_stacks)
