"""What holds for every test: scratch user folders, repeatable properties, no skips in CI."""

import gc
import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from charlie.cli.main import main

settings.register_profile(
    "charlie",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("charlie")

# A run that a script started in the background ignores Ctrl-C, and so would all that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Idle threads of the numeric libraries would otherwise spin, in every process that a test starts.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
os.environ.setdefault("OMP_WAIT_POLICY", "passive")
# Importing and compiling make many objects that last, which the default of 700 scans too often.
gc.set_threshold(20_000)

# This file fills numba's cache, so that the other processes need not compile the kernel as well.
FIRST = "test_kernel_million_first_half.py"
QUICK = (
    "blackjack/game",
    "blackjack/solver/test_reference.py",
    "blackjack/solver/test_solver.py",
    "blackjack/simulator/test_figures.py",
    "blackjack/simulator/test_kernel.py",
    "blackjack/simulator/test_replay.py",
    "blackjack/simulator/test_simulate.py",
    "blackjack/strategy",
    "compatibility/test_simulations.py",
    "docs/test_coverage.py",
    "docs/test_links.py",
    "docs/test_signatures.py",
    "games/test_conformance.py",
    "holdem/test_phh.py",
    "house/test_config.py",
    "house/test_rounds.py",
    "api/test_http.py",
    "plugin/test_registry.py",
    "plugin/test_specs.py",
    "plugins",
    "protocol",
    "test_doctests.py",
    "test_public_api.py",
)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Run only the fast tests.")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("quick") and collection_path.name.startswith("test_"):
        wanted = (Path(__file__).parent / each for each in QUICK)
        return not any(map(collection_path.is_relative_to, wanted)) or None
    return None


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name != FIRST)


def pytest_collection_finish():
    gc.freeze()  # The imported modules and the collected tests last for the whole run.


@pytest.fixture(scope="session", autouse=True)
def scratch_user_folders(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        if sys.platform == "linux" and "PLAYWRIGHT_BROWSERS_PATH" not in os.environ:
            # Playwright must still find the browser that it installed in the real cache folder.
            cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
            patch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(cache / "ms-playwright"))
        for kind in ("data", "cache", "config", "state"):
            patch.setenv(f"XDG_{kind.upper()}_HOME", str(tmp_path_factory.mktemp(f"user-{kind}")))
        yield


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Runs `charlie` in this process and a scratch folder. Gives the status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["charlie", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code, *capsys.readouterr())

    return command


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_skip_in_ci((yield))


def _fail_skip_in_ci(report):
    if report.skipped and os.environ.get("CI", "").lower() in ("true", "1"):
        report.outcome = "failed"
        report.longrepr = f"A skipped test is a failure in CI: {report.longrepr}"
        vars(report).pop("wasxfail", None)
    return report
