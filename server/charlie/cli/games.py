"""What `simulate` does for a guest game, and the parts that other commands share."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from charlie.cli.interrupts import INTERRUPTED
from charlie.cli.options import rule_changes
from charlie.cli.output import plugin_prints_aside, print_json, print_table, progress_bar
from charlie.core.errors import CharlieError
from charlie.headless.moments import Z95

if TYPE_CHECKING:
    from charlie.blackjack.simulator.request import Request
    from charlie.core.contract import BaseGame
    from charlie.core.game import Game
    from charlie.plugin.registry import Registry

DEFAULT_ROUNDS = 10_000
_COMMON_KEYS = ("bot", "net_cents", "chips_per_round", "se", "wins", "draws")


def guest_game(
    name: str, changes: Iterable[str] | None, registry: "Registry", like: "BaseGame | None" = None
) -> "Game":
    """The game that `--game` names, with the keys of `like` and those that `--rule` sets."""
    from charlie.core.game import Game

    settings = (like.describe()["settings"] if like else {}) | rule_changes(changes)
    game = registry.game(name).configure(name, settings, Path())
    if not isinstance(game, Game):
        raise CharlieError(f"the game {name!r} is not a charlie.games.Game")
    return game


def refuse_blackjack_options(game: str, options: Mapping[str, object]) -> None:
    """Raise if any of these options was given, since a guest game would ignore it."""
    for option, value in options.items():
        if value not in (None, False, []):
            raise CharlieError(f"{option} is for blackjack, not for {game}")


def simulate_guest(
    game: "Game",
    registry: "Registry",
    bots: Sequence[str],
    request: "Request",
    as_json: bool,
) -> None:
    """Without bots, the game's first one takes every seat that must be filled."""
    from charlie.headless.record_files import RecordFile
    from charlie.headless.simulation import simulate_game

    if not (bots or game.bots):
        raise CharlieError(f"{game.name} has no bots of its own; name some with --bot")
    bots = bots or [next(iter(game.bots))] * game.min_players
    rounds, record = int(request.rounds or DEFAULT_ROUNDS), request.record
    with ExitStack() as stack:
        write = stack.enter_context(closing(RecordFile(record))).write if record else None
        stack.enter_context(plugin_prints_aside(as_json))
        progress = stack.enter_context(progress_bar("Playing", rounds))
        result = simulate_game(game, bots, rounds, request.pick_seed(), registry, progress, write)
    if as_json:
        print_json(result)
    else:
        print_facts(game.title, result)
        own = [key for key in result["seats"][0] if key not in _COMMON_KEYS]
        rows = [
            [
                *(str(number), seat["bot"], *with_margin(seat)),
                *(f"{seat['wins']:.1%}", f"{seat['draws']:.1%}", *(f"{seat[k]:.2f}" for k in own)),
            ]
            for number, seat in enumerate(result["seats"], 1)
        ]
        heading = ["Seat", "Bot", "Chips a round", "95%", "Wins", "Draws", *own]
        print_table([heading, *rows], "><" + ">" * (len(heading) - 2))
    if result["interrupted"]:
        raise typer.Exit(INTERRUPTED)


def print_facts(title: str, result: Mapping[str, Any]) -> None:
    rules = ", ".join(f"{key} {value}" for key, value in result["rules"].items())
    rounds = f"{result['rounds']:,} in {result['seconds']:.1f} s"
    facts = [["Game", title], ["Rules", rules], ["Seed", str(result["seed"])]]
    print_table([*facts, ["Rounds", rounds]], "<<")
    print()


def with_margin(figures: Mapping[str, Any]) -> tuple[str, str]:
    mean, se = figures["chips_per_round"], figures["se"]
    return "" if mean is None else f"{mean:+.3f}", "" if se is None else f"±{Z95 * se:.3f}"
