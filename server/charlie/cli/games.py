"""What `simulate` does for a guest game, and the parts that other commands share."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Any

import typer

from charlie.cli.interrupts import INTERRUPTED
from charlie.cli.options import rule_changes
from charlie.cli.output import plugin_prints_aside, print_json, print_table, printable, progress_bar
from charlie.core.errors import CharlieError

if TYPE_CHECKING:
    from charlie.blackjack.simulator.request import Request
    from charlie.core.contract import BaseGame
    from charlie.core.game import Game
    from charlie.plugin.registry import Registry


def guest_game(
    name: str, changes: Iterable[str] | None, registry: "Registry", like: "BaseGame | None" = None
) -> "Game":
    """The game that `--game` names, with the keys of `like` and those that `--rule` sets."""
    from charlie.headless.python_table import configured_game

    settings = (like.describe()["settings"] if like else {}) | rule_changes(changes)
    return configured_game(name, settings, registry)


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
    narrate: bool,
) -> None:
    """Without bots, the game's first one takes every seat that must be filled."""
    from charlie.core.measures import USUAL_MEASURES, Measure
    from charlie.headless.estimates import cells, headings
    from charlie.headless.own_histories import line_writer
    from charlie.headless.record_files import RecordFile
    from charlie.headless.simulation import simulate_game
    from charlie.headless.watching import Watching

    if not (bots := bots or game.bot_names()[:1] * game.min_players):
        raise CharlieError(f"{game.name} has no bots of its own; name some with --bot")
    rounds, record = int(request.rounds or game.usual_rounds), request.record
    with ExitStack() as stack:
        write = None
        if record:
            file = RecordFile(record, line_writer(record, game, bots))
            write = stack.enter_context(closing(file)).write
        watching = Watching(write, (lambda line: print(printable(line))) if narrate else None)
        stack.enter_context(plugin_prints_aside(as_json))
        progress = stack.enter_context(progress_bar("Playing", rounds, shown=not narrate))
        seed, where = request.pick_seed(), (request.workers, request.scheduler)
        result = simulate_game(game, bots, rounds, seed, registry, progress, watching, *where)
    if as_json:
        print_json(result)
    else:
        print("\n" * narrate, end="")
        print_facts(game.title, result)
        known = {each.name for each in (*game.measures, *USUAL_MEASURES)}
        others = [name for name in result["seats"][0]["intervals"] if name not in known]
        shown = [*game.measures, *(Measure(name, name) for name in others)]
        rows = [[str(n), s["bot"], *cells(shown, s)] for n, s in enumerate(result["seats"], 1)]
        print_table([["Seat", "Bot", *headings(shown)], *rows], "><" + ">>" * len(shown))
    if result["interrupted"]:
        raise typer.Exit(INTERRUPTED)


def print_facts(title: str, result: Mapping[str, Any]) -> None:
    rules = ", ".join(f"{key} {value}" for key, value in result["rules"].items())
    rounds = f"{result['rounds']:,} in {result['seconds']:.1f} s"
    facts = [["Game", title], ["Rules", rules], ["Seed", str(result["seed"])]]
    print_table([*facts, ["Rounds", rounds]], "<<")
    print()
