"""The test that any game can run: secrets, conservation, refusals and replay."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from charlie.core.contract import BaseGame
from charlie.core.errors import BrokenGame, CharlieError, IllegalAction
from charlie.core.events import TABLE_EVENTS, Secret, Told, tagged
from charlie.core.game import Game
from charlie.core.match_events import MATCH_EVENTS
from charlie.core.measures import values_by_round
from charlie.core.moves import Move
from charlie.core.session import Offer
from charlie.headless.secrecy import check_secrets
from charlie.headless.table import OpenTable
from charlie.plugin.errors import PLUGIN_FAULTS
from charlie.plugin.factories import checked_game
from charlie.plugin.maker import PluginMaker
from charlie.plugin.registry import Registry
from charlie.plugin.tracebacks import describe_with_line

_MOST_DECISIONS = 10_000


def check_game(
    game: type[BaseGame] | str,
    settings: Mapping[str, Any] | None = None,
    *,
    rounds: int = 100,
    seed: int = 0,
) -> None:
    """Play random rounds with each number of players. Raises `CharlieError` at the first fault.

    `game` is a game's class, or the name of an installed one. `settings` are a table's keys.
    """
    registry = Registry.discover()
    name = game if isinstance(game, str) else game.__name__
    game_class = registry.game(game) if isinstance(game, str) else checked_game(name, game)
    configured = game_class.configure(name, settings or {}, Path())
    for players in range(configured.min_players, configured.max_players + 1):
        check = _TableCheck(configured, players, Random(f"{seed}/{players}"), registry)
        for number in range(1, rounds + 1):
            try:
                check.play_round()
            except PLUGIN_FAULTS as error:
                where = f"with {players} players, in round {number} of seed {seed}"
                raise BrokenGame(f"{name}, {where}: {describe_with_line(error)}") from error


class _TableCheck:
    """One table at which every seat plays at random."""

    def __init__(self, game: BaseGame, players: int, random: Random, registry: Registry) -> None:
        self._game, self._random, self._registry = game, random, registry
        self._told: list[Told] = []
        table = game.open_table(PluginMaker(registry), Random(random.random()))
        self._open = OpenTable(table, ["Player"] * players, self._told.extend)
        self._decisions = 0

    def play_round(self) -> None:
        self._told.clear()
        self._decisions = 0
        round_ = self._open.play_round(self._decide)
        self._check_events()
        if isinstance(self._game, Game):
            values_by_round(self._game.measures, [round_.result], round_.stakes[0].seat)
        if not round_.voided:
            self._check_chips(round_)
            self._check_replay(round_)
        if isinstance(self._game, Game):
            check_secrets(self._game, round_, self._told, self._random)

    def _decide(self, round_: Any) -> object:
        offer: Offer = round_.turn
        self._decisions += 1
        if self._decisions > _MOST_DECISIONS:
            raise BrokenGame(f"the round is not over after {_MOST_DECISIONS:,} decisions")
        for wrong in _wrong_answers(offer):
            try:
                self._open.session.play(wrong)
            except IllegalAction:
                if round_.turn is not offer:
                    raise BrokenGame(f"refusing {wrong} changed whose turn it is") from None
            else:
                raise BrokenGame(f"{wrong} was accepted, though it is not on offer")
        # The game must be able to build a bot's turn from what the seat was sent.
        turn: Any = self._open.table.turn(self._open.views.of(offer.seat), self._random)
        if isinstance(self._game, Game):
            self._game.turn(turn)
        action = self._random.choice([None, *offer.actions])
        amounts = getattr(offer, "amounts", {}).get(action)
        return Move(str(action), self._random.choice(amounts.as_range())) if amounts else action

    def _check_events(self) -> None:
        known = (*TABLE_EVENTS, *MATCH_EVENTS, *getattr(self._game, "events", ()))
        for told in self._told:
            for event in (told.event, told.stand_in) if isinstance(told, Secret) else (told,):
                name = type(event).__name__
                if isinstance(self._game, Game) and not isinstance(event, known):
                    raise BrokenGame(f"the event {name} is not listed in the game's `events`")
                try:
                    to_json(tagged(event))
                except PydanticSerializationError as error:
                    raise BrokenGame(f"the event {name} cannot be sent as JSON: {error}") from None

    def _check_chips(self, round_: Any) -> None:
        if not self._game.banked and sum(stake.net_cents for stake in round_.stakes):
            raise BrokenGame("chips between players must sum to zero")
        for stake in round_.stakes:
            shown = self._open.views.of(stake.seat).seat(stake.seat).balance_cents
            if (moved := shown - self._open.balances_before[stake.seat]) != stake.net_cents:
                raise BrokenGame(f"seat {stake.seat} is told {moved} cents, not {stake.net_cents}")

    def _check_replay(self, round_: Any) -> None:
        """The replay lacks the refused answers, so it also shows that they changed nothing."""
        record = json.loads(to_json(self._open.table.record(round_)))
        try:
            faults = self._game.audit(self._game.name, record, self._registry).faults
        except CharlieError as error:
            faults = [f"it does not replay: {error}"]
        if faults:
            raise BrokenGame(f"{faults[0]}. The record is {json.dumps(record)}")


def _wrong_answers(offer: Offer) -> Iterator[object]:
    yield "no-such-action"
    for action, amounts in getattr(offer, "amounts", {}).items():
        yield Move(action)
        yield Move(action, amounts.least_cents - 1)
        yield Move(action, amounts.most_cents + 1)
