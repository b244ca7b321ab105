"""`charlie ledger`"""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, TextIO

import typer

from charlie.cli.output import plugin_prints_aside, print_json, printable

FAULTS_FOUND = 1

app = typer.Typer(
    help="Check or back up the ledger, even while the house is open.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Location = Annotated[
    str | None,
    typer.Option(metavar="URL", help="A URL or a file. Default: SQLite in your data folder."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]


@app.command()
def check(database: Location = None, as_json: AsJson = False) -> None:
    """Prove that balances equal their entries and that every round replays. Exits 1 if not."""
    from charlie.house.audit import Audit
    from charlie.plugin.registry import Registry
    from charlie.store.snapshot import snapshot

    with snapshot(database) as connection, plugin_prints_aside(as_json) as stdout:
        audit = Audit(connection, Registry.discover())
        faults = (_open_json if as_json else _print_lines)(audit.faults(), stdout)
    tally = audit.tally
    if as_json:
        print(json.dumps({"ok": not faults, **asdict(tally)}).removeprefix("{"))
    else:
        print(
            f"Checked accounts: {tally.accounts:,}; entries: {tally.entries:,}; "
            f"rounds: {tally.rounds:,}."
        )
        if tally.side_bets_judged or tally.side_bets_as_stored:
            print(
                f"Side bets judged again: {tally.side_bets_judged:,}; taken as stored "
                f"(stake returned, or plugin not installed): {tally.side_bets_as_stored:,}."
            )
        if tally.rounds_as_stored:
            print(
                f"Rounds not replayed, as their game is not installed: {tally.rounds_as_stored:,}."
            )
        print(f"Faults: {faults:,}." if faults else "The ledger is sound.")
    if faults:
        raise typer.Exit(FAULTS_FOUND)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The new SQLite file.")],
    database: Location = None,
    as_json: AsJson = False,
) -> None:
    """Copy the database, as it stands at one moment, into a new SQLite file."""
    from charlie.store.backup import back_up

    rows = back_up(database, file)
    counts = {name: rows[name] for name in ("accounts", "entries", "rounds")}
    if as_json:
        print_json({"file": str(file), **counts})
    else:
        held = "; ".join(f"{name}: {count:,}" for name, count in counts.items())
        print(f"Wrote {printable(str(file))} ({held}).")


def _print_lines(faults: Iterable[str], stdout: TextIO) -> int:
    count = 0
    for fault in faults:
        print(printable(fault), file=stdout)
        count += 1
    return count


def _open_json(faults: Iterable[str], stdout: TextIO) -> int:
    """Begin the JSON object. Faults are streamed, since every round might have one."""
    count = 0
    stdout.write('{"faults": [')
    for fault in faults:
        stdout.write((", " if count else "") + json.dumps(fault))
        count += 1
    stdout.write("], ")
    return count
