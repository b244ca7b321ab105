"""`charlie verify`"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from charlie.cli.options import optional_count
from charlie.cli.output import print_json, printable
from charlie.core.errors import CharlieError

if TYPE_CHECKING:
    from collections.abc import Callable

    from charlie.blackjack.game.fairness import Proof
    from charlie.blackjack.game.witness import Witness

FAILED = 1
INTERRUPTED = 130


def verify(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Proofs, or a table's messages; - reads stdin."),
    ] = None,
    url: Annotated[str | None, typer.Option(help="Watch a table at this house instead.")] = None,
    table: Annotated[str | None, typer.Option(help="A table's id. Default: the first.")] = None,
    shoes: Annotated[
        str | None, typer.Option(metavar="N", help="Shoes to watch. Default: 1.")
    ] = None,
    save: Annotated[Path | None, typer.Option(help="Write the proofs here, one a line.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdicts as JSON.")] = False,
) -> None:
    """Check the cards dealt against the order that the shoe committed to."""
    import asyncio

    from charlie.blackjack.game.fairness import flaw_in
    from charlie.blackjack.game.witness import Witness
    from charlie.cli.verify_files import read_proofs, save_proofs
    from charlie.files.atomic import check_writable

    if (file is None) == (url is None):
        raise CharlieError("give either a FILE to check, or the --url of a house to watch")
    if file is not None and (table or shoes or save):
        raise CharlieError("--table, --shoes and --save are for watching with --url")
    wanted = optional_count(shoes, "--shoes") or 1
    if save:
        check_writable(save)
    witness = Witness()
    checked: list[tuple[Proof, str | None]] = []

    def check(proof: "Proof") -> bool:
        """Whether to watch on."""
        flaw = flaw_in(proof)
        checked.append((proof, flaw))
        if not as_json:
            print(printable(_in_words(proof, flaw)))
        if save:
            save_proofs(save, [proof for proof, _ in checked])
        return flaw is None and len(checked) < wanted

    interrupted = False
    if url is None:
        for proof in read_proofs(file or "", witness):
            check(proof)
    else:
        try:
            asyncio.run(_watch(url, table, witness, check))
        except KeyboardInterrupt:
            interrupted = True
    for commitment in witness.unrevealed:
        note = f"Shoe {commitment[:12]} was not seen revealed, so it is unchecked."
        print(printable(note), file=sys.stderr)
    # Otherwise a house could pass by keeping back just the shoes in which it had cheated.
    failed = bool(witness.withheld) or any(flaw for _, flaw in checked)
    if as_json:
        verdicts = [
            {"commitment": p.commitment, "cards_checked": len(p.dealt), "mismatch": flaw}
            for p, flaw in checked
        ]
        verified = bool(checked) and not failed
        print_json(
            {
                "version": 1,
                "verified": verified,
                "shoes": verdicts,
                "unrevealed": witness.unrevealed,
                "withheld": witness.withheld,
            }
        )
    else:
        for commitment in witness.withheld:
            print(printable(f"Shoe {commitment[:12]} FAILS: play went on without its reveal."))
    if failed or interrupted:
        raise typer.Exit(FAILED if failed else INTERRUPTED)


async def _watch(
    url: str, table_id: str | None, witness: "Witness", check: "Callable[[Proof], bool]"
) -> None:
    from charlie_client import Client, Snapshot, events

    async with Client(url) as client:
        table_id = table_id or (await client.tables())[0].id
        async with client.table(table_id) as table:
            async for update in table:
                if table.view.cards_in_shoe and table.view.commitment is None:
                    raise CharlieError(f"the shoe of table {table_id!r} commits to no order")
                if isinstance(update, Snapshot):
                    witness.join(update.table.rules.decks, update.state)
                    print(f"Watching {table_id!r} until a shoe is revealed.", file=sys.stderr)
                elif isinstance(update, events.Event):
                    proof = witness.see(update)
                    if witness.withheld or (proof and not check(proof)):
                        return


def _in_words(proof: "Proof", flaw: str | None) -> str:
    name = f"Shoe {proof.commitment[:12]}"
    if flaw:
        return f"{name} does NOT match: {flaw}."
    own = " The table declared its own cards, which are not ordinary decks."
    return (
        f"{name} is verified: the order matches its commitment, "
        f"and the {len(proof.dealt)} of its {len(proof.order)} cards seen dealt follow it."
        f"{own if proof.composition else ''}"
    )
