"""What `simulate` and `arena` do for a guest game."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from charlie.cli.interrupts import INTERRUPTED
from charlie.cli.options import rule_changes
from charlie.cli.output import plugin_prints_aside, print_json, print_table, printable, progress_bar
from charlie.core.errors import CharlieError
from charlie.headless.moments import Z95

if TYPE_CHECKING:
    from charlie.blackjack.simulator.request import Request
    from charlie.core.contract import BaseGame
    from charlie.core.game import Game
    from charlie.plugin.registry import Registry
    from charlie.plugin.workers.supervisor import WorkerLimits

DEFAULT_ROUNDS = 10_000
_PROGRESS_STEPS = 1000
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
        _print_facts(game, result)
        own = [key for key in result["seats"][0] if key not in _COMMON_KEYS]
        rows = [
            [
                *(str(number), seat["bot"], *_with_margin(seat)),
                *(f"{seat['wins']:.1%}", f"{seat['draws']:.1%}", *(f"{seat[k]:.2f}" for k in own)),
            ]
            for number, seat in enumerate(result["seats"], 1)
        ]
        heading = ["Seat", "Bot", "Chips a round", "95%", "Wins", "Draws", *own]
        print_table([heading, *rows], "><" + ">" * (len(heading) - 2))
    if result["interrupted"]:
        raise typer.Exit(INTERRUPTED)


def arena_of_guest(
    game: "Game",
    registry: "Registry",
    named: Sequence[str],
    request: "Request",
    limits: "WorkerLimits",
    as_json: bool,
) -> None:
    from charlie.core.match_table import GameBotKind
    from charlie.headless.arena import run_game_arena
    from charlie.headless.entrants import entrants_from
    from charlie.headless.executors import open_executor

    with plugin_prints_aside(as_json), progress_bar("Playing", _PROGRESS_STEPS) as progress:
        entrants = entrants_from(named, GameBotKind(game), registry)
        one_pairing = len(entrants) <= 2 and not request.scheduler
        rounds, seed = int(request.rounds or DEFAULT_ROUNDS), request.pick_seed()
        with open_executor(1 if one_pairing else request.workers, request.scheduler) as executor:
            result = run_game_arena(
                game,
                entrants,
                rounds,
                seed,
                limits,
                executor,
                lambda share: progress(int(share * _PROGRESS_STEPS)),
            )
    if as_json:
        print_json(result)
        return
    _print_facts(game, result)
    standings = result["standings"]
    rows = [
        [str(each["rank"]), each["bot"], *_with_margin(each), each["status"], str(each["faults"])]
        for each in standings
    ]
    print_table([["#", "Bot", "Chips a round", "95%", "Status", "Faults"], *rows], "><>><>")
    ranked = [each["bot"] for each in standings if each["status"] == "ranked"]
    cells = {(pair["bot"], pair["other"]): " ".join(_with_margin(pair)) for pair in result["pairs"]}
    rows = [[bot, *(cells.get((bot, other), "") for other in ranked)] for bot in ranked]
    print()
    print_table([["Against", *ranked], *rows], "<" + ">" * len(ranked))
    for each in standings:
        for fault in each["fault_reports"]:
            print(printable(f"\n{each['bot']}: {fault}"))


def _print_facts(game: "Game", result: Mapping[str, Any]) -> None:
    rules = ", ".join(f"{key} {value}" for key, value in result["rules"].items())
    rounds = f"{result['rounds']:,} in {result['seconds']:.1f} s"
    facts = [["Game", game.title], ["Rules", rules], ["Seed", str(result["seed"])]]
    print_table([*facts, ["Rounds", rounds]], "<<")
    print()


def _with_margin(figures: Mapping[str, Any]) -> tuple[str, str]:
    mean, se = figures["chips_per_round"], figures["se"]
    return "" if mean is None else f"{mean:+.3f}", "" if se is None else f"±{Z95 * se:.3f}"
