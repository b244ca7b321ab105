"""What the tests and the benchmarks do to a house while a crowd plays."""

import signal
import time
from contextlib import contextmanager

from tests.support.crashing import CONFIG
from tests.support.server import Server


def kill_under_play(server, crowd, random):
    """One `kill -9` at a random moment. The ledger is judged as the dead server left it."""
    with crowd.playing():
        crowd.wait_for_rounds(1)
        time.sleep(random.uniform(0, 0.2))
        server.stop(signal.SIGKILL)
    crowd.reconcile()
    server.start()


@contextmanager
def two_nodes(folder, database, config=CONFIG):
    """The first owns the tables."""
    for name in ("first", "second"):
        (folder / name).mkdir()
    with (
        Server(folder / "first", config, database=database) as first,
        Server(folder / "second", config, database=database) as second,
    ):
        yield first, second


@contextmanager
def frozen(node):
    node.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        node.process.send_signal(signal.SIGCONT)


@contextmanager
def killed(node):
    node.stop(signal.SIGKILL)
    yield
    node.start()


def fail_over(owner, crowd, disaster, random):
    """Strike the owner, bring it back, and give the seconds until everyone was playing again."""
    with crowd.playing():
        crowd.wait_for_rounds(1)
        time.sleep(random.uniform(0, 0.5))
        struck = time.monotonic()
        with disaster(owner):
            # One result may have been on its way already.
            crowd.wait_for_rounds(2)
            seconds = time.monotonic() - struck
        crowd.wait_for_rounds(5)
    crowd.reconcile()
    return seconds
