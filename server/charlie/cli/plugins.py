"""`charlie plugins`."""

import secrets
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from charlie.blackjack.plugins.kinds import Kind
from charlie.cli.options import AsJson, Preset, RuleChanges, Seed, rules_from
from charlie.cli.output import plugin_prints_aside, print_json, print_table, printable

FINDINGS = 1

app = typer.Typer(help="Shoes, bots, side bets and advisors.", no_args_is_help=True)


@app.command("list")
def list_plugins(as_json: AsJson = False) -> None:
    """List the installed plugins, and the broken ones with their reasons."""
    from charlie.plugin.registry import Registry

    with plugin_prints_aside(as_json):
        working, broken = Registry.discover().survey()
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
    as_json: AsJson = False,
) -> None:
    """Write an installable package with a working plugin and a passing test."""
    from charlie.cli.scaffold import write_package

    with plugin_prints_aside(as_json):
        made = write_package(folder, kind)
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
        f"  charlie plugins check {made.name}",
    ]
    print(printable("\n".join(lines)))


@app.command()
def check(
    spec: Annotated[str, typer.Argument(metavar="SPEC", help="A plugin's name, or a file.")],
    kind: Annotated[
        Kind | None, typer.Option("--kind", help="Needed only if the spec names several kinds.")
    ] = None,
    preset: Preset = None,
    rule: RuleChanges = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Run a plugin through every preset and awkward hand, and report what goes wrong.

    For a side bet it gives the house edge, under --preset and --rule. Exits 1 if it finds a fault.
    """
    from charlie.blackjack.checking.supervisor import check_plugin
    from charlie.cli.check_output import print_verdict

    rules = rules_from(preset, rule)
    verdict = check_plugin(spec, kind, rules, secrets.randbelow(10**6) if seed is None else seed)
    if as_json:
        print_json({"ok": not verdict.findings, **asdict(verdict)})
    else:
        print_verdict(verdict, rules)
    if verdict.findings:
        raise typer.Exit(FINDINGS)
