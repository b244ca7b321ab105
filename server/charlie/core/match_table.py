"""A table of a game that is written as a `Match`, and the calls to its bots."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Protocol

from charlie.core.bots import GameBot, GameTurn, turn_in
from charlie.core.contract import Agent, GameTable, PluginSource
from charlie.core.deal_commitments import DealCommitments
from charlie.core.events import Event, Told
from charlie.core.match import Match, Player
from charlie.core.match_records import write_record
from charlie.core.match_rounds import MatchDealing, MatchRound, MatchStake
from charlie.core.match_view import MatchView
from charlie.core.money import CENTS, Bet, BetLimits
from charlie.core.moves import Move, offered_move


class MatchGame(Protocol):
    """What a table needs of `charlie.core.game.Game`, which documents each part."""

    deck: ClassVar[Sequence[Any]]
    min_players: ClassVar[int]
    max_players: ClassVar[int]
    keeps_stacks: ClassVar[bool]
    deals_in_order: ClassVar[bool]
    Bot: ClassVar[type[GameBot]]
    bots: ClassVar[Mapping[str, Callable[..., GameBot]]]
    name: str
    settings: Any

    @property
    def limits(self) -> BetLimits: ...

    def start(self, players: list[Player], cards: list[Any]) -> Match: ...

    def playing_order(self, seats: list[int], before: Sequence[int]) -> list[int]: ...

    def turn(self, turn: GameTurn) -> object: ...

    def explain(self, turn: GameTurn, move: Move) -> str | None: ...


class _NotedDealing(MatchDealing):
    """Keeps the latest round's shuffled `cards`, for a live table to commit to."""

    cards: Sequence[Any] = ()

    def new_round(self, stakes: Sequence[MatchStake]) -> MatchRound:
        round_ = super().new_round(stakes)
        self.cards = round_.cards
        return round_


class MatchTable(GameTable):
    """Deals a game's matches, and keeps the seats' stacks between them if the game asks."""

    dealing: _NotedDealing

    def __init__(self, game: MatchGame, plugins: PluginSource, random: Random) -> None:
        players = range(game.min_players, game.max_players + 1)
        self.dealing = _NotedDealing(game.start, game.playing_order, game.deck, players, random)
        self.limits = game.limits
        self.keeps_stacks = game.keeps_stacks
        self.bot_reserve_cents = self.limits.max_bet * CENTS
        self._game = game
        self._plugins = plugins
        self._commitments = DealCommitments(game.deals_in_order)
        # Every key is recorded, so that a later change of a default cannot change an old round.
        self._rules = game.settings.model_dump(mode="json")

    def new_view(self) -> MatchView:
        return MatchView()

    def stake(self, seat: int, bet: Bet, balance_cents: int) -> MatchStake:
        # A bet can top a stack up, but chips leave the table only with their owner.
        cents = min(max(bet.chips * CENTS, self._stack_cents(seat)), balance_cents)
        self.dealing.stacks_cents[seat] = cents
        return MatchStake(seat, cents)

    def standing_bet(self, seat: int) -> Bet | None:
        chips = self._stack_cents(seat) // CENTS
        return Bet(chips) if chips else None

    def vacate(self, seat: int) -> None:
        self.dealing.stacks_cents.pop(seat, None)

    def record(self, round_: MatchRound) -> dict[str, Any]:
        return write_record(self._game.name, self._rules, round_, self._game.keeps_stacks)

    def make_bot(self, spec: Any) -> Agent:
        return self._plugins.game_bot(self._game, spec)

    def turn(self, view: MatchView, random: Random) -> GameTurn:
        return turn_in(view, self._game.settings, random)

    def before_telling(self, told: Sequence[Told]) -> Sequence[Told]:
        return self._commitments.stamp(told, self.dealing.cards)

    def _stack_cents(self, seat: int) -> int:
        return self.dealing.stacks_cents.get(seat, 0) if self._game.keeps_stacks else 0


@dataclass(frozen=True, slots=True)
class _BotsAdvice:
    action: str
    reason: str | None
    evs: None = None


class MatchAgent(Agent):
    """A game's bot, wherever it runs. It brings the most chips allowed, and advises its move."""

    def __init__(self, game: MatchGame) -> None:
        self._game = game

    @abstractmethod
    def move(self, turn: GameTurn) -> Move: ...

    def bet(self, betting: object) -> Bet:
        return Bet(self._game.limits.max_bet)

    def advise(self, turn: GameTurn) -> _BotsAdvice:
        move = self.move(turn)
        return _BotsAdvice(move.action, self._game.explain(turn, move))


class MatchBot(MatchAgent):
    """A game's bot in this process."""

    def __init__(self, game: MatchGame, bot: GameBot) -> None:
        super().__init__(game)
        self.observes = getattr(bot.observe, "__func__", None) is not GameBot.observe
        self.bot = bot

    def prepare(self) -> None:
        self.bot.prepare(self._game.settings)

    def observe(self, event: Event) -> None:
        self.bot.observe(event)

    def move(self, turn: GameTurn) -> Move:
        actions, amounts, hand = turn.actions, dict(turn.amounts), turn.cards
        return offered_move(self.bot.play(self._game.turn(turn)), actions, amounts, hand)


@dataclass(frozen=True, slots=True)
class GameBotKind:
    """The kind of plugin that plays one guest game."""

    game: MatchGame
    value = "game-bot"

    @property
    def noun(self) -> str:
        return f"{self.game.name} bot"

    @property
    def bases(self) -> tuple[type, ...]:
        return (self.game.Bot,)

    def built_in(self) -> Mapping[str, Callable[..., object]]:
        return self.game.bots

    def objection(self, plugin: object) -> None:
        """A bot of the right class needs nothing more."""
