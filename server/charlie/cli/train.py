"""`charlie train`"""

from collections.abc import Callable, Mapping
from typing import Any

import typer
from typer.core import TyperGroup

from charlie.cli.train_gru import gru
from charlie.cli.train_mlp import mlp
from charlie.cli.train_regressor import regressor
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import CharlieError, unknown


class _TrainersByGame(TyperGroup):
    """Each game's trainers have their own options, so `--game` is read before all others."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        game, rest = _without_game(args)
        if game == DEFAULT_GAME:
            return super().resolve_command(ctx, rest)
        from charlie.plugin.registry import Registry

        trainers = Registry.discover().game(game).trainers
        if not trainers:
            raise CharlieError(f"the game {game!r} has no trainers")
        if rest[0] not in trainers:
            raise CharlieError(unknown(f"{game} trainer", rest[0], trainers))
        return rest[0], _command_of(rest[0], trainers), rest[1:]


def _without_game(args: list[str]) -> tuple[str, list[str]]:
    game, rest, words = DEFAULT_GAME, [], iter(args)
    for word in words:
        if word == "--game":
            game = next(words, "")
        elif word.startswith("--game="):
            game = word.removeprefix("--game=")
        else:
            rest.append(word)
    return game, rest


def _command_of(name: str, trainers: Mapping[str, Callable[..., object]]) -> Any:
    one = typer.Typer(add_completion=False, rich_markup_mode=None)
    one.command(name)(trainers[name])
    return typer.main.get_command(one)


app = typer.Typer(
    cls=_TrainersByGame,
    help="Train a bot from chips won. Needs the extra `learn`. "
    "With --game NAME after the trainer, it is one of that game's own.",
    no_args_is_help=True,
)
app.command()(regressor)
app.command()(mlp)
app.command()(gru)
