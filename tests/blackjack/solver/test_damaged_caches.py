"""A cache that is cut short or cannot be written costs time, and nothing else."""

import os
import subprocess
import sys

import pytest

from charlie import Rules
from charlie.blackjack.solver import cache
from charlie.blackjack.solver.compiled import compiled

PROGRAM = """
from concurrent.futures import ThreadPoolExecutor
from charlie.blackjack.solver.compiled import compiled

@compiled
def inner(number):
    return number + 1

@compiled
def outer(number):
    return 2 * inner(number)

def main():
    with ThreadPoolExecutor(2) as threads:
        print(*threads.map(outer, (1, 2)), sum(outer.dispatcher.stats.cache_hits.values()))
"""
# Files can be made but not filled, as on a full disk.
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))\n"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)

    def run(before=""):
        """Gives the two results, and how many times the cache was used."""
        done = subprocess.run(
            [sys.executable, "-B", "-c", f"{before}import program; program.main()"],
            cwd=tmp_path,
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")},
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert done.stderr == ""
        return done.stdout.split()

    return run


def test_damaged_files_are_compiled_again_and_replaced(run, tmp_path):
    def files(pattern):
        found = list(tmp_path.rglob(pattern))
        assert found
        return found

    assert run()[:2] == ["4", "6"]
    for file in files("*.nbc"):
        file.write_bytes(file.read_bytes()[:100])
    assert run()[:2] == ["4", "6"]
    assert run() == ["4", "6", "1"]

    # Here the fault is met only while the caller is being compiled.
    files("*outer*.nbi")[0].unlink()
    files("*inner*.nbi")[0].write_bytes(b"")
    assert run()[:2] == ["4", "6"]

    # A folder in a file's place can be neither read nor replaced, even by root.
    for file in files("*.nbi"):
        file.unlink()
        file.mkdir()
    assert run()[:2] == ["4", "6"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on the size of files")
def test_a_full_disk(run):
    assert run(FULL_DISK)[:2] == ["4", "6"]


@compiled
def count_and_fail(calls):
    calls[0] += 1
    raise ValueError("its own fault")


def test_a_function_that_fails_is_not_run_again():
    calls = bytearray(1)
    with pytest.raises(ValueError, match="its own fault"):
        count_and_fail(calls)
    assert calls[0] == 1


def test_a_solved_chart_that_is_cut_or_cannot_be_saved_is_solved_again():
    rules, solve = Rules(decks=3, charlie_cards=7), cache.solved_game.__wrapped__
    game, file = solve(rules), cache._cache_file(rules)
    file.write_bytes(file.read_bytes()[:100])
    assert solve(rules) == game == cache.known_game(rules)
    file.unlink()
    file.mkdir()
    assert solve(rules) == game
