"""Writing a new plugin's package from the files in `templates`."""

import keyword
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from string import Template

from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.core.errors import CharlieError
from charlie.plugin.registry import DISTRIBUTION

_TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True, slots=True)
class Scaffold:
    """The plugin's name, and the files written for it."""

    name: str
    files: list[Path]


def write_package(folder: Path, kind: Kind) -> Scaffold:
    """Write the package into `folder`, unless any of its files is there already."""
    name = _plugin_name(folder.resolve().name, kind)
    # With the kind in them, no folder's name can make a module or package that hides another.
    package = f"charlie-{kind}-{name}"
    module = package.replace("-", "_")
    title = name.title().replace("-", "")
    if not title.isidentifier() or keyword.iskeyword(title):
        title = f"My{title}"
    values = {"name": name, "package": package, "module": module, "title": title, "kind": kind}
    sources = {
        "pyproject.toml": "pyproject",
        "README.md": "readme",
        f"{module}.py": kind,
        f"test_{module}.py": f"test-{kind}",
    }
    try:
        for file in sources:
            if (folder / file).exists() or (folder / file).is_symlink():
                raise CharlieError(f"{str(folder / file)!r} already exists; name a new folder")
        folder.mkdir(parents=True, exist_ok=True)
        for file, source in sources.items():
            template = Template((_TEMPLATES / f"{source}.tmpl").read_text("utf-8"))
            with (folder / file).open("x", encoding="utf-8") as out:
                out.write(template.substitute(values))
    except OSError as error:
        raise CharlieError(f"cannot write to {str(folder)!r}: {error.strerror}") from None
    return Scaffold(name, [folder / file for file in sources])


def _plugin_name(folder: str, kind: Kind) -> str:
    plain = unicodedata.normalize("NFKD", folder).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall(r"[a-z0-9]+", plain[:60])) or f"my-{kind}"
    working, _ = BlackjackRegistry.discover().survey()
    bundled = {entry.name for entry in working if entry.package == DISTRIBUTION}
    return f"my-{name}" if name in bundled else name
