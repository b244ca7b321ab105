"""Playing one chunk on either engine, here or on a worker."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any

from charlie.blackjack.game.events import Event
from charlie.blackjack.plugins.base import Shoe
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.pack import cards_of
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.blackjack.simulator.choice import Compiled
from charlie.blackjack.simulator.chunks import Chunk, Gathered
from charlie.blackjack.simulator.engine import HeadlessTable, PluginFailed
from charlie.blackjack.simulator.narration import Narrator
from charlie.blackjack.simulator.recording import TracedShoe, given_playbooks
from charlie.blackjack.simulator.setup import RunPlugins, Setup
from charlie.headless.record_files import RecordFile
from charlie.plugin.breakpoints import before_debugger
from charlie.plugin.errors import PLUGIN_FAULTS

if TYPE_CHECKING:
    from charlie.blackjack.kernel.table import KernelTable

_BATCH_SECONDS = 0.05
_WATCH_SECONDS = 0.25


def play_on_kernel(table: "KernelTable", chunk: Chunk) -> Gathered:
    tallies, void_rounds = table.play(chunk.rounds, chunk.stream)
    steps: list[list[int]] = [[] for _ in tallies]
    if chunk.points:
        nets = table.trace(chunk.points * chunk.path_step, chunk.stream).nets
        steps = nets.reshape(chunk.points, chunk.path_step, -1).sum(axis=1).T.tolist()
    return Gathered(chunk.rounds, void_rounds, tuple(tallies), tuple(map(tuple, steps)))


class _NeedsTerminal(BaseException):
    """Not an `Exception`, so that it does not count as the plugin's fault."""


def play_on_worker(setup: Setup, run_id: str, chunk: Chunk) -> Gathered | Chunk:
    """The chunk's results. If a plugin wants a debugger, the chunk comes back unplayed."""
    thread = threading.current_thread()

    def give_up() -> None:
        if threading.current_thread() is thread:
            raise _NeedsTerminal

    try:
        with before_debugger(give_up):
            return EventPlayer(setup, RunPlugins(_registry(run_id))).play(chunk)
    except _NeedsTerminal:
        return chunk


@lru_cache(maxsize=2)
def _registry(run_id: str) -> BlackjackRegistry:
    """The plugins of a run.

    One for each run, since a cluster's worker outlives edits to a plugin's file.
    """
    return BlackjackRegistry.discover()


def deals_at_random(setup: Setup, run_plugins: RunPlugins) -> bool:
    """Whether new shoes deal new cards. One that follows a script would only start it over."""
    if isinstance(setup.shoe, Shoe):
        return False
    shoe, random = run_plugins.make(Kind.SHOE, setup.shoe), Random(0)
    try:
        shoe.shuffle(cards_of(shoe, setup.rules), setup.rules, random)
        shoe.draw()
    except PLUGIN_FAULTS:
        return False  # The table will meet the fault too, and say where.
    return random.getstate() != Random(0).getstate()


class EventPlayer:
    """Plays chunks on the event engine, each at a new table unless the play is `unbroken`.

    With `compiled` it deals the kernel's cards. `watch` is given the chunk so far, often.
    """

    def __init__(
        self,
        setup: Setup,
        run_plugins: RunPlugins,
        *,
        unbroken: bool = False,
        compiled: Compiled | None = None,
        watch: Callable[[Gathered], object] | None = None,
        narrate: Callable[[str], object] | None = None,
        record: RecordFile | None = None,
    ) -> None:
        self._setup = setup
        self._run_plugins = run_plugins
        self._unbroken = unbroken
        self._compiled = compiled
        self._watch = watch
        self._narrate = narrate
        self._record = record
        self._narrator = Narrator()
        self._log: list[Event] = []
        self._records: list[dict[str, Any]] = []
        self._table: HeadlessTable | None = None

    def play(self, chunk: Chunk) -> Gathered:
        table = self._table_for(chunk)
        steps: list[list[int]] = [[] for _ in table.seats]
        marks = [seat.net_cents for seat in table.seats]
        traced = chunk.points * chunk.path_step
        gathered = Gathered.nothing(len(steps))
        played, batch = 0, 1
        started = watched = time.perf_counter()
        while played < chunk.rounds:
            most = chunk.path_step - played % chunk.path_step if played < traced else chunk.rounds
            rounds = min(batch, most, chunk.rounds - played)
            self._play_rounds(table, rounds)
            played += rounds
            if played <= traced and not played % chunk.path_step:
                for seat in table.seats:
                    steps[seat.index].append(seat.net_cents - marks[seat.index])
                    marks[seat.index] = seat.net_cents
            now = time.perf_counter()
            if not self._narrate:
                batch = 1 + min(int(played / (now - started + 1e-6) * _BATCH_SECONDS), 4 * batch)
            if played == chunk.rounds or (self._watch and now - watched >= _WATCH_SECONDS):
                tallies, void_rounds = table.take_tallies()
                # Sums of floats would otherwise depend on when the watcher happened to look.
                if played == chunk.rounds:
                    for tally, luck_free in zip(tallies, table.luck_free_tallies(), strict=False):
                        tally.luck_free = luck_free
                gathered += Gathered(
                    played - gathered.rounds,
                    void_rounds,
                    tuple(tallies),
                    tuple(map(tuple, steps)),
                )
                steps, watched = [[] for _ in steps], now
                self._write_records()
                if self._watch:
                    self._watch(gathered)
        return gathered

    def _table_for(self, chunk: Chunk) -> HeadlessTable:
        if self._table and self._unbroken:
            return self._table
        setup = self._setup
        if compiled := self._compiled:
            setup = replace(
                setup,
                rules=compiled.rules,
                bots=given_playbooks(compiled.playbooks, chunk.stream),
                shoe=TracedShoe(compiled.table.trace(chunk.rounds, chunk.stream).cards),
            )
        self._table = HeadlessTable(
            setup,
            self._run_plugins if compiled is None else RunPlugins(self._run_plugins.registry),
            chunk,
            self._log if self._narrate else None,
            self._records if self._record else None,
        )
        return self._table

    def _play_rounds(self, table: HeadlessTable, rounds: int) -> None:
        try:
            table.play(rounds)
        except PluginFailed:
            self._write_records()
            raise
        finally:
            # The round in which a bot fails is the one that its author most wants to read.
            if self._narrate:
                for line in self._narrator.tell(self._log):
                    self._narrate(line)
                self._log.clear()

    def _write_records(self) -> None:
        if self._record:
            self._record.write(self._records)
            self._records.clear()
