"""`charlie.games.Table`: a guest game that a Python program plays, or watches bots play."""

import secrets
from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from charlie.core.bots import GameBot, GameTurn
from charlie.core.contract import Agent
from charlie.core.errors import CharlieError, IllegalAction, brief
from charlie.core.game import Game
from charlie.core.match import Result
from charlie.core.match_table import GameBotKind, MatchBot
from charlie.core.moves import Move, offered_move
from charlie.core.scalars import plain
from charlie.core.wording import story_of
from charlie.headless.guest_table import GuestTable
from charlie.plugin.errors import PluginError
from charlie.plugin.factories import checked_game, construct
from charlie.plugin.registry import Registry
from charlie.plugin.tracebacks import describe_with_line


def configured_game(game: object, settings: object, registry: Registry) -> Game:
    """The guest game that a class or an installed name stands for, with a table's keys."""
    name = game.__name__ if isinstance(game, type) else str(game)
    kind = checked_game(name, game) if isinstance(game, type) else registry.game(game)
    if not issubclass(kind, Game):
        raise CharlieError(f"the game {name!r} is not a charlie.games.Game")
    if not isinstance(settings, Mapping | None):
        raise CharlieError(f"the rules of {name} map its keys to values, not {brief(settings)}")
    return kind.configure(name, settings or {}, Path())


class Table:
    """A guest game in this process. Seats count from 0, and first place moves on each round.

    Each of `bots` is a spec, a class or an instance, or `None` for a seat that the caller plays.
    `names` has what each is called, and may be changed. `settings` are the game's.
    A bot's fault raises `CharlieError`.
    """

    def __init__(
        self,
        game: type[Game] | str,
        bots: Sequence[object],
        settings: Mapping[str, Any] | None = None,
        *,
        seed: int | None = None,
    ) -> None:
        if isinstance(bots, str) or not isinstance(bots, Sequence):
            raise CharlieError(f"bots is a list with one for each seat, not {brief(bots)}")
        registry = Registry.discover()
        self._game = configured_game(game, settings, registry)
        seated = [self._seated(bot, registry) for bot in bots]
        self.settings = self._game.settings
        self.names = [name for name, _ in seated]
        self._table = GuestTable(self._game, seated, self._fail)
        self.reseed(secrets.randbits(64) if seed is None else seed)

    def reseed(self, seed: int) -> None:
        """Start again as a new table with this seed would, but with the same bots."""
        if type(plain(seed)) is not int:
            raise CharlieError(f"a seed is a whole number, not {brief(seed)}")
        self._table.start_afresh(str(seed))
        self._is_dealt = False

    def deal(self, stacks_cents: Sequence[int] | None = None) -> GameTurn | None:
        """Begin a round, and play on to the caller's turn. It gives `None` at the round's end.

        A round that is still in play is dropped. `stacks_cents` sets what each seat begins with.
        """
        stacks = [] if stacks_cents is None else [plain(cents) for cents in stacks_cents]
        are_cents = all(type(cents) is int and cents > 0 for cents in stacks)
        if stacks_cents is not None and not (are_cents and len(stacks) == len(self.names)):
            raise CharlieError(
                f"give {len(self.names)} stacks in whole cents above 0, not {brief(stacks)}"
            )
        self._is_dealt = True
        return self._table.deal(stacks)

    def play(self, answer: object) -> GameTurn | None:
        """Answer the caller's turn, with `None` for silence, and play on as `deal` does."""
        if self._dealt.round.turn is None:
            raise IllegalAction("the round is over; deal another")
        if answer is not None:
            turn = self._table.turns[-1]
            answer = offered_move(answer, turn.actions, turn.amounts, turn.cards)
        return self._table.play(answer)

    def seen_from(self, seat: int) -> GameTurn:
        """The round as a seat knows it. Unless that seat must decide, it has no actions."""
        if seat not in self._table.names:
            raise CharlieError(f"the seats are 0 to {len(self.names) - 1}, not {brief(seat)}")
        return self._dealt.turn_of(seat)

    @property
    def moves(self) -> list[tuple[GameTurn, Move]]:
        """The round's moves so far, each with the turn on which it was made."""
        return list(zip(self._dealt.turns, self._table.round.moves, strict=False))

    @property
    def result(self) -> Result:
        """How the round ended."""
        if self._dealt.round.turn:
            raise IllegalAction("the round is not over")
        return self._table.round.result

    def story(self) -> str:
        """The round so far in words, with every hand."""
        return "\n".join(story_of(self._game, self._dealt.told, dict(enumerate(self.names))))

    @property
    def _dealt(self) -> GuestTable:
        if not self._is_dealt:
            raise IllegalAction("no round has been dealt; call deal")
        return self._table

    def _seated(self, bot: object, registry: Registry) -> tuple[str, Agent | None]:
        kind = GameBotKind(self._game)
        if bot is None:
            return "You", None
        made: GameBot
        if isinstance(bot, str | PathLike):
            name = fspath(bot)
            made = registry.create(kind, name)
        else:
            name = (bot if isinstance(bot, type) else type(bot)).__name__
            made = construct(kind, name, bot if isinstance(bot, type) else lambda: bot, {})
        return name, MatchBot(self._game, made)

    def _fail(self, seat: int, error: BaseException) -> None:
        raise PluginError(
            f"the bot {self.names[seat]!r} failed: {describe_with_line(error)}"
        ) from error
