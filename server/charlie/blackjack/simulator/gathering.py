"""Sending a run's chunks where they can be played, and adding up what comes back."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain

from charlie.blackjack.simulator.choice import Compiled
from charlie.blackjack.simulator.chunks import (
    EVENT_CHUNK_ROUNDS,
    KERNEL_CHUNK_ROUNDS,
    LUCK_FREE_CHUNK_ROUNDS,
    Chunk,
    Gathered,
    cut,
)
from charlie.blackjack.simulator.playing import (
    EventPlayer,
    deals_at_random,
    play_on_kernel,
    play_on_worker,
)
from charlie.blackjack.simulator.precision import Precision
from charlie.blackjack.simulator.request import Request
from charlie.blackjack.simulator.setup import RunPlugins, Setup, label_of
from charlie.core.errors import CharlieError
from charlie.headless.executors import Executor, can_travel, open_executor, usable_cores
from charlie.headless.record_files import RecordFile

_ROUNDS_WORTH_PROCESSES = 200_000


class Gatherer:
    """Plays a run's chunks and sums them. If it is cut short, `so_far` holds whole rounds.

    `progress` is given the rounds so far, and the share of the work that they are.
    """

    def __init__(
        self,
        setup: Setup,
        request: Request,
        run_plugins: RunPlugins,
        progress: Callable[[int, float], object] | None,
        narrate: Callable[[str], object] | None,
    ) -> None:
        self._nothing = Gathered.nothing(len(setup.bots))
        # The whole chunks and the one in play change in one step, which Ctrl-C cannot split.
        self._parts = (self._nothing, self._nothing)
        self._told = 0
        self._setup = setup
        self._request = request
        self._run_plugins = run_plugins
        self._progress = progress
        self._narrate = narrate
        wanted = request.precision
        self._precision = (
            Precision(wanted, setup.reported_seats, setup.luck_free) if wanted else None
        )

    @property
    def so_far(self) -> Gathered:
        whole, part = self._parts
        return whole + part if part.rounds else whole

    def gather(self, seed: int, compiled: Compiled | None) -> None:
        with ExitStack() as stack:
            for result in self._results(seed, compiled, stack):
                self._parts = (self._parts[0] + result, self._nothing)
                self._watch(self._nothing)
                if self._precision and self._precision.reached(self.so_far):
                    break

    def _watch(self, part: Gathered) -> None:
        whole = self._parts[0]
        self._parts = (whole, part)
        rounds = whole.rounds + part.rounds
        if self._progress and rounds > self._told:
            self._told = rounds
            share = self._precision.share if self._precision else 0
            self._progress(rounds, max(share, rounds / self._request.most_rounds))

    def _results(
        self, seed: int, compiled: Compiled | None, stack: ExitStack
    ) -> Iterator[Gathered]:
        setup, request = self._setup, self._request
        rounds, size = request.most_rounds, KERNEL_CHUNK_ROUNDS if compiled else EVENT_CHUNK_ROUNDS
        if compiled and setup.luck_free and request.precision:
            size = LUCK_FREE_CHUNK_ROUNDS
        chunks = cut(rounds, size, seed, request.paths or bool(request.reports))
        count = -(-rounds // size)
        if compiled and request.record is None:
            executor = stack.enter_context(self._executor(count, gil_free=True))
            return executor.map(partial(play_on_kernel, compiled.table), chunks)

        unbroken = not compiled and count > 1 and not deals_at_random(setup, self._run_plugins)
        long = rounds >= _ROUNDS_WORTH_PROCESSES or (request.workers or 1) > 1
        shared = request.scheduler is not None or (long and count > 1 and request.workers != 1)
        if shared and (tie := self._why_it_stays_here(unbroken)):
            if request.scheduler is not None:
                raise CharlieError(f"this run cannot go to a cluster: {tie}")
            shared = False
        record = None
        if request.record is not None:
            record = stack.enter_context(closing(RecordFile(request.record)))
        here = EventPlayer(
            setup,
            self._run_plugins,
            unbroken=unbroken,
            compiled=compiled,
            watch=self._watch,
            narrate=self._narrate,
            record=record,
        )
        if not shared:
            return map(here.play, chunks)
        executor = stack.enter_context(self._executor(count, gil_free=False))
        sent = setup if request.scheduler is None else setup.with_absolute_paths()
        work = partial(play_on_worker, sent, secrets.token_hex())
        # Playing the first chunk here, as the workers start, gives Ctrl-C something to show
        # however slow the bots are.
        first = next(chunks)
        # A chunk that reached a breakpoint on a worker is played again here, at the terminal.
        results = chain([first], executor.map(work, chunks))
        return (here.play(each) if isinstance(each, Chunk) else each for each in results)

    def _executor(self, chunks: int, *, gil_free: bool) -> Executor:
        request = self._request
        if request.scheduler is not None:
            return open_executor(scheduler=request.scheduler)
        workers = 1 if chunks == 1 else min(request.workers or usable_cores(), chunks)
        return open_executor(workers, gil_free=gil_free)

    def _why_it_stays_here(self, unbroken: bool) -> str | None:
        """The reason why an event-engine run cannot leave this process, if there is one."""
        setup = self._setup
        if self._narrate:
            return "it is narrated"
        if self._request.record is not None:
            return "it is recorded"
        if instances := setup.instances():
            return f"the plugin {label_of(instances[0])!r} is an instance; give its class or a spec"
        if unbroken:
            return f"the shoe {label_of(setup.shoe)!r} deals its cards in a set order"
        return None if can_travel(setup) else "a plugin's class cannot be pickled"
