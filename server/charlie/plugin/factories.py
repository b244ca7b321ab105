"""Calling a plugin's factory, and checking what it makes."""

import inspect
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from charlie.game.errors import unknown
from charlie.game.side_bets import SideBetView
from charlie.plugin.errors import PLUGIN_FAULTS, PluginError
from charlie.plugin.kinds import Kind
from charlie.plugin.tracebacks import describe_with_line

Factory = Callable[..., object]


class MissingOption(PluginError):
    """A sound plugin that was not given an option that it needs."""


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
    return plugin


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
