"""`charlie verify --url`: watching a table as a spectator, and making proofs of what it shows."""

import sys
from collections.abc import Callable

from charlie.blackjack.game.witness import Witness
from charlie.cli.verify_files import AnyProof
from charlie.core.contract import DEFAULT_GAME
from charlie.core.deal_proofs import DealWitness
from charlie.core.errors import CharlieError
from charlie.core.events import Event
from charlie.core.match_events import DecisionOffered
from charlie_client import Client, GameSnapshot, Snapshot

# Checks a proof, and says whether to watch on.
Check = Callable[[AnyProof], bool]


async def watch(
    url: str, table_id: str | None, shoes: Witness, deals: DealWitness, check: Check
) -> None:
    """Watch with the witness that suits the table's game, until `check` has had enough."""
    async with Client(url) as client:
        table_id = table_id or (await client.tables())[0].id
        if await client.game_at(table_id) == DEFAULT_GAME:
            await _watch_shoes(client, table_id, shoes, check)
        else:
            await _watch_deals(client, table_id, deals, check)


async def _watch_shoes(client: Client, table_id: str, witness: Witness, check: Check) -> None:
    async with client.table(table_id) as table:
        async for update in table:
            if table.view.cards_in_shoe and table.view.commitment is None:
                raise CharlieError(f"the shoe of table {table_id!r} commits to no order")
            if isinstance(update, Snapshot):
                witness.join(update.table.rules.decks, update.state)
                print(f"Watching {table_id!r} until a shoe is revealed.", file=sys.stderr)
            elif isinstance(update, Event):
                proof = witness.see(update)
                if witness.withheld or (proof and not check(proof)):
                    return


async def _watch_deals(client: Client, table_id: str, witness: DealWitness, check: Check) -> None:
    async with client.game_table(table_id) as table:
        async for update in table:
            proof = None
            if isinstance(update, GameSnapshot):
                proof = witness.join(update.state)
                print(f"Watching {table_id!r} until a round ends.", file=sys.stderr)
            elif isinstance(update, Event):
                proof = witness.see(update)
            if isinstance(update, DecisionOffered) and not witness.has_commitment:
                raise CharlieError(f"table {table_id!r} deals without a commitment")
            if witness.withheld or (proof and not check(proof)):
                return
