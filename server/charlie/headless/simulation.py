"""Simulating a guest game: its bots at one table, and what each of them wins.

Rounds are played in blocks. Each has a seed of its own, so it plays the same in any process.
Every round starts from full stacks. Otherwise a result would depend on those before it, which the
intervals take no account of.
"""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from charlie.core.game import Game
from charlie.core.match import Result
from charlie.core.match_rounds import check_player_count
from charlie.core.match_table import GameBotKind
from charlie.core.measures import values_by_round
from charlie.core.money import CENTS
from charlie.core.wording import story_of
from charlie.headless.estimates import estimates
from charlie.headless.executors import open_executor, usable_cores
from charlie.headless.guest_table import GuestTable
from charlie.headless.moments import Moments
from charlie.headless.watching import Wanted, Watching
from charlie.plugin.errors import PluginError, quit_debugger
from charlie.plugin.maker import PluginMaker
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec
from charlie.plugin.tracebacks import describe_with_line

# A block has this many rounds for each seat, so that each has first place as often.
_ROUNDS_A_SEAT = 50
_SECONDS_WORTH_PROCESSES = 5


@dataclass(frozen=True, slots=True)
class _Run:
    game: Game
    bots: Sequence[str]
    seed: int
    wanted: Wanted


@dataclass(slots=True)
class _Block:
    """Some rounds, played: each seat's sums, and what is to be shown of them."""

    rounds: int = 0
    seats: list[dict[str, Moments]] = field(default_factory=list)
    records: list[dict[str, Any]] = field(default_factory=list)
    story: list[str] = field(default_factory=list)
    failure: PluginError | None = None
    interrupted: bool = False


def simulate_game(
    game: Game,
    bots: Sequence[str],
    rounds: int,
    seed: int,
    registry: Registry,
    progress: Callable[[int], object] = lambda rounds: None,
    watching: Watching | None = None,
    workers: int | None = 1,
    scheduler: str | None = None,
) -> dict[str, Any]:
    """Play the rounds, or until Ctrl-C. A bot's first fault ends the run with `PluginError`.

    `progress` is given the number of rounds played. A round in which a bot fails is played out
    first if it is watched, so that it is the last one shown. With `workers` of `None`, a long run
    of the game's own bots takes every core.
    """
    check_player_count(len(bots), range(game.min_players, game.max_players + 1))
    watching = watching or Watching()
    run = _Run(game, bots, seed, watching.wanted())
    sums: list[dict[str, Moments]] = [defaultdict(Moments) for _ in bots]
    played, interrupted = 0, False
    # The bots are made here even if they will play elsewhere, so that a wrong spec fails at once.
    players, started = _Players(run, registry, watching), time.perf_counter()
    with ExitStack() as stack:
        try:
            for block in _blocks(run, rounds, players, workers, scheduler, stack):
                watching.show(block.records, block.story)
                if block.failure:
                    raise block.failure
                for seat, more in zip(sums, block.seats, strict=True):
                    for name, moments in more.items():
                        seat[name].absorb(moments)
                played += block.rounds
                progress(played)
                if interrupted := block.interrupted:
                    break
        except KeyboardInterrupt:
            interrupted = True
    return {
        "version": 1,
        "game": game.name,
        "rules": game.describe()["settings"],
        "seed": seed,
        "rounds": played,
        "seconds": time.perf_counter() - started,
        "interrupted": interrupted,
        "seats": [
            {"bot": bot, "net_cents": seat["net_cents"].total, **estimates(game.measures, seat)}
            for bot, seat in zip(bots, sums, strict=True)
        ],
    }


def _blocks(
    run: _Run,
    rounds: int,
    players: "_Players",
    workers: int | None,
    scheduler: str | None,
    stack: ExitStack,
) -> Iterator[_Block]:
    """Each block in order: played here, and then by workers if they are asked for or worth it."""
    size = _ROUNDS_A_SEAT * len(run.bots)
    blocks = (range(n, min(n + size, rounds)) for n in range(0, rounds, size))
    if not scheduler and workers in (None, 1):
        # An outside bot stays here, where it may learn as it plays and can be debugged.
        may_move, started = workers is None and players.are_bundled, time.perf_counter()
        for numbers in blocks:
            yield players.play(numbers)
            seconds_left = (time.perf_counter() - started) * (rounds / numbers.stop - 1)
            if may_move and seconds_left > _SECONDS_WORTH_PROCESSES and usable_cores() > 1:
                break
        else:
            return
    executor = stack.enter_context(open_executor(workers, scheduler))
    yield from executor.map(_play_in_worker, ((run, numbers) for numbers in blocks))


_workers_registry = cache(Registry.discover)


def _play_in_worker(task: tuple[_Run, range]) -> _Block:
    run, numbers = task
    return _Players(run, _workers_registry()).play(numbers)


class _Players:
    """One instance of each bot, at a table. With `watching`, each round is shown as it ends."""

    def __init__(self, run: _Run, registry: Registry, watching: Watching | None = None) -> None:
        self._run, self._watching, self._number = run, watching, 0
        self._failure: PluginError | None = None
        self._finishes_round = False
        maker, specs = PluginMaker(registry), [Spec.parse(bot) for bot in run.bots]
        self.are_bundled = all(registry.is_bundled(GameBotKind(run.game), each) for each in specs)
        seated = [(str(spec), maker.game_bot(run.game, spec)) for spec in specs]
        self._table = GuestTable(run.game, seated, self._fail)
        self._finishes_round = run.wanted.records or run.wanted.story

    def play(self, numbers: range) -> _Block:
        """Play the rounds of these numbers, which count from 0."""
        run, table, block = self._run, self._table, _Block()
        results: list[Result] = []
        table.start_afresh(f"{run.seed}/from round {numbers.start}")
        coming = self._results(block)
        try:
            for self._number in numbers:
                result = next(coming)
                if self._failure:
                    break
                results.append(result)
        except KeyboardInterrupt:
            block.interrupted = True
        block.rounds, block.failure = len(results), self._failure
        for seat in table.names:
            values = values_by_round(run.game.measures, results, seat)
            block.seats.append({name: Moments.of(each) for name, each in values.items()})
        return block

    def _results(self, block: _Block) -> Iterator[Result]:
        table, stack_cents = self._table, self._run.game.limits.max_bet * CENTS
        if table.can_play_quickly and not self._finishes_round:
            yield from table.quick_results(stack_cents)
        while True:
            table.deal([stack_cents] * len(table.names))
            if self._finishes_round:
                self._note(block)
            yield table.round.result

    def _note(self, block: _Block) -> None:
        table, run = self._table, self._run
        if run.wanted.records:
            note = {"note": str(self._failure)} if self._failure else {}
            block.records.append(table.record() | note)
        if run.wanted.story:
            block.story.append(f"Round {self._number + 1:,}")
            block.story += story_of(run.game, table.told, table.names)
        if self._watching:
            self._watching.show(block.records, block.story)
            block.records, block.story = [], []

    def _fail(self, seat: int, error: BaseException) -> None:
        failure = PluginError(
            f"the bot {self._run.bots[seat]!r} in seat {seat + 1} failed in round "
            f"{self._number + 1:,} of seed {self._run.seed}: {describe_with_line(error)}"
        )
        failure.__cause__ = error
        if not self._finishes_round or quit_debugger(error):
            raise failure
        self._failure = self._failure or failure
