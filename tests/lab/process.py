"""`charlie lab` as a real process."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

SMALL = {"population": 20, "rounds": 2000, "final_rounds": 2000, "generations": 12}


@contextmanager
def running_lab(port=0):
    """Yields the lab's URL. Ctrl-C must then close it quietly, whatever it is doing."""
    command = [sys.executable, "-m", "charlie", "lab", "--port", str(port)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            line = process.stdout.readline()
            url = re.search(r"http://127\.0\.0\.1:\d+", line)
            assert url, line
            yield url[0]
            process.send_signal(signal.SIGINT)
            output, _ = process.communicate(timeout=30)
            assert process.returncode == 0 and "Traceback" not in output, output
        finally:
            process.kill()
