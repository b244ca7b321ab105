"""Calling a plugin's factory, and checking what it makes."""

import inspect
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from charlie.core.bots import GameBot
from charlie.core.contract import BaseGame, PluginKind
from charlie.core.errors import brief, unknown
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError, describe_fault
from charlie.plugin.other_games import WrongKind
from charlie.plugin.signatures import Mismatch, mismatch_of
from charlie.plugin.tracebacks import describe_with_line

Factory = Callable[..., object]


class MissingOption(PluginError):
    """A sound plugin that was not given an option that it needs."""


class UncallableMethod(PluginError):
    """`problem` is the name that `charlie plugins check` gives the fault."""

    problem = "hidden-method"


class AsyncMethod(UncallableMethod):
    """Never awaited, it would pass for an answer: a coroutine from `insure` is a yes."""

    problem = "async"


class WrongParameters(UncallableMethod):
    """A method that cannot take the arguments that Charlie passes, or that expects others."""

    problem = "wrong-parameters"


def construct(kind: PluginKind, label: str, factory: Factory, options: Mapping[str, Any]) -> Any:
    """A new plugin of the kind. Errors call it `label`."""
    who = f"the {kind.noun} {label!r}"
    _check_options(who, factory, options)
    try:
        # Seats share a spec, so each gets its own copy of any list in it.
        plugin = factory(**deepcopy(dict(options)))
        objection = kind.objection(plugin) if isinstance(plugin, kind.bases) else None
    except PLUGIN_FAULTS as error:
        raise PluginError(f"{who} could not be made: {describe_with_line(error)}") from error
    if not isinstance(plugin, kind.bases):
        made = type(plugin)
        raise WrongKind(f"{who} is a {made.__name__}, not a {name_of_base(kind)}", [made])
    if objection:
        raise PluginError(f"{who} {objection}")
    check_methods(who, kind, plugin)
    return plugin


def checked_game(name: str, offered: Factory) -> type[BaseGame]:
    """The game class that a hook offered, or that the function which it offered gives."""
    who = f"the game {name!r}"
    try:
        game = offered if isinstance(offered, type) else offered()
    except PLUGIN_FAULTS as error:
        raise PluginError(f"{who} failed to import: {describe_fault(error)}") from error
    if not (isinstance(game, type) and issubclass(game, BaseGame)):
        raise PluginError(f"{who} must be a subclass of charlie.games.Game, not {brief(game)}")
    if problem := game.incompleteness():
        raise PluginError(f"{who} {problem}")
    return game


def name_of_base(kind: PluginKind) -> str:
    """The class that plugins of a kind subclass, as their authors import it."""
    base = kind.bases[0]
    package = "charlie.games" if base is GameBot else base.__module__.partition(".")[0]
    return f"{package}.{base.__name__}"


def is_async(function: object) -> bool:
    return inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)


def check_methods(who: str, kind: PluginKind, plugin: object) -> None:
    """Refuse now what would otherwise fail, or mislead, only when some rare hand calls it."""
    base = next(base for base in kind.bases if isinstance(plugin, base))
    for name in _methods_of(base):
        is_property = isinstance(inspect.getattr_static(plugin, name), property)
        method = None if is_property else getattr(plugin, name, None)
        if is_async(method):
            raise AsyncMethod(f"{who}: `{name}` is async, but a plugin's methods are plain `def`")
        if not callable(method):
            raise UncallableMethod(
                f"{who}: its attribute `{name}` hides the method of that name; rename the attribute"
            )
    for mismatch in mismatches_of(kind, plugin):
        if mismatch.certain:
            raise WrongParameters(f"{who}: {mismatch.message}")


def mismatches_of(kind: PluginKind, plugin: object) -> list[Mismatch]:
    """The plugin's methods that expect other arguments than those that Charlie passes."""
    base = next(base for base in kind.bases if isinstance(plugin, base))
    found = (mismatch_of(base, name, getattr(plugin, name)) for name in _methods_of(base))
    return [mismatch for mismatch in found if mismatch]


def _methods_of(base: type) -> list[str]:
    may_be_hidden = getattr(base, "_MAY_BE_HIDDEN", ())
    return [name for name in dir(base) if not (name.startswith("_") or name in may_be_hidden)]


def _check_options(who: str, factory: Factory, options: Mapping[str, Any]) -> None:
    try:
        parameters = inspect.signature(factory).parameters.values()
    except (TypeError, ValueError):
        return
    named = {p.name: p for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
    if not any(p.kind is p.VAR_KEYWORD for p in parameters):
        for key in options:
            if key not in named:
                hint = "" if named else "; it takes none"
                raise PluginError(f"{who}: {unknown('option', key, named)}{hint}")
    for key, parameter in named.items():
        if parameter.default is parameter.empty and key not in options:
            raise MissingOption(f"{who} needs the option {key}")
