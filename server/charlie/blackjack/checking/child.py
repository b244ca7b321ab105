"""The process that checks a plugin. Its job and its messages to the parent are JSON."""

import json
import os
import sys
from functools import partial
from types import ModuleType
from typing import Any

from charlie.blackjack.checking.cases import TABLES
from charlie.blackjack.checking.comparisons import false_comparisons
from charlie.blackjack.checking.probe import SET_UP_SECONDS, Probe, TooSlow
from charlie.blackjack.checking.reading import hook_faults, method_faults
from charlie.blackjack.checking.shoes import check_shoe
from charlie.blackjack.checking.tables import CheckingTable
from charlie.blackjack.game.rules import Rules
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.core.errors import CharlieError
from charlie.plugin.errors import PluginError
from charlie.plugin.factories import UncallableMethod, WrongParameters, construct, mismatches_of
from charlie.plugin.files import factory_in, import_file
from charlie.plugin.global_random import global_random_uses
from charlie.plugin.other_games import WrongKind
from charlie.plugin.sources import main_files, with_helpers
from charlie.plugin.specs import Spec
from charlie.plugin.workers import wire

_KINDS = (Kind.BOT, Kind.ADVISOR, Kind.SIDE_BET, Kind.SHOE)


class _Check:
    def __init__(self, probe: Probe, spec: Spec, kind: Kind | None) -> None:
        probe.announce("", "loading", SET_UP_SECONDS)
        self.probe = probe
        self.spec = spec
        self.registry = BlackjackRegistry.discover()
        self.module: ModuleType | None = None
        self.kind = kind or Kind.BOT
        self._kind_is_given = kind is not None
        self._faults: set[tuple[str, str]] = set()

    def load(self) -> bool:
        """Find the plugin and read its source. False if it cannot be run."""
        spec, registry = self.spec, self.registry
        named = [kind for kind in _KINDS if spec.name in registry.names(kind)]
        if spec.is_python_file and spec.path and spec.path.is_file():
            self.module = import_file(spec.path.resolve())
            self._note(hook_faults(self.module))
            if not self._kind_is_given:
                self.kind = _kind_in(self.module, spec.name)
            if isinstance(factory := factory_in(self.module, spec.name, self.kind), type):
                self._note(method_faults(factory, self.kind))
        elif named and not self._kind_is_given:
            self.kind = named[0]
        self.probe.send({"kind": self.kind})
        broken = [broken.reason for broken in registry.broken if broken.name == spec.name]
        if broken and not self.module:
            self._note(("misspelled" if "unknown hook" in r else "broken", r) for r in broken)
            if not named:
                return False
        made = self._create()
        plugin = type(getattr(made, "bot", made) if self.kind is Kind.ADVISOR else made)
        self._note(method_faults(plugin, self.kind))
        for mismatch in mismatches_of(self.kind, made):
            self._note([(WrongParameters.problem, mismatch.message)])
        if not self.module and not broken and plugin.__module__ in sys.modules:
            self._note(hook_faults(sys.modules[plugin.__module__]))
        files = with_helpers(main_files(registry, spec))
        self._note(("never-true", found) for file in files for found in false_comparisons(file))
        self._note(("global-random", found) for found in global_random_uses(files))
        return all(problem != "async" for problem, _ in self._faults)

    def run(self, rules: Rules, seed: int) -> None:
        probe = self.probe
        make = partial(probe.call, "__init__", "being made", self._create, set_up=True)
        before = probe.findings
        for table in TABLES:
            probe.table, probe.round = table, None
            if self.kind is Kind.SHOE:
                check_shoe(probe, make, seed)
            elif (plugin := make()) is not None:
                CheckingTable(probe, plugin, self.registry, seed).run()
        probe.table, probe.round = "", None
        if self.kind is Kind.SIDE_BET and probe.findings == before:
            from charlie.blackjack.checking.edge import house_edge

            measure = partial(house_edge, make(), rules, seed)  # type: ignore[arg-type]
            edge = probe.call("winning_line", "finding the house edge", measure, set_up=True)
            probe.send({"house_edge": edge})

    def _create(self) -> Any:
        if self.module is None:
            return self.registry.create(self.kind, self.spec)
        factory = factory_in(self.module, self.spec.name, self.kind)
        return construct(self.kind, str(self.spec), factory, self.spec.options)

    def _note(self, faults: Any) -> None:
        for fault in faults:
            if fault not in self._faults:
                self._faults.add(fault)
                self.probe.find(*fault)


def _kind_in(module: ModuleType, name: str) -> Kind:
    values = [getattr(module, name, None)] if name else vars(module).values()
    classes = [
        v for v in values if isinstance(v, type) and (name or v.__module__ == module.__name__)
    ]
    kinds = (kind for kind in _KINDS if any(issubclass(c, kind.bases[0]) for c in classes))
    return next(kinds, Kind.BOT)


def _check(probe: Probe, job: dict[str, Any]) -> None:
    try:
        check = _Check(probe, Spec.parse(job["spec"]), job["kind"] and Kind(job["kind"]))
        if check.load():
            check.run(Rules(**job["rules"]), job["seed"])
            probe.send({"complete": True})
    except TooSlow:
        pass
    except UncallableMethod as error:
        probe.find(error.problem, str(error))
    except WrongKind as error:
        probe.send({"bad_spec": BlackjackRegistry.with_its_game(error)})
    except CharlieError as error:
        # A cause is the plugin's own code failing; without one, the spec is at fault.
        cause = error.__cause__ if isinstance(error, PluginError) else None
        if cause is None or isinstance(cause, CharlieError):
            probe.send({"bad_spec": str(error)})
        else:
            probe.blame(cause)


def main(progress_file: str, job: str) -> None:
    _, replies, _ = wire.connect_to_parent(progress_file)
    # A check does not show or limit what the plugin prints.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):
        os.dup2(nowhere, descriptor)
    probe = Probe(lambda message: wire.send(replies, json.dumps(message).encode()))
    try:
        _check(probe, json.loads(job))
    except BaseException as error:
        probe.blame(error)
    probe.send({"done": True})


if __name__ == "__main__":
    main(*sys.argv[1:])
