"""The `charlie` command."""

import io
import sys
from typing import Annotated

import typer

from charlie.cli import count, ledger, plugins, solve, tournament, train
from charlie.cli.arena import arena
from charlie.cli.bot import bot
from charlie.cli.evolve import evolve
from charlie.cli.interrupts import reliable_ctrl_c
from charlie.cli.lab import lab
from charlie.cli.output import printable
from charlie.cli.play import play
from charlie.cli.price import price
from charlie.cli.replay import replay
from charlie.cli.serve import serve
from charlie.cli.simulate import simulate
from charlie.cli.sweep import sweep
from charlie.cli.verify import verify
from charlie.core.errors import CharlieError
from charlie.plugin.entry_points import naming_damaged_packages

BAD_INPUT = 2

app = typer.Typer(
    name="charlie",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve)
app.command()(play)
app.command()(bot)
app.command()(simulate)
app.command()(sweep)
app.command()(price)
app.command()(replay)
app.command()(verify)
app.command()(arena)
app.command()(lab)
app.command()(evolve)
app.add_typer(tournament.app, name="tournament")
app.add_typer(solve.app, name="solve")
app.add_typer(count.app, name="count")
app.add_typer(train.app, name="train")
app.add_typer(plugins.app, name="plugins")
app.add_typer(ledger.app, name="ledger")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"charlie {version('charlie-blackjack')}")
        raise typer.Exit


@app.callback()
def _charlie(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A play-money blackjack house for people and bots."""


def main() -> None:
    """Run the command line. Typer itself keeps Ctrl-C and a closed pipe quiet."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Line buffering makes a closed pipe fail inside the command, where Typer catches it.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        with reliable_ctrl_c(), naming_damaged_packages():
            app(prog_name="charlie")
    except CharlieError as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(BAD_INPUT)
