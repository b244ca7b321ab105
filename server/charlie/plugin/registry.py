"""Finding installed plugins, and making them by spec."""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from types import ModuleType
from typing import Any, cast

import pluggy

from charlie.blackjack.plugins.base import Advisor, Bot, Shoe, SideBet
from charlie.blackjack.plugins.calls import BotAsAdvisor
from charlie.blackjack.plugins.kinds import Kind
from charlie.core.errors import brief, unknown
from charlie.plugin import hooks
from charlie.plugin.entry_points import installed_entry_points
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError, describe_fault
from charlie.plugin.factories import Factory, MissingOption, construct
from charlie.plugin.files import factory_in, import_file
from charlie.plugin.hook_faults import answers_of, hidden_hooks, why_no_hooks
from charlie.plugin.specs import Spec

__all__ = ["Broken", "Entry", "Kind", "Registry"]

DISTRIBUTION = "charlie-blackjack"


@dataclass(frozen=True, slots=True)
class Broken:
    """An entry point or a plugin that cannot be used, and why."""

    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class Entry:
    """A named factory, and the package that offers it."""

    kind: Kind
    name: str
    factory: Factory
    package: str

    @property
    def summary(self) -> str:
        """The first line of the factory's own docstring."""
        plain = inspect.isclass(self.factory) or inspect.isroutine(self.factory)
        return ((plain and self.factory.__doc__) or "").strip().partition("\n")[0]


class Registry:
    """The plugins on offer. One that is broken is noted in `broken`, and harms no other."""

    def __init__(self) -> None:
        self.broken: list[Broken] = []
        self._entries: dict[Kind, dict[str, Entry]] = {kind: {} for kind in Kind}
        self._files: dict[Path, ModuleType] = {}

    @classmethod
    def discover(cls, entry_points: Iterable[metadata.EntryPoint] | None = None) -> "Registry":
        """Load every entry point in the group `charlie`."""
        registry = cls()
        if entry_points is None:
            entry_points = installed_entry_points(hooks.PROJECT, registry._report)
        # The first to claim a name keeps it, so the order must not depend on the file system.
        for point in sorted(
            entry_points, key=lambda p: (_package(p) != DISTRIBUTION, _package(p), p.name)
        ):
            try:
                plugin = point.load()
            except PLUGIN_FAULTS as error:
                registry._report(point.name, f"failed to import: {describe_fault(error)}")
            else:
                registry.register(plugin, point.name, _package(point))
        return registry

    def register(self, plugin: object, name: str, package: str = "") -> None:
        """Take the factories from the hooks of a module or an object."""
        # With a manager for each plugin, a fault has a name and stops no other plugin's hook.
        manager = pluggy.PluginManager(hooks.PROJECT)
        manager.add_hookspecs(hooks)
        try:
            manager.register(plugin, name)
        except PLUGIN_FAULTS as error:
            self._report(name, describe_fault(error))
            return
        kinds = {kind.hook: kind for kind in Kind}
        callers = manager.get_hookcallers(plugin) or []
        hidden = list(hidden_hooks(plugin))
        for reason in hidden:
            self._report(name, reason)
        if not (callers or hidden):
            self._report(name, why_no_hooks(plugin))
        for caller in callers:
            if caller.name not in kinds:
                if not all(impl.optionalhook for impl in caller.get_hookimpls()):
                    self._report(name, unknown("hook", caller.name, kinds))
                continue
            try:
                for factories in answers_of(caller, plugin):
                    self._add(kinds[caller.name], factories, package or name)
            except PLUGIN_FAULTS as error:
                self._report(name, f"{caller.name} failed: {describe_fault(error)}")

    def names(self, kind: Kind) -> list[str]:
        """The registered names of a kind, sorted. File loaders are left out."""
        return sorted(name for name in self._entries[kind] if not name.startswith("."))

    def summaries(self, kind: Kind) -> dict[str, str]:
        """Each of `names`, with the line that says what it does, which may be empty."""
        return {name: self._entries[kind][name].summary for name in self.names(kind)}

    def suffixes(self, kind: Kind) -> list[str]:
        """The file suffixes that have a loader, sorted."""
        return sorted(name for name in self._entries_for(kind) if name.startswith("."))

    def survey(self) -> tuple[list[Entry], list[Broken]]:
        """Make each plugin once, and sort those that work from those that do not."""
        working, broken = [], list(self.broken)
        for entry in (self._entries[kind][name] for kind in Kind for name in self.names(kind)):
            try:
                construct(entry.kind, entry.name, entry.factory, {})
            except MissingOption:
                pass
            except PluginError as error:
                broken.append(Broken(entry.name, str(error)))
                continue
            working.append(entry)
        return working, broken

    def create_bot(self, spec: Spec | str) -> Bot:
        return cast(Bot, self.create(Kind.BOT, spec))

    def create_advisor(self, spec: Spec | str) -> Advisor:
        """An advisor, or any bot in the role of one."""
        plugin = self.create(Kind.ADVISOR, spec)
        return plugin if isinstance(plugin, Advisor) else BotAsAdvisor(plugin)

    def create_shoe(self, spec: Spec | str) -> Shoe:
        return cast(Shoe, self.create(Kind.SHOE, spec))

    def create_side_bet(self, spec: Spec | str) -> SideBet:
        return cast(SideBet, self.create(Kind.SIDE_BET, spec))

    def create(self, kind: Kind, spec: Spec | str) -> Any:
        """A new, checked plugin of the kind; raises `PluginError` with the cause."""
        if not isinstance(spec, Spec):
            spec = Spec.parse(spec)
        entries = self._entries_for(kind)
        named = {name: entry for name, entry in entries.items() if not name.startswith(".")}
        if spec.name in named and not spec.is_python_file:
            return construct(kind, spec.name, named[spec.name].factory, spec.options)
        if spec.path is None:
            problem = unknown(kind.noun, spec.name, sorted(named))
            raise PluginError(problem + self._broken_note(spec.name))
        path = _existing(spec.path, kind)
        if spec.is_python_file:
            if path not in self._files:
                self._files[path] = import_file(path)
            factory = factory_in(self._files[path], spec.name, kind)
            return construct(kind, spec.name or path.name, factory, spec.options)
        if (path / "pyproject.toml").is_file():
            raise PluginError(
                f"{str(spec.path)!r} is a package's folder, and no installed {kind.noun} has that "
                "name: install it with `pip install -e`, or name its .py file"
                + self._broken_note(spec.name)
            )
        # A folder, or a file with no suffix, can only be a chart.
        suffix = "" if path.is_dir() else spec.path.suffix.lower()
        loader = entries.get(suffix or ".csv")
        if loader is None:
            suffixes = ", ".join([".py", *self.suffixes(kind)])
            raise PluginError(
                f"no plugin reads {path.name!r} as a {kind.noun}; known suffixes: {suffixes}"
                + self._broken_note(spec.path.suffix)
            )
        return construct(kind, path.name, loader.factory, {**spec.options, "path": path})

    def is_bundled(self, kind: Kind, spec: Spec | str) -> bool:
        """Whether making it runs only Charlie's own code, as an unknown name's error does too."""
        if not isinstance(spec, Spec):
            spec = Spec.parse(spec)
        entries = self._entries_for(kind)
        loader = entries.get(spec.path.suffix.lower()) if spec.path else None
        entry = entries.get(spec.name, loader)
        return not spec.is_python_file and (entry is None or entry.package == DISTRIBUTION)

    def _entries_for(self, kind: Kind) -> dict[str, Entry]:
        bots = self._entries[Kind.BOT] if kind is Kind.ADVISOR else {}
        return bots | self._entries[kind]

    def _report(self, name: str, reason: str) -> None:
        self.broken.append(Broken(name, reason))

    def _add(self, kind: Kind, factories: object, package: str) -> None:
        if not isinstance(factories, Mapping):
            raise PluginError(f"it must return a mapping of name to factory: {brief(factories)}")
        for name, factory in factories.items():
            what = f"the {kind.noun} {brief(name)} of {package}"
            if not isinstance(name, str) or not name or set(name) & set(":=/\\"):
                self._report(str(name), f"{what} needs a name that is text without : = / or \\")
                continue
            # A file's suffix is matched in any letter case.
            key = name.lower() if name.startswith(".") else name
            if key == ".py" or (key.startswith(".") and Path(f"file{key}").suffix != key):
                self._report(name, f"{what} matches no file: a loader has one suffix, and not .py")
            elif not callable(factory):
                self._report(name, f"{what} must be a class or function, not {brief(factory)}")
            elif owner := self._owner_of(kind, key, package):
                self._report(name, f"{what} is ignored: {owner} has that name")
            else:
                self._entries[kind][key] = Entry(kind, key, factory, package)

    def _owner_of(self, kind: Kind, name: str, claimant: str) -> str | None:
        """The package that has the name already, if any."""
        if entry := self._entries[kind].get(name):
            return entry.package
        # Every bot serves as an advisor too, so a bundled bot's name is taken for both.
        bot = self._entries_for(kind).get(name)
        return DISTRIBUTION if bot and bot.package == DISTRIBUTION != claimant else None

    def _broken_note(self, name: str) -> str:
        suspects = [broken for broken in self.broken if broken.name == name] or self.broken
        return "".join(f"\nThe plugin {b.name!r} is broken: {b.reason}" for b in suspects)


def _package(point: metadata.EntryPoint) -> str:
    return point.dist.name if point.dist else point.name


def _existing(path: Path, kind: Kind) -> Path:
    try:
        if path.is_file() or path.is_dir():
            return path.resolve()
        cause = "no such file"
    except OSError as error:
        cause = error.strerror or "it cannot be read"
    raise PluginError(f"cannot load the {kind.noun} {str(path)!r}: {cause}")
