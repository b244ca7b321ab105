"""`charlie plugins`."""

from dataclasses import asdict

import typer

from charlie.cli.options import AsJson
from charlie.cli.output import plugin_prints_aside, print_json, print_table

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
