"""A plugin in a worker process, restarted when it hangs or dies."""

import marshal
import pickle
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from charlie.core.contract import PluginKind
from charlie.core.events import Event
from charlie.plugin.errors import PluginError
from charlie.plugin.recap import Recap
from charlie.plugin.specs import Spec
from charlie.plugin.workers import wire
from charlie.plugin.workers.host import Host
from charlie.plugin.workers.process import Died, Process

MOST_FAULTS = 3

# Each step's value, and by index each fault's reason, its traceback and whether it is fatal.
_Reply = tuple[list[Any], dict[int, tuple[str, str, bool]]]


@dataclass(frozen=True, slots=True)
class WorkerLimits:
    """A worker's limits. `seconds` is for a decision; `start_seconds` for loading and preparing."""

    seconds: float = 5.0
    megabytes: int = 1024
    start_seconds: float = 20.0


@dataclass(frozen=True, slots=True)
class Fault:
    """Why there is no answer. `step` has the failed step's name, and its instance's key."""

    reason: str
    traceback: str = ""
    step: tuple[str, int] | None = field(default=None, compare=False)


RETIRED = Fault(f"it was unseated after {MOST_FAULTS} faults")


@dataclass(slots=True)
class _Instance:
    """What it takes to make an instance again: who was seated at the shuffle, and all since."""

    seed: str
    recap: Recap = field(default_factory=Recap)


class Worker:
    """A process that holds instances of one plugin, by key.

    Its calls block, so use it from one thread at a time.
    `host` runs the steps in the process, and prepares the plugin with `context`. A plugin that
    `retires` is given up after `MOST_FAULTS` faults; any other is restarted however often it fails.
    """

    def __init__(
        self,
        host: type[Host],
        kind: PluginKind,
        spec: Spec | str,
        context: object,
        limits: WorkerLimits | None = None,
        on_output: Callable[[str], object] | None = None,
        retires: bool = True,
    ) -> None:
        self.faults: list[Fault] = []
        self.facts: dict[str, Any] = {}
        self.observes = False
        self._kind = kind
        self._spec = spec if isinstance(spec, Spec) else Spec.parse(spec)
        self._host, self._context, self._retires = host, context, retires
        self._limits = limits or WorkerLimits()
        self._on_output = on_output or (lambda text: None)
        self._process: Process | None = None
        self._instances: dict[int, _Instance] = {}
        self._queued: list[wire.Step] = []
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def retired(self) -> bool:
        return self._retires and len(self.faults) >= MOST_FAULTS

    def start(self) -> None:
        """Load the plugin; raises `PluginError` with the cause if it cannot be made."""
        if self._process is None and (fault := self._launch()):
            raise PluginError(f"{fault.reason}\n{fault.traceback}".rstrip())

    def close(self) -> None:
        """End the process for good. It is safe to call this from any thread."""
        self._closed = True
        self._stop()

    def open(self, key: int, seed: str) -> None:
        """Make a new instance, whose `turn.random` starts from `seed`."""
        self._instances[key] = _Instance(seed)
        self._queued.append(("open", key, seed))

    def tell(self, key: int, events: Iterable[Event]) -> None:
        """Queue events, to go with the next question."""
        if self.observes and not self.retired:
            heard = list(events)
            for event in heard:
                self._instances[key].recap.hear(event)
            self._queued.append(("tell", key, heard))

    def call(self, steps: Sequence[wire.Step]) -> list[Any]:
        """Each step's value or `Fault`, after all that is queued."""
        answers: dict[int, Any] = {}
        setbacks, fault = 0, RETIRED
        while setbacks < MOST_FAULTS and not (self.retired or self._closed):
            if self._process is None and (failure := self._launch()):
                fault = self._note(failure)
                break
            unanswered = [index for index in range(len(steps)) if index not in answers]
            queued, self._queued = self._queued, []
            outcomes = self._run([*queued, *(steps[index] for index in unanswered)])
            for place, outcome in outcomes.items():
                if self.retired:
                    break
                if isinstance(outcome, Fault):
                    fault = self._note(outcome)
                if place >= len(queued):
                    answers[unanswered[place - len(queued)]] = outcome
            if len(answers) == len(steps):
                break
            setbacks += min(outcomes) < len(queued)
        if self.retired:
            self._stop()
            fault = RETIRED
        return [answers.get(index, fault) for index in range(len(steps))]

    def _run(self, steps: list[wire.Step]) -> dict[int, Any]:
        """The outcomes that are known, by place. A death loses all but its own."""
        if not steps or (process := self._process) is None:
            return dict.fromkeys(range(len(steps)), RETIRED)
        try:
            values, faults = self._exchange(process, steps)
        except Died as death:
            self._process = None
            return {death.index: Fault(str(death), death.output, steps[death.index][:2])}
        outcomes = dict(enumerate(values))
        for place, (reason, traceback, fatal) in faults.items():
            outcomes[place] = Fault(reason, traceback, steps[place][:2])
            if fatal:
                self._stop()
                return {index: outcomes[index] for index in range(place + 1)}
        return outcomes

    def _exchange(self, process: Process, steps: list[wire.Step]) -> _Reply:
        process.send(pickle.dumps(steps, pickle.HIGHEST_PROTOCOL))
        data = process.receive(lambda index: self._seconds_for(steps[index]))
        try:
            reply: _Reply = marshal.loads(data)
        except (EOFError, ValueError, TypeError):
            raise process.died("its reply could not be read") from None
        return reply

    def _launch(self) -> Fault | None:
        try:
            self._process = Process(
                f"{__package__}.child", str(self._limits.megabytes), on_output=self._on_output
            )
        except Died as death:
            return Fault(str(death))
        loaded = self._run([("load", 0, (self._host, self._kind, self._spec, self._context))])[0]
        if isinstance(loaded, Fault):
            died = self._process is None
            self._stop()
            who = f"the {self._kind.noun} {str(self._spec)!r} failed to load: " if died else ""
            return Fault(who + loaded.reason, loaded.traceback)
        self.facts = loaded
        self.observes = loaded["observes"]
        self._queued = []
        for key, instance in self._instances.items():
            self._queued.append(("open", key, instance.seed))
            if instance.recap.events:
                self._queued.append(("tell", key, list(instance.recap.events)))
        if self._closed:
            self._stop()
        return None

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()

    def _note(self, fault: Fault) -> Fault:
        # Only the latest are kept of a plugin that is never retired.
        self.faults = [*self.faults[1 - MOST_FAULTS :], fault]
        return fault

    def _seconds_for(self, step: wire.Step) -> float:
        limits = self._limits
        starting = step[0] in ("load", "open")
        return max(limits.start_seconds, limits.seconds) if starting else limits.seconds
