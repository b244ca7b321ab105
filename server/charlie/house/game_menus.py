"""What a visitor may choose from, to open a table or a tournament of a guest game."""

import inspect
from contextlib import suppress

from charlie.core.contract import BaseGame
from charlie.core.errors import BadConfig, brief
from charlie.core.game import Game
from charlie.core.match_table import GameBotKind
from charlie.house.settings import PrivateTableRules
from charlie.plugin.errors import PLUGIN_FAULTS
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec
from charlie.protocol.bodies import GameMenu


def game_menus(registry: Registry, allowed: PrivateTableRules) -> list[GameMenu]:
    """The installed guest games, without those that cannot be set up with their defaults."""
    menus = []
    for name in registry.game_names():
        with suppress(*PLUGIN_FAULTS):
            game = registry.game(name).configure(name, {}, None)
            if isinstance(game, Game):
                menus.append(_menu_of(game, registry, allowed))
    return menus


def strangers_bot(text: str, game: BaseGame) -> Spec:
    """A bot as a visitor names it.

    A guest game's bot takes no options here, because the house cannot tell what they would cost.
    """
    spec = Spec.from_network(text)
    if spec.options and isinstance(game, Game):
        raise BadConfig(f"a bot of {game.title} takes no options here: write {brief(spec.name)}")
    return spec


def _menu_of(game: Game, registry: Registry, allowed: PrivateTableRules) -> GameMenu:
    summaries = registry.summaries(GameBotKind(game))
    # The game's own bots keep their order, and those of other packages follow.
    bots = {name: summaries[name] for name in (*game.bots, *summaries) if name in summaries}
    return GameMenu(
        name=game.name,
        title=game.title,
        summary=inspect.cleandoc(type(game).__doc__ or "").partition("\n")[0],
        settings=game.describe()["settings"],
        min_players=game.min_players,
        max_players=game.max_players,
        bots=bots,
        advisor=game.default_advisor,
        private_tables=allowed.games is None or game.name in allowed.games,
    )
