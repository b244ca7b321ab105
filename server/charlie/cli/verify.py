"""`charlie verify`"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from charlie.cli.options import optional_count
from charlie.cli.output import print_json, printable
from charlie.core.errors import CharlieError

if TYPE_CHECKING:
    from charlie.cli.verify_files import AnyProof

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
        str | None,
        typer.Option(metavar="N", help="Shoes, or a guest game's deals, to watch. Default: 1."),
    ] = None,
    save: Annotated[Path | None, typer.Option(help="Write the proofs here, one a line.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdicts as JSON.")] = False,
) -> None:
    """Check the cards dealt against the order that the shoe or the deal committed to."""
    import asyncio

    from charlie.blackjack.game.fairness import flaw_in
    from charlie.blackjack.game.witness import Witness
    from charlie.cli.verify_files import read_proofs, save_proofs
    from charlie.cli.verify_watching import watch
    from charlie.core.deal_proofs import DealProof, DealWitness, flaw_in_deal
    from charlie.files.atomic import check_writable

    if (file is None) == (url is None):
        raise CharlieError("give either a FILE to check, or the --url of a house to watch")
    if file is not None and (table or shoes or save):
        raise CharlieError("--table, --shoes and --save are for watching with --url")
    wanted = optional_count(shoes, "--shoes") or 1
    if save:
        check_writable(save)
    witness, deals = Witness(), DealWitness()
    checked: list[tuple[AnyProof, str | None]] = []

    def check(proof: "AnyProof") -> bool:
        """Whether to watch on."""
        flaw = flaw_in_deal(proof) if isinstance(proof, DealProof) else flaw_in(proof)
        checked.append((proof, flaw))
        if not as_json:
            print(printable(_in_words(proof, flaw)))
        if save:
            save_proofs(save, [proof for proof, _ in checked])
        return flaw is None and len(checked) < wanted

    interrupted = False
    if url is None:
        for proof in read_proofs(file or "", witness, deals):
            check(proof)
    else:
        try:
            asyncio.run(watch(url, table, witness, deals, check))
        except KeyboardInterrupt:
            interrupted = True
    unrevealed = dict.fromkeys(witness.unrevealed, "Shoe") | dict.fromkeys(deals.unrevealed, "Deal")
    withheld = dict.fromkeys(witness.withheld, "Shoe") | dict.fromkeys(deals.withheld, "Deal")
    for commitment, kind in unrevealed.items():
        note = f"{kind} {commitment[:12]} was not seen revealed, so it is unchecked."
        print(printable(note), file=sys.stderr)
    # Otherwise a house could pass by keeping back just the shoes in which it had cheated.
    failed = bool(withheld) or any(flaw for _, flaw in checked)
    if as_json:
        verdicts: dict[str, list[object]] = {"shoes": []}
        for p, flaw in checked:
            key, cards = (
                ("deals", p.cards_checked) if isinstance(p, DealProof) else ("shoes", len(p.dealt))
            )
            verdict = {"commitment": p.commitment, "cards_checked": cards, "mismatch": flaw}
            verdicts.setdefault(key, []).append(verdict)
        verified = bool(checked) and not failed
        print_json(
            {
                "version": 1,
                "verified": verified,
                **verdicts,
                "unrevealed": list(unrevealed),
                "withheld": list(withheld),
            }
        )
    else:
        for commitment, kind in withheld.items():
            print(printable(f"{kind} {commitment[:12]} FAILS: play went on without its reveal."))
    if failed or interrupted:
        raise typer.Exit(FAILED if failed else INTERRUPTED)


def _in_words(proof: "AnyProof", flaw: str | None) -> str:
    from charlie.core.deal_proofs import DealProof

    name = f"{'Deal' if isinstance(proof, DealProof) else 'Shoe'} {proof.commitment[:12]}"
    if flaw:
        return f"{name} does NOT match: {flaw}."
    if isinstance(proof, DealProof):
        return (
            f"{name} is verified: the seals match its commitment, "
            f"and the {proof.cards_checked} of its {proof.places} cards seen dealt match theirs."
        )
    own = " The table declared its own cards, which are not ordinary decks."
    return (
        f"{name} is verified: the order matches its commitment, "
        f"and the {len(proof.dealt)} of its {len(proof.order)} cards seen dealt follow it."
        f"{own if proof.composition else ''}"
    )
