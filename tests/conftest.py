"""What holds for every test: scratch user folders, repeatable properties, no skips in CI."""

import os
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
