"""Saying why a plugin's hooks give nothing, in the terms of what its author wrote."""

import inspect
from collections.abc import Iterator

import pluggy

from charlie.plugin.errors import PluginError
from charlie.plugin.hooks import KIND_OF_HOOK


def hidden_hooks(plugin: object) -> Iterator[str]:
    """A message for each hook that pluggy passes over because it is not a plain function."""
    for name in KIND_OF_HOOK:
        hook = inspect.getattr_static(plugin, name, None)
        plain = inspect.isfunction(hook) or inspect.ismethod(hook)
        if callable(hook) and not (plain or isinstance(hook, staticmethod)):
            yield (
                f"`{name}` is ignored, because a decorator such as functools.cache has made "
                "it an object. A hook is a plain function, and Charlie calls it only once"
            )


def why_no_hooks(plugin: object) -> str:
    """The message for an entry point in which pluggy finds no hook."""
    if inspect.isclass(plugin) or inspect.isfunction(plugin):
        return _name_the_module(plugin)
    return "it has no hooks; mark each with @charlie.hookimpl"


def answers_of(caller: pluggy.HookCaller, plugin: object) -> list[object]:
    """What a hook returns. Raises `PluginError` if it is written in a way that cannot work."""
    implementations = caller.get_hookimpls()
    if inspect.isclass(plugin):
        for each in implementations:
            if "self" in inspect.signature(each.function).parameters:
                raise PluginError(_name_the_module(plugin))
    answers: list[object] = caller()
    if not answers and all(each.wrapper or each.hookwrapper for each in implementations):
        raise PluginError(
            "it is a hook wrapper, but each plugin's hooks are called alone, so there is nothing "
            "to wrap. Write a plain hook that returns a mapping of name to factory"
        )
    return answers or [None]


def _name_the_module(target: object) -> str:
    what = "class" if inspect.isclass(target) else "function"
    return (
        f"its entry point names the {what} `{getattr(target, '__name__', '')}`. Name a module, "
        f"such as `{target.__module__}`, or an instance, whose hooks are marked @charlie.hookimpl"
    )
