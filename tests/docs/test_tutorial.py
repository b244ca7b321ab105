"""The tutorial and the new packages work as printed, in a clean environment."""

import json
import os
import re
import subprocess

import pytest

from charlie.blackjack.plugins.kinds import Kind
from tests.support.installing import clean_environment, install, snapshot
from tests.support.manual import blocks


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    source = snapshot(tmp_path_factory.mktemp("source"))
    _, _, scripts = install(source, tmp_path_factory.mktemp("home").resolve())
    # The environment borrows its tools, so they have no scripts in it.
    for tool in ("pip", "pytest"):
        (scripts / tool).write_text(f'#!/bin/sh\nexec "{scripts}/python" -m {tool} "$@"\n')
        (scripts / tool).chmod(0o755)
    environment = clean_environment() | {
        "PATH": f"{scripts}{os.pathsep}{os.defpath}",
        "PIP_NO_INDEX": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads 0 here as "no isolation".
    }

    def run(line, cwd):
        done = subprocess.run(
            line, shell=True, cwd=cwd, env=environment, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
        return done.stdout

    return run


def test_the_tutorial_word_for_word(shell, tmp_path):
    printed = {}
    for block in blocks("tutorial.md"):
        assert block.file or block.commands
        block.save(tmp_path)
        printed |= {line: shell(line, tmp_path) for line in block.commands}
    (standings,) = (text for line, text in printed.items() if line.startswith("charlie arena"))
    ranked = dict.fromkeys(re.findall(r"\b(counter|book|timid)\b", standings))
    assert list(ranked) == ["counter", "book", "timid"], standings


@pytest.mark.parametrize(
    ("kind", "folder"), list(zip(Kind, ["3rd shoe", "blackjack", "Café", "none"], strict=True))
)
def test_a_new_package_installs_and_passes_by_its_printed_steps(shell, tmp_path, kind, folder):
    steps = shell(f"charlie plugins new '{folder}' --kind {kind}", tmp_path).partition("Next:\n")[2]
    printed = shell(" && ".join(steps.splitlines()) + " --json", tmp_path)
    verdict = json.loads(printed.splitlines()[-1])
    assert " passed" in printed
    assert (verdict["kind"], verdict["ok"], verdict["complete"]) == (kind, True, True)
