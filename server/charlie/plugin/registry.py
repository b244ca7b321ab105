"""Finding installed plugins, and making them by spec."""

import inspect
import pkgutil
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from importlib import metadata
from pathlib import Path
from types import ModuleType
from typing import Any, Self

import pluggy

from charlie.core.bots import GameBot
from charlie.core.contract import DEFAULT_GAME, BaseGame, PluginKind
from charlie.core.errors import brief, unknown
from charlie.core.game import Game
from charlie.plugin import hooks
from charlie.plugin.entry_points import installed_entry_points
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError, describe_fault
from charlie.plugin.factories import Factory, checked_game, construct
from charlie.plugin.files import factory_in, import_file
from charlie.plugin.hook_faults import answers_of, hidden_hooks, why_no_hooks
from charlie.plugin.other_games import WrongKind, plays_note
from charlie.plugin.specs import Spec

DISTRIBUTION = "charlie-blackjack"


@dataclass(frozen=True, slots=True)
class Broken:
    """An entry point or a plugin that cannot be used, and why."""

    name: str
    reason: str


@dataclass(frozen=True, slots=True)
class Entry:
    """A named factory, and the package that offers it."""

    kind: str
    name: str
    factory: Factory
    package: str

    @property
    def summary(self) -> str:
        """The first line of the factory's own docstring."""
        plain = inspect.isclass(self.factory) or inspect.isroutine(self.factory)
        return ((plain and self.factory.__doc__) or "").strip().partition("\n")[0]


class Registry:
    """The plugins on offer. One that is broken is noted in `broken`, and harms no other.

    With `reloads` set, live tables make their plugins again whenever their files are edited.
    """

    def __init__(self) -> None:
        self.broken: list[Broken] = []
        self.reloads = False
        self._entries: defaultdict[str, dict[str, Entry]] = defaultdict(dict)
        self._files: dict[Path, ModuleType] = {}

    @classmethod
    def discover(cls, entry_points: Iterable[metadata.EntryPoint] | None = None) -> Self:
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
        callers = manager.get_hookcallers(plugin) or []
        hidden = list(hidden_hooks(plugin))
        for reason in hidden:
            self._report(name, reason)
        if not (callers or hidden):
            self._report(name, why_no_hooks(plugin))
        for caller in callers:
            if caller.name not in hooks.KIND_OF_HOOK:
                if not all(impl.optionalhook for impl in caller.get_hookimpls()):
                    self._report(name, unknown("hook", caller.name, hooks.KIND_OF_HOOK))
                continue
            try:
                for factories in answers_of(caller, plugin):
                    self._add(hooks.KIND_OF_HOOK[caller.name], factories, package or name)
            except PLUGIN_FAULTS as error:
                self._report(name, f"{caller.name} failed: {describe_fault(error)}")

    def game_names(self) -> list[str]:
        return sorted(self._entries["game"])

    def game(self, name: object) -> type[BaseGame]:
        """The game of that name. Raises `PluginError` if there is none, or it cannot be used."""
        if not isinstance(name, str) or name not in self._entries["game"]:
            problem = unknown("game", name, self.game_names())
            raise PluginError(problem + self._broken_note(str(name)))
        return checked_game(name, self._entries["game"][name].factory)

    def survey_games(self) -> tuple[list[Entry], list[Broken]]:
        """Load each game, and sort those that can be used from those that cannot."""
        working, broken = [], []
        for name, entry in sorted(self._entries["game"].items()):
            try:
                working.append(Entry(entry.kind, name, self.game(name), entry.package))
            except PluginError as error:
                broken.append(Broken(name, str(error)))
        return working, broken

    def entries(self, kind: PluginKind) -> list[Entry]:
        """The kind's own named factories, sorted. File loaders are left out."""
        own = self._own_entries(kind)
        return [own[name] for name in sorted(own) if not name.startswith(".")]

    def names(self, kind: PluginKind) -> list[str]:
        return [entry.name for entry in self.entries(kind)]

    def summaries(self, kind: PluginKind) -> dict[str, str]:
        """Each of `names`, with the line that says what it does, which may be empty."""
        return {entry.name: entry.summary for entry in self.entries(kind)}

    def suffixes(self, kind: PluginKind) -> list[str]:
        """The file suffixes that have a loader, sorted."""
        return sorted(name for name in self._usable_as(kind) if name.startswith("."))

    def installed_factories(self, name: str) -> list[Factory]:
        """What makes each plugin of that name, of any kind, apart from those that are bundled."""
        entries = (named[name] for named in list(self._entries.values()) if name in named)
        return [entry.factory for entry in entries if entry.package != DISTRIBUTION]

    def create(self, kind: PluginKind, spec: Spec | str) -> Any:
        """A new, checked plugin of the kind; raises `PluginError` with the cause."""
        try:
            return self._create(kind, spec if isinstance(spec, Spec) else Spec.parse(spec))
        except WrongKind as error:
            raise PluginError(self.with_its_game(error)) from None

    @classmethod
    def with_its_game(cls, error: WrongKind) -> str:
        """The error's message, with the game that the code does play, if it is a bot."""
        # A worker that runs a file has not looked for the installed games yet.
        registry = cls.discover()
        for game in registry.survey_games()[0]:
            base = registry.game(game.name).Bot
            for each in error.classes:
                if base is not GameBot and issubclass(each, base):
                    return f"{error}{plays_note(each.__name__, game.name)}"
        return str(error)

    def bots_of_game(self, name: str) -> list[Entry]:
        """A guest game's own bots and those that packages offer for it. None of them is made."""
        game, package = self.game(name), self._entries["game"][name].package
        if not issubclass(game, Game):
            return []
        offered = self._entries["game-bot"].values()
        found = {e.name: e for e in offered if _is_subclass(e.factory, (game.Bot,))}
        found |= {bot: Entry("", bot, game.bots[bot], package) for bot in game.bot_names()}
        return [replace(found[bot], kind=f"{name}-bot") for bot in sorted(found)]

    def _game_note(self, bot: str, kind: PluginKind) -> str:
        """Which game a bot of this name plays, for an error that it is unknown at another."""
        if kind.value not in ("bot", "game-bot"):
            return ""
        if bot in self._entries["bot"]:
            return plays_note(bot, DEFAULT_GAME)
        for game in self.survey_games()[0]:
            if any(entry.name == bot for entry in self.bots_of_game(game.name)):
                return plays_note(bot, game.name)
        return ""

    def _create(self, kind: PluginKind, spec: Spec) -> Any:
        entries = self._usable_as(kind)
        named = {name: entry for name, entry in entries.items() if not name.startswith(".")}
        if spec.name in named and not spec.is_python_file:
            return construct(kind, spec.name, named[spec.name].factory, spec.options)
        if spec.path is None:
            problem = unknown(kind.noun, spec.name, sorted(named))
            raise PluginError(
                problem + self._game_note(spec.name, kind) + self._broken_note(spec.name)
            )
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
                + self._game_note(spec.name, kind)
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

    def is_bundled(self, kind: PluginKind, spec: Spec | str) -> bool:
        """Whether making it runs only the code of Charlie or of the game, as a wrong name does."""
        if not isinstance(spec, Spec):
            spec = Spec.parse(spec)
        entries = self._usable_as(kind)
        loader = entries.get(spec.path.suffix.lower()) if spec.path else None
        entry = entries.get(spec.name, loader)
        trusted = entry is None or entry.package == DISTRIBUTION or entry.name in kind.built_in()
        return trusted and not spec.is_python_file

    def _own_entries(self, kind: PluginKind) -> dict[str, Entry]:
        entries = self._entries[kind.value]
        if kind.value == "game-bot":
            entries = {n: e for n, e in entries.items() if _is_subclass(e.factory, kind.bases)}
        built_in = kind.built_in().items()
        return entries | {name: Entry(kind.value, name, factory, "") for name, factory in built_in}

    def _usable_as(self, kind: PluginKind) -> dict[str, Entry]:
        bots = self._entries["bot"] if kind.value == "advisor" else {}
        return bots | self._own_entries(kind)

    def _report(self, name: str, reason: str) -> None:
        self.broken.append(Broken(name, reason))

    def _add(self, hooks_kind: str, factories: object, package: str) -> None:
        if not isinstance(factories, Mapping):
            raise PluginError(f"it must return a mapping of name to factory: {brief(factories)}")
        for name, factory in factories.items():
            what = f"the {hooks_kind.replace('-', ' ')} {brief(name)} of {package}"
            if not isinstance(name, str) or not name or set(name) & set(":=/\\"):
                self._report(str(name), f"{what} needs a name that is text without : = / or \\")
                continue
            kind = "game-bot" if _is_subclass(factory, (GameBot,)) else hooks_kind
            if kind == "game" and isinstance(factory, str):
                factory = partial(pkgutil.resolve_name, factory)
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

    def _owner_of(self, kind: str, name: str, claimant: str) -> str | None:
        """The package that has the name already, if any."""
        if entry := self._entries[kind].get(name):
            return entry.package
        # Every bot serves as an advisor too, so a bundled bot's name is taken for both.
        bot = self._entries["bot"].get(name) if kind == "advisor" else None
        return DISTRIBUTION if bot and bot.package == DISTRIBUTION != claimant else None

    def _broken_note(self, name: str) -> str:
        suspects = [broken for broken in self.broken if broken.name == name] or self.broken
        return "".join(f"\nThe plugin {b.name!r} is broken: {b.reason}" for b in suspects)


def _package(point: metadata.EntryPoint) -> str:
    return point.dist.name if point.dist else point.name


def _is_subclass(factory: object, bases: tuple[type, ...]) -> bool:
    return isinstance(factory, type) and issubclass(factory, bases)


def _existing(path: Path, kind: PluginKind) -> Path:
    try:
        if path.is_file() or path.is_dir():
            return path.resolve()
        cause = "no such file"
    except OSError as error:
        cause = error.strerror or "it cannot be read"
    raise PluginError(f"cannot load the {kind.noun} {str(path)!r}: {cause}")
