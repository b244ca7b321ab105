"""Reading entry points one installed package at a time, so that a fault has a name."""

import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

from charlie.plugin.errors import PluginError, describe_fault


def installed_entry_points(
    group: str, report: Callable[[str, str], object]
) -> Iterator[metadata.EntryPoint]:
    """The group's entry points. `report` is given each damaged package's name, and its fault."""
    found = set()
    for package in metadata.distributions():
        try:
            points = package.entry_points.select(group=group)
        except (TypeError, ValueError, OSError) as error:
            report(
                _name_in_metadata(package) or _folder_of(package),
                "its entry_points.txt cannot be read; each line there is `[group]` or "
                f"`name = module`. Reinstall or remove it ({describe_fault(error)})",
            )
            continue
        if not points:
            continue
        if not (name := _name_in_metadata(package)):
            report(_folder_of(package), "it has no METADATA with a Name. Reinstall or remove it")
        # Of two installs of one package, the first on the path is the one that Python imports.
        elif (key := re.sub(r"[-_.]+", "-", name).lower()) not in found:
            found.add(key)
            yield from points


@contextmanager
def naming_damaged_packages() -> Iterator[None]:
    """Turn a library's crash on some package's entry points into an error that names it.

    pydantic, Alembic and numba each read every package's entry points, and stop at a bad line.
    """
    try:
        yield
    except (TypeError, ValueError) as error:
        damaged: dict[str, str] = {}
        if str(Path(metadata.__file__).parent) in "".join(traceback.format_exception(error)):
            list(installed_entry_points("", damaged.__setitem__))
        if not damaged:
            raise
        lines = [
            f"the installed package {name!r} is damaged: {why}" for name, why in damaged.items()
        ]
        raise PluginError("\n".join(lines)) from error


def _name_in_metadata(package: metadata.Distribution) -> str | None:
    try:
        return package.name
    except (TypeError, ValueError, KeyError, OSError, ImportError):
        return None


def _folder_of(package: metadata.Distribution) -> str:
    """The folder of a package that has no name, which `importlib.metadata` does not tell."""
    site = Path(str(package.locate_file("")))
    nameless = [
        str(folder)
        for folder in sorted(site.glob("*-info"))
        if (folder / "entry_points.txt").exists()
        and not _name_in_metadata(metadata.Distribution.at(folder))
    ]
    return " or ".join(nameless) or f"a package in {site}"
