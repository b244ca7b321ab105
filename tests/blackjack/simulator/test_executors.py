import itertools
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from charlie import CharlieError
from charlie.headless.executors import InProcess, Processes, Threads, WorkersFailed, open_executor


@pytest.mark.parametrize("make", [InProcess, lambda: Threads(2), lambda: Processes(2)])
def test_results_and_errors_come_in_order_from_endless_tasks(make):
    taken = itertools.count()
    with make() as executor:
        results = executor.map(lambda n: time.sleep(n % 2 / 100) or 1 / (20 - n), taken)
        assert list(itertools.islice(results, 20)) == [1 / (20 - n) for n in range(20)]
        with pytest.raises(ZeroDivisionError):
            next(results)
    assert next(taken) <= 26


def test_leaving_ends_busy_workers():
    with Processes(2) as executor:
        results = executor.map(lambda wait: time.sleep(wait) or os.getpid(), [0, *[600] * 9])
        worker = psutil.Process(next(results))
    assert not worker.is_running()


def test_a_dead_worker_is_an_error():
    with Processes(2) as executor, pytest.raises(WorkersFailed, match="killed"):
        list(executor.map(os._exit, [1, 1]))


def test_workers_ignore_ctrl_c_and_end_with_a_script_that_has_no_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os, signal, time\n"
        "from charlie.headless.executors import Processes\n"
        "def work(wait):\n"
        "    os.kill(os.getpid(), signal.SIGINT)\n"
        "    time.sleep(wait)\n"
        "    return os.getpid()\n"
        "for pid in Processes(2).map(work, [0, 600, 600]):\n"
        "    print(pid, flush=True)\n"
    )
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE) as parent:
        assert int(parent.stdout.readline()) != parent.pid
        parent.send_signal(signal.SIGKILL)
        # The pipe closes only when every child has gone.
        assert parent.communicate(timeout=30)[0] == b""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"workers": 0}, "from 1"),
        ({"workers": True}, "from 1"),
        ({"scheduler": " "}, "an address"),
        ({"workers": 2, "scheduler": "somewhere"}, "not both"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(CharlieError, match=cause):
        open_executor(**arguments)
