"""The manual's game, as an outside package."""

import subprocess
import sys
from types import ModuleType

from tests.support.manual import blocks

_BLOCKS = blocks("add-a-game.md")
SOURCE = next(block.text for block in _BLOCKS if "class ThreeCard" in block.text)
_PROJECT = next(block.text for block in _BLOCKS if "[project]" in block.text)
_BUILD = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[tool.hatch.build.targets.wheel]
include = ["*.py", "web"]
"""


def install(folder, source=SOURCE, files=None):
    """Install the game with pip, and give the folder that PYTHONPATH must name."""
    project, site = folder / "project", folder / "site"
    written = {"three_card.py": source, "pyproject.toml": _PROJECT + _BUILD, **(files or {})}
    for name, text in written.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text, encoding="utf-8")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", site, project], check=True)
    return site


def game_with(*changes):
    """The game's class, with each pair's first text replaced by its second."""
    source, module = SOURCE, ModuleType("changed_three_card")
    for old, new in changes:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    exec(source, vars(module))
    return module.ThreeCard
