"""Calling a plugin's factory, and checking what it makes."""

import inspect
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from charlie.blackjack.game.side_bets import SideBetView
from charlie.blackjack.plugins.kinds import Kind
from charlie.core.errors import unknown
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError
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


def construct(kind: Kind, label: str, factory: Factory, options: Mapping[str, Any]) -> Any:
    """A new plugin of the kind. Errors call it `label`."""
    who = f"the {kind.noun} {label!r}"
    _check_options(who, factory, options)
    try:
        # Seats share a spec, so each gets its own copy of any list in it.
        plugin = factory(**deepcopy(dict(options)))
        view = getattr(plugin, "view", None) if kind is Kind.SIDE_BET else None
    except PLUGIN_FAULTS as error:
        raise PluginError(f"{who} could not be made: {describe_with_line(error)}") from error
    if not isinstance(plugin, kind.bases):
        raise PluginError(
            f"{who} is a {type(plugin).__name__}, not a charlie.{kind.bases[0].__name__}"
        )
    if kind is Kind.SIDE_BET and not isinstance(view, SideBetView):
        raise PluginError(f"{who} needs a `view` that is a charlie.SideBetView")
    check_methods(who, kind, plugin)
    return plugin


def is_async(function: object) -> bool:
    return inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)


def check_methods(who: str, kind: Kind, plugin: object) -> None:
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


def mismatches_of(kind: Kind, plugin: object) -> list[Mismatch]:
    """The plugin's methods that expect other arguments than those that Charlie passes."""
    base = next(base for base in kind.bases if isinstance(plugin, base))
    found = (mismatch_of(base, name, getattr(plugin, name)) for name in _methods_of(base))
    return [mismatch for mismatch in found if mismatch]


def _methods_of(base: type) -> list[str]:
    # A shoe that commits to no order is free to keep its cards under that name.
    return [name for name in dir(base) if not name.startswith("_") and name != "order"]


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
