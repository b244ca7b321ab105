"""Packages that are damaged, or that offer their plugins in a way that cannot work."""

import os
import subprocess
import sys

import pytest

from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry

PLUGINS = """
import charlie, functools

class Timid(charlie.Bot):
    def __init__(self, path=None):
        pass

    def play(self, turn):
        return "stand"
"""
NAMED = "Metadata-Version: 2.1\nName: outsider\nVersion: 1\n"


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(source="", entry_points="[charlie]\noutsider = outsider\n", metadata=NAMED):
        (tmp_path / "outsider.py").write_text(PLUGINS + source)
        (folder := tmp_path / "outsider-1.dist-info").mkdir()
        (folder / "entry_points.txt").write_text(entry_points, encoding="latin-1")
        if metadata is not None:
            (folder / "METADATA").write_text(metadata)
        monkeypatch.syspath_prepend(tmp_path)
        return BlackjackRegistry.discover()

    yield install
    sys.modules.pop("outsider", None)


def hook(name, factories):
    return f"@charlie.hookimpl\ndef charlie_{name}():\n    return {factories}\n"


@pytest.mark.parametrize("name", ["mlp", "n6", "gru", ".csv", ".CSV"])
def test_an_outside_advisor_cannot_replace_a_bundled_bot(install, name):
    registry = install(hook("advisors", f"{{{name!r}: Timid}}"))
    (broken,) = registry.broken
    assert "charlie-blackjack has that name" in broken.reason
    assert registry.is_bundled(Kind.ADVISOR, f"my{name}" if "." in name else name)


def test_a_package_may_give_its_bot_and_its_advisor_one_name(install):
    assert not install(hook("bots", "{'mine': Timid}") + hook("advisors", "{'mine': Timid}")).broken


@pytest.mark.parametrize("file", ["my.plan", "MY.PLAN"])
def test_a_loaders_suffix_matches_in_any_letter_case(install, tmp_path, file):
    (tmp_path / file).touch()
    registry = install(hook("bots", "{'.PLAN': Timid}"))
    assert type(registry.create_bot(str(tmp_path / file))).__name__ == "Timid"


@pytest.mark.parametrize("suffix", [".plan.gz", ".py", "."])
def test_a_loader_that_can_match_no_file_is_reported(install, suffix):
    (broken,) = install(hook("bots", f"{{{suffix!r}: Timid}}")).broken
    assert "matches no file" in broken.reason


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ({"metadata": None}, "no METADATA"),
        ({"metadata": "Version: 1\n"}, "no METADATA with a Name"),
        ({"entry_points": "[console_scripts]\noops\n"}, "entry_points.txt cannot be read"),
        ({"entry_points": "[charlie]\ncafé = x\n"}, "entry_points.txt cannot be read"),
        ({"entry_points": "[x]\noops\n", "metadata": None}, "entry_points.txt cannot be read"),
    ],
)
def test_a_damaged_package_is_named_and_harms_no_other(install, damage, reason):
    registry = install(**damage)
    (broken,) = registry.broken
    assert "outsider" in broken.name
    assert reason in broken.reason
    assert "basic" in registry.names(Kind.BOT)


def test_a_library_that_trips_on_a_damaged_package_names_it(install, tmp_path):
    install(entry_points="[console_scripts]\noops\n")
    serve = [sys.executable, "-m", "charlie", "serve", "--port", "0"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(serve, env=environment, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2
    assert done.stderr.startswith("Error: the installed package 'outsider' is damaged")


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("@charlie.hookimpl(wrapper=True)\ndef charlie_bots(): return (yield)", "", "hook wrapper"),
        ("@charlie.hookimpl(hookwrapper=True)\ndef charlie_bots(): yield", "", "hook wrapper"),
        ("@charlie.hookimpl\n@functools.cache\ndef charlie_bots(): pass", "", "functools.cache"),
        ("@functools.cache\n" + hook("bots", "{}") + hook("shoes", "{}"), "", "functools.cache"),
        ("", ":Timid", "names the class `Timid`. Name a module, such as `outsider`"),
        ("class P:\n @charlie.hookimpl\n def charlie_bots(self): pass", ":P", "the class `P`"),
        (hook("bots", "{}"), ":charlie_bots", "names the function `charlie_bots`"),
    ],
)
def test_a_hook_that_cannot_work_gets_its_real_cause(install, source, target, reason):
    (broken,) = install(source, f"[charlie]\noutsider = outsider{target}\n").broken
    assert reason in broken.reason


def test_a_class_with_static_hooks_serves_as_an_entry_point(install):
    source = (
        "class P:\n @staticmethod\n @charlie.hookimpl\n def charlie_bots(): return {'t': Timid}"
    )
    registry = install(source, "[charlie]\noutsider = outsider:P\n")
    assert (registry.broken, "t" in registry.names(Kind.BOT)) == ([], True)
