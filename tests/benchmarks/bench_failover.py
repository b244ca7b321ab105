"""Two nodes on one PostgreSQL. The tables' owner is killed or frozen, over and over, under play."""

import random
import sys
import tempfile
from pathlib import Path

from sqlalchemy import text

from charlie.store.snapshot import snapshot
from tests.benchmarks.harness import Figure, report
from tests.support.crashing import TABLES, Crowd
from tests.support.disasters import fail_over, frozen, killed, two_nodes
from tests.support.postgres import Postgres

FAILOVERS = 20


def owners(database):
    with snapshot(database) as connection:
        leases = dict(connection.execute(text("SELECT table_id, node_id FROM leases")).all())
    return {leases[table_id] for table_id in TABLES}


def measure():
    moments, seconds, moves = random.Random(1), {killed: [], frozen: []}, 0
    with (
        Postgres() as postgres,
        tempfile.TemporaryDirectory() as folder,
        two_nodes(Path(folder), postgres.new_database()) as nodes,
    ):
        crowd = Crowd(*nodes)
        for number in range(FAILOVERS):
            # The nodes take turns to own the tables, and each meets both disasters.
            disaster, before = (killed, frozen)[number // 2 % 2], owners(crowd.database)
            seconds[disaster].append(fail_over(nodes[number % 2], crowd, disaster, moments))
            moves += before.isdisjoint(owners(crowd.database))
            took = f"{seconds[disaster][-1]:.1f} s, {len(crowd.faults)} faults"
            print(f"{number + 1}: {disaster.__name__}, {took}", file=sys.stderr)
        crowd.reconcile()
        crowd.check_ledger()
    for fault in crowd.faults:
        print(fault, file=sys.stderr)
    return [
        Figure("Failovers under play", moves, "failovers", at_least=20),
        Figure("Slowest return to play after a kill", max(seconds[killed]), "s", at_most=15),
        Figure("Slowest return to play after a freeze", max(seconds[frozen]), "s", at_most=15),
        Figure("Announced", crowd.announced, "results", at_least=FAILOVERS),
        Figure("Saved, but cut off before announcing", crowd.saved_unannounced, "results"),
        Figure("Astray", crowd.cents_astray, "cents", at_most=0),
        Figure("Faults, with `ledger check`", len(crowd.faults), "faults", at_most=0),
    ]


if __name__ == "__main__":
    sys.exit(report(measure()))
