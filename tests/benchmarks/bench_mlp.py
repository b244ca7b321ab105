"""Default Q-learning runs, graded by `charlie solve score`. Name a folder to keep their files."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.harness import Figure, report

# The most regret, in percentage points.
PRESETS = {"classic": 0.25, "charlie": None, "vegas": 0.25, "european": 0.25}


def charlie(*words):
    command = [sys.executable, "-m", "charlie", *words, "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def figures(folder):
    for preset, most in PRESETS.items():
        model = str(Path(folder, f"mlp-{preset}.safetensors"))
        run = charlie("train", "mlp", "--preset", preset, "--seed", "1", "--out", model)
        score = charlie("solve", "score", model, "--preset", preset)
        yield Figure(f"{preset}, regret", 100 * score["regret"], "points", at_most=most)
        yield Figure("  training", run["seconds"], "s", at_most=300)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(report(list(figures(sys.argv[1] if sys.argv[1:] else scratch))))
