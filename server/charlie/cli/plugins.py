"""`charlie plugins`."""

import secrets
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from charlie.blackjack.plugins.kinds import Kind
from charlie.cli.games import guest_game, refuse_blackjack_options
from charlie.cli.options import (
    AsJson,
    GameName,
    Preset,
    RuleChanges,
    Seed,
    rule_changes,
    rules_from,
)
from charlie.cli.output import plugin_prints_aside, print_json, print_table, printable
from charlie.core.contract import DEFAULT_GAME
from charlie.core.errors import BrokenGame
from charlie.plugin.specs import Spec

FINDINGS = 1

app = typer.Typer(help="Games, shoes, bots, side bets and advisors.", no_args_is_help=True)


@app.command("list")
def list_plugins(
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="List only this game's plugins.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the installed plugins, and the broken ones with their reasons."""
    from charlie.blackjack.plugins.registry import BlackjackRegistry

    with plugin_prints_aside(as_json):
        registry = BlackjackRegistry.discover()
        (working, broken), (games, broken_games) = registry.survey(), registry.survey_games()
        if game is not None:
            registry.game(game)
            games = [each for each in games if each.name == game]
            working = working if game == DEFAULT_GAME else []
        guests_bots = [bot for each in games for bot in registry.bots_of_game(each.name)]
    working, broken = [*games, *working, *guests_bots], [*broken, *broken_games]
    plugins = [
        {"kind": entry.kind, "name": entry.name, "package": entry.package, "summary": entry.summary}
        for entry in working
    ]
    if as_json:
        print_json({"plugins": plugins, "broken": [asdict(plugin) for plugin in broken]})
        return
    rows = [list(plugin.values()) for plugin in plugins]
    print_table([["Kind", "Name", "Package", "Summary"], *rows], "<<<<")
    if broken:
        print()
        print_table([["Broken", "Reason"], *([b.name, b.reason] for b in broken)], "<<")


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Its name names the plugin.")],
    kind: Annotated[Kind, typer.Option("--kind", help="What to write.")] = Kind.BOT,
    game: GameName = DEFAULT_GAME,
    as_json: AsJson = False,
) -> None:
    """Write an installable package with a working plugin and a passing test."""
    from charlie.cli.scaffold import write_package
    from charlie.plugin.registry import Registry

    with plugin_prints_aside(as_json):
        guest = None if game == DEFAULT_GAME else guest_game(game, None, Registry.discover())
        if guest:
            refuse_blackjack_options(game, {f"--kind {kind}": kind is not Kind.BOT})
        made = write_package(folder, kind, guest)
    if as_json:
        print_json({"name": made.name, "kind": kind, "files": [str(file) for file in made.files]})
        return
    lines = [
        f"Wrote the {kind.noun} {made.name}:",
        *(f"  {file}" for file in made.files),
        "Next:",
        f"  cd {shlex.quote(str(folder))}",
        "  pip install -e . pytest",
        "  pytest",
        f"  charlie plugins check {made.name}" + (f" --game {game}" if guest else ""),
    ]
    print(printable("\n".join(lines)))


@app.command()
def check(
    spec: Annotated[
        str, typer.Argument(metavar="SPEC", help="A plugin's or a game's name, or a file.")
    ],
    kind: Annotated[
        Kind | None, typer.Option("--kind", help="Needed only if the spec names several kinds.")
    ] = None,
    game: GameName = DEFAULT_GAME,
    preset: Preset = None,
    rule: RuleChanges = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Run a plugin through every preset and awkward hand, and report what goes wrong.

    A game's name runs its conformance test, and with --game the plugin is one of its bots.
    For a side bet it gives the house edge, under --preset and --rule. Exits 1 if it finds a fault.
    """
    from charlie.blackjack.checking.run import check_plugin
    from charlie.cli.check_output import print_verdict

    seed = secrets.randbelow(10**6) if seed is None else seed
    if game != DEFAULT_GAME or (kind is None and _names_only_a_game(spec)):
        if game != DEFAULT_GAME:
            others = {"--preset": preset, f"--kind {kind}": kind not in (None, Kind.BOT)}
            refuse_blackjack_options(game, others)
        _check_with_game(spec, game, rule, seed, as_json)
        return
    rules = rules_from(preset, rule)
    verdict = check_plugin(spec, kind, rules, seed)
    if as_json:
        print_json({"ok": not verdict.findings, **asdict(verdict)})
    else:
        print_verdict(verdict, rules)
    if verdict.findings:
        raise typer.Exit(FINDINGS)


def _names_only_a_game(spec: str) -> bool:
    from charlie.blackjack.plugins.registry import BlackjackRegistry

    with plugin_prints_aside(True):
        registry = BlackjackRegistry.discover()
    return spec in registry.game_names() and all(spec not in registry.names(k) for k in Kind)


def _check_with_game(
    spec: str, game: str, changes: list[str] | None, seed: int, as_json: bool
) -> None:
    """Run a game's conformance test, or play a guest game's bot against itself in a worker."""
    from charlie.blackjack.plugins.registry import BlackjackRegistry
    from charlie.core.match_table import GameBotKind
    from charlie.headless.arena import faults_of_bot
    from charlie.headless.conformance import check_game
    from charlie.plugin.global_random import global_random_uses
    from charlie.plugin.sources import main_files, with_helpers

    with plugin_prints_aside(as_json):
        if game in (DEFAULT_GAME, spec):
            try:
                check_game(spec, rule_changes(changes), seed=seed)
                faults = []
            except BrokenGame as error:
                faults = [str(error)]
        else:
            registry, bot = BlackjackRegistry.discover(), Spec.parse(spec)
            guest = guest_game(game, changes, registry)
            # A name or a path that leads nowhere is bad input, and not a fault of a bot's.
            kind = GameBotKind(guest)
            if registry.is_bundled(kind, bot) or (bot.path and not bot.path.exists()):
                registry.create(kind, bot)
            faults = faults_of_bot(guest, bot, seed)
            faults += global_random_uses(with_helpers(main_files(registry, bot)))
    if as_json:
        findings = [{"message": fault} for fault in faults]
        print_json({"ok": not faults, "spec": spec, "seed": seed, "findings": findings})
    else:
        print(printable("\n\n".join(faults) or f"{spec} passed, with the seed {seed}."))
    if faults:
        raise typer.Exit(FINDINGS)
