"""Old tournaments go, with all that belongs to them."""

from contextlib import closing

from sqlalchemy import func, select

from charlie.store import accounts, entrant_rounds, leases, schema, tournaments
from charlie.store.database import Database


def test_a_tournament_stays_while_anyone_plays_and_a_round_is_saved_once(tmp_path):
    with closing(Database(str(tmp_path / "house.db"))) as database, database.writing.begin() as db:
        ann = accounts.create_guest(db, "Ann", 100)
        cup, later = tournaments.add(db, ann.id, "{}", "seed"), schema.now() + 10_000
        entrant = tournaments.Entrant("e-1", cup.id, 1, ann.id, "Ann", False, False, 0, 100, later)
        tournaments.add_entrant(db, entrant)
        assert not tournaments.delete_one_unchanged(db, later)

        lease = leases.acquire(db, "e-1", leases.Node("node", ""))
        played = entrant_rounds.EntrantRound("e-1", 1, 1, 50, 150, "{}", "{}")
        for _ in range(2):
            assert entrant_rounds.save_all(db, [(lease, played)]) == ["saved"]
        assert entrant_rounds.save_all(db, [(lease._replace(epoch=0), played)]) == ["moved"]
        assert [(e.rounds, e.chips_cents) for e in tournaments.entrants_of(db, cup.id)] == [
            (1, 150)
        ]

        assert tournaments.delete_one_unchanged(db, later)
        for table in (schema.tournaments, schema.entrants, schema.entrant_rounds, schema.leases):
            assert db.scalar(select(func.count()).select_from(table)) == 0
