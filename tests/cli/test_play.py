"""`charlie play` shares its ledger with others, and books a hand however it is ended."""

import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from sqlalchemy import text

from charlie.store.snapshot import snapshot
from tests.support.client import Client
from tests.support.server import Server
from tests.support.tables import table

PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


@contextmanager
def terminal(server, name):
    command = [sys.executable, "-m", "charlie", "play", "--name", name]
    command += ["--config", server.config, "--database", server.database]
    with subprocess.Popen(command, **PIPES) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_prompt(process):
    wait_for(b"Your bet", process.stdout.fileno())


def wait_for(words, screen):
    shown = b""
    while words not in shown:
        assert select.select([screen], [], [], 60)[0], shown
        more = os.read(screen, 4096)
        assert more, shown
        shown += more


def win_and_quit(process):
    shown, _ = process.communicate(b"10\ns\nq\n", 60)
    assert b"leave with 1,010 chips" in shown


def test_terminals_and_a_house_on_one_ledger_each_keep_their_table(tmp_path):
    with Server(tmp_path, table("win", "T T T 8")) as server:
        player = Client.seated(server, "win")
        player.bet(10)
        with terminal(server, "Ann") as ann, terminal(server, "Bob") as bob:
            wait_for_prompt(ann)
            wait_for_prompt(bob)
            with terminal(server, "Ann") as twin:
                assert b"'Ann' is already playing" in twin.communicate(timeout=60)[1]
                assert twin.returncode == 2
            win_and_quit(ann)
            player.play("stand")
            assert player.until("hand_settled", "round_voided").get("net_cents") == 1000
        # Bob was killed in his seat.
        with terminal(server, "Bob") as bob:
            win_and_quit(bob)


@pytest.mark.parametrize("ending", ["closed terminal", "SIGHUP", "SIGTERM", "SIGINT"])
def test_a_losing_hand_is_booked_however_the_game_is_ended(tmp_path, ending):
    config, database = tmp_path / "charlie.toml", str(tmp_path / "ledger.db")
    # The bot plays last and pauses, so the round is still open when the player has gone.
    config.write_text(table("lose", "T T T T 9 8 9 T", bots=["dealer"] * 2, pace=1))
    command = [sys.executable, "-m", "charlie", "play", "--config", config, "--database", database]
    screen, line = os.openpty()
    with subprocess.Popen(command, stdin=line, stdout=line, stderr=subprocess.PIPE) as process:
        try:
            os.close(line)
            wait_for(b"Your bet", screen)
            os.write(screen, b"10\n")
            wait_for(b"advice", screen)
            if ending in ("closed terminal", "SIGHUP"):
                os.close(screen)
            if ending != "closed terminal":
                # Both the terminal and the shell send a hang-up, and people press Ctrl-C twice.
                for _ in range(2):
                    process.send_signal(signal.Signals[ending])
            assert process.communicate(timeout=60)[1] == b""
        finally:
            process.kill()
            if ending in ("SIGTERM", "SIGINT"):
                os.close(screen)
    with snapshot(database) as connection:
        assert connection.scalar(text("SELECT balance_cents FROM accounts")) == 99_000
