"""What `charlie bot --tournament` and `charlie tournament` share: links, entries and results."""

import re
from contextlib import ExitStack
from itertools import count
from typing import TYPE_CHECKING

from charlie.cli.saved_guests import only_terminal_of, remember_token, remembered_token
from charlie.core.errors import CharlieError
from charlie.core.money import format_chips

if TYPE_CHECKING:
    from charlie.protocol.tournaments import TournamentStatus
    from charlie_client import Client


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
    taken = {each.name for each in (await client.tournament(tournament_id)).standings}
    for number in count(1):
        tried = name if number == 1 else f"{name[:36]} {number}"
        token = remembered_token(tournament_id, tried)
        if may_number and tried in taken and not token:
            continue
        try:
            held.enter_context(only_terminal_of(tournament_id, tried))
            client.token = token
            if not token:
                await patiently(client.guest)
                # Saving comes first, so that an entry is never made and then lost.
                remember_token(tournament_id, tried, client.token)
            return await client.enter_tournament(tournament_id, tried)
        except (StoreUnavailable, Refused) as error:
            if not may_number or (isinstance(error, Refused) and error.code != "name_taken"):
                raise
    raise AssertionError("the numbers never run out")


def result_in_words(status: "TournamentStatus") -> str:
    """How the caller's entry ended. Raises if it was removed."""
    for each in status.standings:
        if status.entry and each.number == status.entry.number:
            return (
                f"{each.name} ranks {each.rank} of {len(status.standings)} in {status.name}, with "
                f"{format_chips(each.chips_cents)} chips after {each.rounds:,} rounds."
            )
    raise CharlieError("the organiser has removed this entry from the tournament")
