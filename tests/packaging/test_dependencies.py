"""What the source imports is declared, and what is declared is pinned."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
# These are part of their parent's public interface, and their parent chooses the version.
COMES_WITH = {"pydantic_core": "pydantic", "starlette": "fastapi"}


def names(requirements):
    return {canonicalize_name(Requirement(text).name) for text in requirements}


def imported_by_the_source():
    for folder in ("server", "client", "plugins"):
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    yield from (alias.name.partition(".")[0] for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    yield node.module.partition(".")[0]


def test_every_third_party_import_is_a_declared_dependency():
    optional = [text for extra, texts in EXTRAS.items() if extra != "dev" for text in texts]
    declared, providers = names(PROJECT["dependencies"] + optional), packages_distributions()
    third_party = {
        COMES_WITH.get(module, module)
        for module in imported_by_the_source()
        if module not in sys.stdlib_module_names and not module.startswith("charlie")
    }
    assert "fastapi" in third_party
    assert {m for m in third_party if not names(providers.get(m, [])) & declared} == set()


def test_every_dependency_is_pinned_to_a_plain_version():
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert all(str(pin.specifier).startswith("==") and not pin.url for pin in pins)
    wanted = names(
        [*PROJECT["dependencies"], *(text for texts in EXTRAS.values() for text in texts)]
    )
    unpinned = wanted - names([*map(str, pins), PROJECT["name"]])
    assert not unpinned, "run `make constraints`"
