"""The public game contract: a game says who plays and with which cards, and starts a `Match`."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Self

from charlie.core.bots import GameBot, GameTurn
from charlie.core.contract import BaseGame, GameTable, PluginFinder, PluginSource
from charlie.core.errors import BadBet, BadConfig, BadRecord
from charlie.core.events import TABLE_EVENTS, Event
from charlie.core.match import Match, Player
from charlie.core.match_events import MATCH_EVENTS
from charlie.core.match_records import cards_named, read_record, words_in
from charlie.core.match_rounds import ListedMatch, MatchStake, check_player_count
from charlie.core.match_table import MatchTable
from charlie.core.money import CENTS, BetLimits
from charlie.core.moves import Move
from charlie.core.replay import replay_plays
from charlie.core.session import Session
from charlie.core.settings import Chips, Section, checked

_MESSAGE_TYPES = {"snapshot", "advice", "pong", "superseded", "error"}


class GameSettings(Section):
    """A game's keys in `charlie.toml`. `stake` is the chips that a seat brings to each round."""

    stake: Chips = 10


class Game(BaseGame):
    """A card game in which players face each other. Set `title` and `deck`, and write `start`.

    A card is any value whose text is its notation. With `keeps_stacks`, a seat goes on from round
    to round with what it has left. `events` lists the game's own event classes.
    """

    deck: ClassVar[Sequence[Any]]
    Settings: ClassVar[type[Any]] = GameSettings
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 2
    keeps_stacks: ClassVar[bool] = False
    events: ClassVar[tuple[type[Event], ...]] = ()
    Bot: ClassVar[type[GameBot]] = GameBot  # type: ignore[type-abstract]
    bots: ClassVar[Mapping[str, Callable[..., GameBot]]] = {}

    def __init__(self, name: str, settings: Any) -> None:
        self.name = name
        self.settings = settings

    @abstractmethod
    def start(self, players: list[Player], cards: list[Any]) -> Match:
        """A match on a shuffled deck. `players` are in order, and the first moves on each round."""

    def turn(self, turn: GameTurn) -> object:
        """What the game's bots are given to decide on. Override this to give them more."""
        return turn

    @property
    def limits(self) -> BetLimits:
        """The least and the most chips that a seat may bring: by default, exactly `stake`."""
        return BetLimits(self.settings.stake, self.settings.stake)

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
        read = read_record(record)
        try:
            game = cls.configure(name, read.rules, None)
        except BadConfig as error:
            raise BadRecord(f"rules: {error}") from None
        if read.players is None:
            cents = game.limits.max_bet * CENTS
            stakes = [MatchStake(seat, cents) for seat in range(cls.min_players)]
        else:
            stakes = [MatchStake(player.seat, player.cents) for player in read.players]
        try:
            check_player_count(len(stakes), range(cls.min_players, cls.max_players + 1))
        except BadBet as error:
            raise BadRecord(f"players: {error}") from None
        cards = cards_named(read.cards, cls.deck)
        session = Session(ListedMatch(game.start, cards))
        try:
            replay_plays(session, stakes, [Move.parse(word) for word in words_in(read.plays)])
        except (IndexError, StopIteration, ValueError) as error:
            # A match expects a whole deck, so it has no error of its own for running out.
            if isinstance(error, BadRecord) or len(cards) == len(cls.deck):
                raise
            raise BadRecord(
                f"too few cards: the round needs more than the {len(cards)} given"
            ) from error
        return session.round.outcome()
