"""A real server is killed, stopped, and cut off from its disk and its database."""

import random
import signal
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import Client, balance_of
from tests.support.crashing import CONFIG, Crowd, Wager, full_disk, ledger_command, wait_until
from tests.support.disasters import kill_under_play
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.support.tables import NO_RATE_LIMITS, table

# The player's 20 beats the dealer's 18.
WINNING = NO_RATE_LIMITS + table("win", "T T T 8")


def test_kills_under_play_lose_no_cent_and_the_harness_would_notice(tmp_path):
    with Server(tmp_path, CONFIG) as server:
        crowd, moments = Crowd(server), random.Random(1)
        for _ in range(3):
            kill_under_play(server, crowd, moments)
        crowd.check_ledger()
        assert (crowd.faults, crowd.cents_astray) == ([], 0)
        with crowd.playing():
            crowd.wait_for_rounds(2)
    # An announcement that was never saved, and an entry that nobody played for.
    crowd.players[0].wagers.append(Wager(499, announced_cents=700))
    crowd.players[1].wagers.clear()
    crowd.reconcile()
    assert "is not in the ledger" in crowd.faults[0]
    assert "nobody played for entry" in crowd.faults[1]
    assert crowd.cents_astray >= 700


def test_sigterm_voids_the_open_round_and_says_so(tmp_path):
    with Server(tmp_path, WINNING) as server:
        player = Client.seated(server, "win")
        player.bet(10)
        player.my_turn()
        assert server.stop(signal.SIGTERM) == 0
        player.until("round_voided")
        with pytest.raises(ConnectionClosed) as closed:
            player.until("nothing more")
        assert closed.value.rcvd.code == 1012
        assert not player.all_of("hand_settled")
        server.start()
        assert balance_of(server, player.session) == 100_000


@contextmanager
def stopped(postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


def pauses_and_resumes(server, outage):
    def health():
        return server.http.get(f"{server.url}/healthz").status_code

    player = Client.seated(server, "win")
    player.bet(10)
    turn = player.my_turn()
    with outage:
        player.answer(turn, "stand")
        assert player.until("paused")["reason"]
        wait_until(lambda: health() == 503, "the health check fails")
        assert not player.all_of("hand_settled")
    assert player.until("resumed", "hand_settled", "round_voided")["type"] == "resumed"
    assert player.until("hand_settled", "round_voided").get("net_cents") == 1000
    wait_until(lambda: health() == 200, "the health check passes")
    assert player.balance() == 101_000
    assert "rounds: 1." in ledger_command("check", "--database", server.database).stdout
    player.close()


def test_a_full_disk_pauses_the_table(tmp_path):
    with Server(tmp_path, WINNING) as server:
        pauses_and_resumes(server, full_disk(server))


def test_a_lost_database_pauses_the_table(tmp_path):
    with (
        Postgres() as postgres,
        Server(tmp_path, WINNING, database=postgres.new_database()) as server,
    ):
        pauses_and_resumes(server, stopped(postgres))
