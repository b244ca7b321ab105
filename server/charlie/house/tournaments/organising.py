"""The changes to a tournament, and who may make them. Each function is one transaction."""

from sqlalchemy import Connection

from charlie.core.errors import brief
from charlie.house.errors import Refused
from charlie.house.tournaments.terms import Terms
from charlie.store import tournaments
from charlie.store.accounts import name_key
from charlie.store.schema import now
from charlie.store.tournaments import Entrant, State, Tournament


def find(connection: Connection, tournament_id: str, *, lock: bool = False) -> Tournament:
    if tournament := tournaments.by_id(connection, tournament_id, lock=lock):
        return tournament
    raise Refused("no_such_tournament", f"there is no tournament {brief(tournament_id)}")


def create(connection: Connection, organiser_id: str, terms: Terms, seed: str, most: int) -> str:
    """The new tournament's id. An organiser may have `most` that are not finished."""
    own = tournaments.of_account(connection, organiser_id)
    if sum(t.organiser_id == organiser_id and t.state != "finished" for t in own) >= most:
        reason = f"you have {most} open; end one first" if most else "this house holds none"
        raise Refused("too_many_tables", f"no more tournaments: {reason}")
    return tournaments.add(connection, organiser_id, terms.asked.model_dump_json(), seed).id


def enter(
    connection: Connection,
    tournament_id: str,
    account_id: str,
    name: str,
    bot: bool,
    chips_cents: int,
    most: int,
) -> None:
    """Add an entrant. An account that has entered already keeps its entry."""
    tournament = find(connection, tournament_id, lock=True)
    everyone = tournaments.entrants_of(connection, tournament_id)
    if own := next((each for each in everyone if each.account_id == account_id), None):
        if own.removed:
            raise Refused("not_allowed", "the organiser has removed you from this tournament")
        return
    _check_not_over(tournament)
    present = [each for each in everyone if not each.removed]
    if len(present) >= most:
        raise Refused("tournament_full", f"this tournament has all the {most} entrants it can take")
    if name_key(name) in {name_key(each.name) for each in present}:
        raise Refused("name_taken", f"another entrant is called {name!r}; pick another name")
    table_id, number = tournaments.new_entrant_table_id(), len(everyone) + 1
    tournaments.add_entrant(
        connection,
        Entrant(
            table_id, tournament_id, number, account_id, name, bot, False, 0, chips_cents, now()
        ),
    )


def change_state(connection: Connection, tournament_id: str, account_id: str, state: State) -> None:
    tournament = _organised_by(connection, tournament_id, account_id)
    if tournament.state == state:
        return
    _check_not_over(tournament)
    if (tournament.state, state) == ("waiting", "paused"):
        raise Refused("wrong_state", "the tournament has not started")
    tournaments.set_state(connection, tournament_id, state)


def remove(connection: Connection, tournament_id: str, account_id: str, number: int) -> None:
    """Take an entrant out of the standings, even after the end."""
    _organised_by(connection, tournament_id, account_id)
    entrant = entrant_numbered(connection, tournament_id, number)
    tournaments.change_entrant(connection, entrant.table_id, {"removed": True})


def entrant_numbered(connection: Connection, tournament_id: str, number: int) -> Entrant:
    for entrant in tournaments.entrants_of(connection, tournament_id):
        if entrant.number == number and not entrant.removed:
            return entrant
    raise Refused("no_such_entrant", f"this tournament has no entrant number {brief(number)}")


def _organised_by(connection: Connection, tournament_id: str, account_id: str) -> Tournament:
    tournament = find(connection, tournament_id, lock=True)
    if tournament.organiser_id != account_id:
        raise Refused("not_allowed", "only the tournament's organiser can do that")
    return tournament


def _check_not_over(tournament: Tournament) -> None:
    if tournament.state == "finished":
        raise Refused("wrong_state", "the tournament is over")
