"""What `charlie bot --tournament` and `charlie tournament` share: links, entries and results."""

import re
from contextlib import ExitStack
from typing import TYPE_CHECKING

from charlie.cli.saved_guests import only_terminal_of, remember_token, remembered_token
from charlie.core.errors import CharlieError
from charlie.core.money import format_chips

if TYPE_CHECKING:
    from charlie.protocol.tournaments import TournamentStatus
    from charlie_client import Client

_MOST_ALIKE = 200


def house_and_id(tournament: str, url: str) -> tuple[str, str]:
    """A tournament is named by its id, or by a link, which names its house too.

    >>> house_and_id("http://pc:8000/tournaments/t-0123abcdef/watch", "unused")
    ('http://pc:8000', 't-0123abcdef')
    """
    tournament = tournament.strip()
    if link := re.fullmatch(r"(.+)/tournaments/([^/?#]+)([/?#].*)?", tournament):
        url, tournament = link[1], link[2]
    return url, tournament.lower()


async def enter(
    client: "Client", tournament_id: str, name: str, *, may_number: bool, held: ExitStack
) -> "TournamentStatus":
    """Enter under a name, or go on with the entry that this computer made under it.

    With `may_number`, a name that is in use gets a number. `held` keeps the name for this process.
    """
    from charlie.store.errors import StoreUnavailable
    from charlie_client import Refused
    from charlie_client.client import patiently

    if client.token:
        return await client.enter_tournament(tournament_id, name)

    async def enter_as(tried: str) -> "TournamentStatus":
        held.enter_context(only_terminal_of(tournament_id, tried))
        client.token = remembered_token(tournament_id, tried)
        if not client.token:
            await patiently(client.guest)
            # Saving comes first, so that an entry is never made and then lost.
            remember_token(tournament_id, tried, client.token)
        return await client.enter_tournament(tournament_id, tried)

    if may_number:
        taken = {each.name for each in (await client.tournament(tournament_id)).standings}
        for tried in (name, *(f"{name[:36]} {number}" for number in range(2, _MOST_ALIKE))):
            if tried in taken and not remembered_token(tournament_id, tried):
                continue
            try:
                return await enter_as(tried)
            except (StoreUnavailable, Refused) as error:
                # Another terminal here has the name, or another computer has just taken it.
                if isinstance(error, Refused) and error.code != "name_taken":
                    raise
    return await enter_as(name)


def result_in_words(status: "TournamentStatus") -> str:
    """How the caller's entry ended. Raises if it was removed."""
    for each in status.standings:
        if status.entry and each.number == status.entry.number:
            return (
                f"{each.name} ranks {each.rank} of {len(status.standings)} in {status.name}, with "
                f"{format_chips(each.chips_cents)} chips after {each.rounds:,} rounds."
            )
    raise CharlieError("the organiser has removed this entry from the tournament")
