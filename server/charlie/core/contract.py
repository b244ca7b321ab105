"""What the house and the headless tools ask of any game, blackjack included.

Most games fill this in by subclassing `charlie.core.game.Game`, which is the public way.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Protocol, Self

from charlie.core.events import Event, Told
from charlie.core.money import Bet, BetLimits
from charlie.core.session import Dealing, Stake
from charlie.core.view import TableState

# The game of a table, a record or a command that names none.
DEFAULT_GAME = "blackjack"


class PluginKind(Protocol):
    """A kind of plugin. `value` names its hook's entries, and `bases` can serve as one."""

    @property
    def value(self) -> str: ...

    @property
    def noun(self) -> str: ...

    @property
    def bases(self) -> tuple[type, ...]: ...

    def built_in(self) -> Mapping[str, Callable[..., object]]:
        """Factories by name that come with the game, and not from a hook."""

    def objection(self, plugin: Any) -> str | None:
        """What a new plugin of the right class still lacks, if anything."""


class Advised(Protocol):
    """A recommended action, perhaps with each action's value and a reason."""

    @property
    def action(self) -> str: ...

    @property
    def evs(self) -> Mapping[Any, float] | None: ...

    @property
    def reason(self) -> str | None: ...


class Agent(ABC):
    """A bot or an advisor whose answers are checked. Its methods may block, and raise on a fault.

    It is `retired` once it has failed too often to be asked again.
    """

    observes: bool

    @property
    def retired(self) -> bool:
        return False

    @abstractmethod
    def prepare(self) -> None: ...

    @abstractmethod
    def observe(self, event: Event) -> None: ...

    @abstractmethod
    def bet(self, betting: Any) -> Bet | None:
        """Its bet on what `GameTable.betting` gave, or `None` to sit out."""

    @abstractmethod
    def move(self, turn: Any) -> object:
        """Its answer to what `GameTable.turn` gave."""

    @abstractmethod
    def advise(self, turn: Any) -> Advised | None: ...

    def close(self) -> None:  # noqa: B027
        """End its worker process, if it has one."""


class PluginFinder(Protocol):
    """The installed plugins, made in this process."""

    def names(self, kind: PluginKind) -> list[str]: ...

    def create(self, kind: PluginKind, spec: Any) -> Any: ...


class PluginSource(Protocol):
    """Makes one table's plugins: in this process if they are trusted, or else in workers."""

    table_id: str

    def make(self, kind: PluginKind, spec: Any, context: object, proxy: type[Any]) -> Any:
        """The plugin, or a `proxy` for it. A worker prepares its plugin with `context`."""

    def game_bot(self, game: Any, spec: Any) -> Agent:
        """A bot of a game that is written as a `Match`."""

    def do_without(self, spec: Any, error: Exception) -> None:
        """Report a plugin that cannot be made. Raises if the table may not open without it."""


class GameTable(ABC):
    """One table's share of a game: its cards, its plugins, and what it tells the lobby.

    `blocks` is set if dealing can wait on another process, so that it stays off the event loop.
    `bot_reserve_cents` is the least that a bot must have to play a round freely.
    `boxes` is the most places that one person may bet on.
    `keeps_stacks` is set if a seat goes on from round to round with what it has left.
    """

    dealing: Dealing[Any]
    limits: BetLimits
    bot_reserve_cents: int
    boxes = 1
    blocks = False
    keeps_stacks = False

    @abstractmethod
    def new_view(self) -> TableState: ...

    def describe(self, view: Any) -> dict[str, Any]:
        """The keys in the table's listing that are known only once it is open."""
        return {}

    @abstractmethod
    def stake(self, seat: int, bet: Bet, balance_cents: int) -> Stake:
        """A seat's part in the next round."""

    def share_bankroll(self, stakes: Sequence[Any]) -> None:  # noqa: B027
        """Make the stakes of one player's boxes draw on one balance."""

    @abstractmethod
    def record(self, round_: Any) -> dict[str, Any]:
        """The record of the round that has just been settled, with its result under `expect`."""

    @abstractmethod
    def make_bot(self, spec: Any) -> Agent: ...

    def make_advisor(self, spec: Any) -> Agent:
        return self.make_bot(spec)

    def betting(self, view: Any, seat: int, random: Random) -> object:
        """The chance to bet, as the bot in a seat gets it."""
        return None

    @abstractmethod
    def turn(self, view: Any, random: Random) -> object:
        """The open decision as a bot gets it, from the view of the seat that must make it."""

    def prices(self, turn: Any) -> Mapping[Any, float] | None:
        """Each action's value, for an advisor that gives none. It may be slow."""
        return None

    def standing_bet(self, seat: int) -> Bet | None:
        """What a seat stays in with from its last round, in a game whose stacks last."""
        return None

    def vacate(self, seat: int) -> None:  # noqa: B027
        """Forget a seat whose player has left."""

    def slow_set_up(self) -> Callable[[], object] | None:
        """Work for a background thread once the table is open, if there is any."""
        return None

    def before_telling(self, told: Sequence[Told]) -> Sequence[Told]:
        """The events that are about to be told, with anything that the game adds to them."""
        return told

    def last_events(self, view: Any) -> Sequence[Told]:
        """What the table tells as it closes."""
        return ()

    def close(self) -> None:  # noqa: B027
        """End the worker processes that dealing needs."""


@dataclass(slots=True)
class Audited:
    """What a stored round's replay found. Side bets were `judged` again, or taken `as_stored`."""

    faults: list[str] = field(default_factory=list)
    judged: int = 0
    as_stored: int = 0

    def compare(self, replayed: Mapping[str, Any], stored: Mapping[str, Any]) -> None:
        """Note each part of the result that replays to another value than is stored."""
        for key, value in replayed.items():
            if stored[key] != value:
                self.faults.append(f"it replays to {key} {value}, but {stored[key]} is stored")


@dataclass(frozen=True, slots=True)
class Grade:
    """What a player's decisions cost beside the best, and what sound play expects of the bets."""

    cost_cents: float
    expected_cents: float


class PrivateTableLimits(Protocol):
    """What an operator forbids at a game's private tables."""

    def objection(self, game: Any) -> str | None:
        """Why a table is not allowed, from what is already known."""

    def slow_objection(self, game: Any) -> Callable[[], str | None] | None:
        """Slow work that may find another objection, if there is any such work."""


class BaseGame(ABC):
    """A game with one table's settings. `name` is the one that its hook gave it.

    In a `banked` game the players face the house, and in any other their chips sum to zero.
    `commands` are the models of its own messages that answer a turn.
    """

    title: ClassVar[str]
    Settings: ClassVar[type[Any]]
    Bot: ClassVar[type[Any]]
    PrivateLimits: ClassVar[type[Any] | None] = None
    min_players: ClassVar[int]
    max_players: ClassVar[int]
    banked: ClassVar[bool] = False
    default_advisor: ClassVar[str | None] = None
    commands: ClassVar[tuple[Any, ...]] = ()
    trainers: ClassVar[Mapping[str, Callable[..., object]]] = {}
    browser_folder: ClassVar[Path | None] = None

    name: str

    @classmethod
    def bot_names(cls) -> list[str]:
        """The names of the bots that come with the game itself, and not through a hook."""
        return []

    @classmethod
    def hint_for(cls, key: str) -> str | None:
        """What to write in place of an unknown key, if it is a common mistake."""
        return None

    @classmethod
    def incompleteness(cls) -> str | None:
        """What the class still lacks to be played, if anything."""
        missing = sorted(cls.__abstractmethods__)
        if not isinstance(getattr(cls, "title", None), str):
            missing.append("title")
        if missing:
            return f"needs {' and '.join(f'`{name}`' for name in missing)}"
        if not 1 <= cls.min_players <= cls.max_players:
            return "needs `min_players` from 1 to its `max_players`"
        return None

    @classmethod
    @abstractmethod
    def configure(cls, name: str, values: Mapping[str, Any], base: Path | None) -> Self:
        """The game with these keys of a table. Raises `CharlieError` if they cannot be used.

        Relative paths start at `base`. Without one the keys are a stranger's, and name no file.
        """

    @property
    @abstractmethod
    def limits(self) -> BetLimits:
        """The chips that a seat may bet on a round, or buy in with."""

    @abstractmethod
    def describe(self) -> dict[str, Any]:
        """The game's own keys in a table's listing."""

    @abstractmethod
    def open_table(self, plugins: PluginSource, random: Random) -> GameTable:
        """A table that shuffles with `random`. Making it may block."""

    def grade(self, record: Mapping[str, Any]) -> Grade | None:
        """The grade of a round that one person played alone, if the game can tell. It is slow."""
        return None

    @classmethod
    @abstractmethod
    def replay(cls, name: str, record: Mapping[str, Any], plugins: PluginFinder) -> dict[str, Any]:
        """The result of a recorded round. Raises `CharlieError` if it is not one whole round."""

    @classmethod
    def audit(cls, name: str, record: Mapping[str, Any], plugins: PluginFinder) -> Audited:
        """Check a round that the house stored against the result that it holds."""
        audited = Audited()
        audited.compare(cls.replay(name, record, plugins), record["expect"])
        return audited
