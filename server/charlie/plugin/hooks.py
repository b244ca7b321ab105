"""The hooks through which plugins offer named factories."""

from collections.abc import Callable, Mapping

import pluggy

PROJECT = "charlie"

hookimpl = pluggy.HookimplMarker(PROJECT)
hookspec = pluggy.HookspecMarker(PROJECT)

# Each hook, and the kind of plugin that it offers.
KIND_OF_HOOK = {
    "charlie_games": "game",
    "charlie_shoes": "shoe",
    "charlie_bots": "bot",
    "charlie_side_bets": "side-bet",
    "charlie_advisors": "advisor",
}

Factories = Mapping[str, Callable[..., object]]


@hookspec
def charlie_games() -> Mapping[str, type | str]:
    """Game classes by name. One given as "module:Class" is imported when it is first used."""
    raise NotImplementedError


@hookspec
def charlie_shoes() -> Factories:
    """Shoe factories by name."""
    raise NotImplementedError


@hookspec
def charlie_bots() -> Factories:
    """Bot factories by name. A subclass of a guest game's bot plays that game."""
    raise NotImplementedError


@hookspec
def charlie_side_bets() -> Factories:
    """Side bet factories by name."""
    raise NotImplementedError


@hookspec
def charlie_advisors() -> Factories:
    """Advisor factories by name. Every bot serves as an advisor too."""
    raise NotImplementedError
