"""`charlie play` shares its ledger with other terminals and with a running house."""

import os
import select
import subprocess
import sys
from contextlib import contextmanager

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
    shown = b""
    while b"Your bet" not in shown:
        assert select.select([process.stdout], [], [], 60)[0], shown
        more = os.read(process.stdout.fileno(), 4096)
        assert more, process.stderr.read()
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
