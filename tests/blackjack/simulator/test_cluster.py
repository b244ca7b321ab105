import json
import socket
import subprocess
import sys
import time

import pytest
from distributed import Client

import charlie
from charlie import CharlieError
from charlie.blackjack.simulator import gathering
from charlie.headless import cluster
from charlie.headless.executors import open_executor

QUIET = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    folder, processes = tmp_path_factory.mktemp("dask"), []

    def start(*args):
        command = [sys.executable, "-m", "dask", *args, *QUIET]
        processes.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port=0", "--scheduler-file=where.json")
        for _ in range(2):
            start("worker", "--scheduler-file=where.json", "--no-nanny", "--nthreads=1")
        deadline = time.monotonic() + 60
        while not (address := address_in(folder / "where.json")):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def address_in(path):
    try:
        return json.loads(path.read_text())["address"]
    except (OSError, ValueError):
        return None


def test_the_kernel_gives_the_local_result(dask):
    ask = {"bots": "hi-lo", "precision": 0.0015, "seed": 1}
    there, here = charlie.simulate(**ask, scheduler=dask[0]), charlie.simulate(**ask, workers=1)
    assert (there.engine, there.rounds, there.seats) == ("fast", here.rounds, here.seats)
    assert here.rounds > gathering.KERNEL_CHUNK_ROUNDS


def test_a_tasks_own_error_comes_back(dask):
    with open_executor(scheduler=dask[0]) as executor, pytest.raises(ValueError, match="'x'"):
        list(executor.map(int, ["1", "x"]))


def test_a_killed_worker_changes_nothing(dask, monkeypatch, tmp_path):
    address, workers = dask
    monkeypatch.setattr(gathering, "EVENT_CHUNK_ROUNDS", 1000)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(
        "import charlie\n"
        "class Mine(charlie.Bot):\n"
        "    def play(self, turn):\n"
        "        return turn.random.choice(turn.actions)\n"
    )

    def kill_one(rounds):
        if rounds == 4000:
            workers[0].kill()

    there = charlie.simulate("mine.py", 20_000, seed=1, scheduler=address, progress=kill_one)
    assert workers[0].wait(timeout=10) < 0
    assert there.seats == charlie.simulate("mine.py", 20_000, seed=1, workers=1).seats


def test_a_run_that_must_stay_here_is_refused(dask):
    with pytest.raises(CharlieError, match="cannot go to a cluster: it is narrated"):
        charlie.simulate(scheduler=dask[0], narrate=print)


def test_an_unreachable_scheduler(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(CharlieError, match="cannot reach the Dask scheduler"):
            charlie.simulate("random", scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_the_missing_extra_is_named(dask, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(CharlieError, match=r"pip install .\.\[cluster\]"):
        charlie.simulate("random", scheduler=dask[0])
