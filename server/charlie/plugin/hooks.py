"""The hooks through which plugins offer named factories."""

from collections.abc import Callable, Mapping

import pluggy

from charlie.blackjack.plugins.base import Advisor, Bot, Shoe, SideBet

PROJECT = "charlie"

hookimpl = pluggy.HookimplMarker(PROJECT)
hookspec = pluggy.HookspecMarker(PROJECT)


@hookspec
def charlie_shoes() -> Mapping[str, Callable[..., Shoe]]:
    """Shoe factories by name."""
    raise NotImplementedError


@hookspec
def charlie_bots() -> Mapping[str, Callable[..., Bot]]:
    """Bot factories by name."""
    raise NotImplementedError


@hookspec
def charlie_side_bets() -> Mapping[str, Callable[..., SideBet]]:
    """Side bet factories by name."""
    raise NotImplementedError


@hookspec
def charlie_advisors() -> Mapping[str, Callable[..., Advisor | Bot]]:
    """Advisor factories by name."""
    raise NotImplementedError
