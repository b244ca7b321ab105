"""The base of the objects that stand in for a plugin in a worker."""

import secrets
from typing import Any, ClassVar

from charlie.plugin.errors import PluginError
from charlie.plugin.workers.host import Host
from charlie.plugin.workers.supervisor import RETIRED, Fault, Worker


class Isolated:
    """One instance in a worker. Its calls block, and raise `PluginError` on any fault.

    `host` runs its steps in the worker. A plugin that `retires` is dropped after repeated faults.
    """

    host: ClassVar[type[Host]]
    retires: ClassVar[bool] = True

    def __init__(self, worker: Worker, seed: str | None = None) -> None:
        self.worker = worker
        worker.start()
        worker.open(0, secrets.token_hex(16) if seed is None else seed)

    def _call(self, *step: Any) -> Any:
        """Run a step of the host, after all that is queued. With no step, run only that."""
        earlier = {id(fault) for fault in self.worker.faults}
        answers = self.worker.call([(step[0], 0, step[1])] if step else [])
        faults = [fault for fault in self.worker.faults if id(fault) not in earlier]
        if faults or (answers and isinstance(answers[0], Fault)):
            told = [f"{f.reason}\n{f.traceback}".rstrip() for f in faults]
            raise PluginError("\n".join([*told, *[RETIRED.reason] * self.worker.retired]))
        return answers[0] if answers else None
