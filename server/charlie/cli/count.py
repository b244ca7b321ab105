"""`charlie count`. The solver loads numba, so each command imports it only when it runs."""

import re
import secrets
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from charlie.cli.options import (
    AsJson,
    Preset,
    RuleChanges,
    Seed,
    Workers,
    optional_count,
    rules_from,
)
from charlie.cli.output import plugin_prints_aside, print_json, print_table, printable, progress_bar
from charlie.files.atomic import check_apart, check_writable, write_atomically

if TYPE_CHECKING:
    from charlie.blackjack.solver.indices.derive import Indices

app = typer.Typer(help="Rate a card count, and derive its index plays.", no_args_is_help=True)

CountSpec = Annotated[
    str,
    typer.Argument(
        metavar="SPEC",
        help="A counter, a count file, or tags for A, 2, ... T, as in -1,1,1,1,1,1,0,0,0,-1.",
    ),
]


class _TakesTags(TyperCommand):
    """A command whose argument may start with a minus sign, as a list of tags does."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spaced = [f" {word}" if re.match(r"-[0-9.]+[,\s]", word) else word for word in args]
        return super().parse_args(ctx, spaced)


@app.command(cls=_TakesTags)
def rate(
    spec: CountSpec, preset: Preset = None, rule: RuleChanges = None, as_json: AsJson = False
) -> None:
    """A count's betting correlation, playing efficiency and insurance correlation."""
    rules = rules_from(preset, rule)
    from charlie.blackjack.solver.indices.design import read_design

    with plugin_prints_aside(as_json):
        count = read_design(spec, rules).system.count
    from charlie.blackjack.solver.count_rating import rate_count

    rating = rate_count(count, rules)
    if as_json:
        print_json(asdict(rating) | {"rules": rules.to_dict()})
        return
    print(rules.describe(), end="\n\n")
    rows = [
        ["Betting correlation", f"{rating.bc:.3f}"],
        ["Playing efficiency", f"{rating.pe:.3f}"],
        ["Insurance correlation", f"{rating.ic:.3f}"],
    ]
    print_table(rows, "<>")


@app.command(cls=_TakesTags)
def indices(
    spec: CountSpec,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the count file, a .toml.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="How many indices to keep. [default: 50]")
    ] = None,
    preset: Preset = None,
    rule: RuleChanges = None,
    seed: Seed = None,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """A count's index plays, best first, as a count file that plays at once."""
    rules, cores = rules_from(preset, rule), optional_count(workers, "--workers")
    if out is not None:
        check_writable(out, (".toml",))
    from charlie.blackjack.solver.indices.design import read_design

    with plugin_prints_aside(as_json):
        design = read_design(spec, rules)
    from charlie.blackjack.solver.indices.derive import DEFAULT_TOP, check_countable, derive_indices
    from charlie.blackjack.solver.indices.file_text import count_file_text, design_keys
    from charlie.blackjack.solver.indices.gain_model import SOLVED_SHOES

    check_countable(design.system.count, rules)
    check_apart([("--out", out)], [("the count", design.source)])
    if out is not None:
        design_keys(design)  # Tags that no file can hold are refused before the work.
    seed = secrets.randbits(32) if seed is None else seed
    with progress_bar("Solving shoes", SOLVED_SHOES) as advance:
        found = derive_indices(
            design.system.count,
            rules,
            seed=seed,
            units_at=design.units_by_count(),
            chart=design.chart,
            top=top or DEFAULT_TOP,
            workers=cores,
            progress=lambda done, _: advance(done),
        )
    if out is not None:
        write_atomically(out, count_file_text(design, found, seed, out.parent).encode())
    if as_json:
        print_json(found.to_dict() | {"seed": seed, "rules": rules.to_dict()})
    else:
        print(f"{rules.describe()}; seed {seed}", end="\n\n")
        _print_indices(found, "true" if design.system.count.true_count else "running")
    if out is not None:
        print(f"Wrote {printable(str(out))}", file=sys.stderr if as_json else sys.stdout)


def _print_indices(found: "Indices", kind: str) -> None:
    rows = [["Hand", "Upcard", "Play", f"{kind.capitalize()} count", "Gain"]]
    if found.insure_at is not None:
        gain = f"{100 * found.insurance_gain:.4f}"
        rows.append(["any", "A", "insure", f"from {found.insure_at:+}", gain])
    for index in found.to_dict()["indices"]:
        side = "from" if "from" in index else "below"
        turn, gain = f"{side} {index[side]:+}", f"{100 * index['gain']:.4f}"
        rows.append([index["hand"], index["upcard"], index["play"], turn, gain])
    print_table(rows, "<<<<>")
    print("\nGains are over the chart, in minimum bets per 100 rounds.")
