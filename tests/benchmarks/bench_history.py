"""The history page's requests, on a house with ten thousand stored rounds and one with a million.

A regular has played every tenth round. A visitor has played a thousand, spread among the others'.
Both houses have the same latest thousand rounds to grade, so only the ledger's size differs.
"""

import json
import sqlite3
import sys
import time
from contextlib import ExitStack, closing
from random import Random
from statistics import median

from charlie import Rules
from charlie.api.blackjack.past_rounds import WINDOW
from charlie.blackjack.game.records import record_of
from tests.benchmarks.crowd import house, sign_up
from tests.benchmarks.harness import Figure, report
from tests.support.rounds import Table

FEW, MANY = 10_000, 1_000_000
OTHERS = 100
# Each request, and how many times it is timed.
REQUESTS = {"summary": ("/me/summary", 11), "first page": ("/me/rounds", 101)}

# Account 0 is the regular, and 1 the visitor.
_PLAN = f"""
    CREATE TEMP TABLE plan AS
    WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :count)
    SELECT n,
        CASE WHEN n % 10 = 0 THEN 0 WHEN n % :gap = 1 THEN 1 ELSE 2 + n % {OTHERS} END AS account,
        CASE WHEN n % :gap = 1 THEN n / :gap ELSE n / 10 % {WINDOW} END AS sample
    FROM numbers
"""
_FILL = """
    INSERT INTO rounds (id, table_id, played_at, record)
    SELECT printf('%024x', plan.n), 'main', 1700000000000 + plan.n, record
    FROM plan CROSS JOIN samples ON samples.n = sample;

    INSERT INTO entries (account_id, kind, amount_cents, round_id, position, created_at)
    SELECT players.id, 'round', net_cents, printf('%024x', plan.n), 0, 1700000000000 + plan.n
    FROM plan CROSS JOIN samples ON samples.n = sample CROSS JOIN players ON players.n = account;

    UPDATE accounts
    SET balance_cents = (SELECT sum(amount_cents) FROM entries WHERE account_id = accounts.id);
"""


def sample_round(seed):
    table = Table(Rules(), [(5, None, {})], seed=seed)
    table.deal()
    table.play_out(Random(seed))
    table.settle()
    record = json.dumps(record_of(table.round), separators=(",", ":"))
    return seed, record, table.round.stakes[0].net_cents


def fill(server, count, samples):
    """Store `count` rounds, and give the headers that sign in the regular and the visitor."""
    headers = [{"Authorization": f"Bearer {token}"} for token in sign_up(server, 2 + OTHERS)]
    ids = [server.http.get("/me", headers=each).json()["player_id"] for each in headers]
    server.stop()
    with closing(sqlite3.connect(server.folder / "charlie.db", isolation_level=None)) as database:
        database.executescript("""
            PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000;
            CREATE TEMP TABLE samples (n INTEGER PRIMARY KEY, record, net_cents);
            CREATE TEMP TABLE players (n INTEGER PRIMARY KEY, id);
        """)
        database.executemany("INSERT INTO samples VALUES (?, ?, ?)", samples)
        database.executemany("INSERT INTO players VALUES (?, ?)", enumerate(ids))
        database.execute(_PLAN, {"count": count, "gap": count // WINDOW})
        database.executescript(_FILL)
        assert database.execute("SELECT count(*) FROM rounds").fetchone() == (count,)
    server.start()
    players = {"Regular": headers[0], "Visitor": headers[1]}
    for each in players.values():
        # This also prices the plays, which the house then remembers.
        assert server.http.get("/me/summary", headers=each, timeout=120).json()["rounds"] == WINDOW
    return players


def milliseconds(server, path, headers):
    start = time.perf_counter()
    server.http.get(path, headers=headers).raise_for_status()
    return (time.perf_counter() - start) * 1000


def compare(houses, player, request):
    path, repeats = REQUESTS[request]
    # In turns, so that a machine whose speed drifts treats both alike.
    pairs = [
        [milliseconds(server, path, players[player]) for server, players in houses]
        for _ in range(repeats)
    ]
    name = f"{player}'s {request}"
    return [
        Figure(f"{name}, {FEW:,} rounds", median(few for few, _ in pairs), "ms"),
        Figure(f"{name}, {MANY:,} rounds", median(many for _, many in pairs), "ms"),
        Figure(f"{name}, ratio", median(many / few for few, many in pairs), "x", at_most=1.25),
    ]


def main():
    start = time.monotonic()
    samples = [sample_round(seed) for seed in range(WINDOW)]
    with ExitStack() as stack:
        houses = []
        for count in (FEW, MANY):
            server = stack.enter_context(house(["main"]))
            houses.append((server, fill(server, count, samples)))
        figures = [Figure("Set-up", time.monotonic() - start, "s")]
        for player in ("Regular", "Visitor"):
            for request in REQUESTS:
                figures += compare(houses, player, request)
    return report(figures)


if __name__ == "__main__":
    sys.exit(main())
