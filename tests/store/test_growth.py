"""Saving a round takes no more work in a large database than in a small one."""

from contextlib import closing

import pytest

from charlie.store import accounts, entrant_rounds, leases, ledger, tournaments
from charlie.store.database import Database


def settle(db, held, players, number):
    shares = [[ledger.Share(player.id, 0, 5)] for player in players]
    ledger.settle_all(
        db, [ledger.Settlement(*each) for each in zip(held, [{}] * 3, shares, strict=True)]
    )


def save_entrants_rounds(db, held, players, number):
    played = [entrant_rounds.EntrantRound(each.table_id, number, 1, 0, 0, "", "") for each in held]
    assert entrant_rounds.save_all(db, [*zip(held, played, strict=True)]) == ["saved"] * 3


@pytest.mark.parametrize("save", [settle, save_entrants_rounds])
def test_sqlite_takes_as_many_steps_after_many_rounds_and_tables(tmp_path, save):
    with closing(Database(str(tmp_path / "house.db"))) as database, database.writing.begin() as db:
        node = leases.Node("node", "")
        players = [accounts.create_guest(db, name, 100) for name in "ABC"]
        held = [leases.acquire(db, player.id, node) for player in players]
        cup = tournaments.add(db, players[0].id, "{}", "seed")
        for player in players:
            entry = (player.id, cup.id, 1, player.id, player.name, False, False, 0, 100, 0)
            tournaments.add_entrant(db, tournaments.Entrant(*entry))

        def steps(number):
            taken = []
            db.connection.driver_connection.set_progress_handler(lambda: taken.append(1), 1)
            save(db, held, players, number)
            db.connection.driver_connection.set_progress_handler(None, 1)
            return len(taken)

        save(db, held, players, 1)
        early = steps(2)
        for number in range(3, 200):
            save(db, held, players, number)
            leases.acquire(db, f"table {number}", node)
        assert steps(200) < 1.1 * early
