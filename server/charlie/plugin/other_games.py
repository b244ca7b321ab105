"""Telling the author of a bot which game it plays, when it was brought to another."""

from collections.abc import Iterable

from charlie.core.contract import DEFAULT_GAME
from charlie.plugin.errors import PluginError


class WrongKind(PluginError):
    """Code that has no plugin of the kind that was asked for. `classes` are what it does have."""

    def __init__(self, message: str, classes: Iterable[type] = ()) -> None:
        super().__init__(message)
        self.classes = tuple(classes)


def plays_note(bot: str, game: str) -> str:
    """What to add to an error about a bot that plays this other game."""
    cure = "leave out --game" if game == DEFAULT_GAME else f"use --game {game}"
    return f"; {bot} is a {game} bot, so {cure}"
