"""`charlie replay`."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated, cast

import typer

from charlie.cli.output import plugin_prints_aside, printable
from charlie.core.errors import BadRecord, CharlieError


def replay(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Round records, or PHH hands; - reads stdin.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="The results are always JSON.")] = False,
    narrate: Annotated[
        bool, typer.Option("--narrate", help="Tell each round of a guest game before its result.")
    ] = False,
) -> None:
    """Play round records, and print each result as a line of JSON."""
    from charlie.headless.replay import replay_file
    from charlie.plugin.registry import Registry

    records = failures = 0
    first_failure = ""
    with _open(file) as stream, plugin_prints_aside(True) as stdout:

        def tell(line: str) -> None:
            print(printable(line), file=sys.stderr if as_json else stdout)

        for result in replay_file(stream, Registry.discover(), tell if narrate else None, file):
            print(json.dumps(result), file=stdout, flush=True)
            records += 1
            if "error" in result:
                first_failure = first_failure or result["error"]["message"]
                failures += 1
    if not records:
        print("There were no records to replay.", file=sys.stderr)
    if failures:
        raise BadRecord(f"{failures} of {records} records failed; the first is on {first_failure}")


def _open(file: str) -> io.BufferedReader:
    if file == "-":
        stdin = sys.stdin.buffer
        if isinstance(stdin, io.BufferedReader):
            return stdin
        return io.BufferedReader(cast(io.RawIOBase, stdin))
    try:
        return Path(file).open("rb")
    except OSError as error:
        raise CharlieError(f"cannot read {file!r}: {error.strerror}") from None
