"""Writing a new plugin's package from the files in `templates`."""

import keyword
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from string import Template

from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.core.bots import GameBot
from charlie.core.errors import CharlieError
from charlie.core.game import Game
from charlie.plugin.registry import DISTRIBUTION

_TEMPLATES = Path(__file__).with_name("templates")
# Names that a guest game's templates import, which the new class must not hide.
_TAKEN = ("Bot", "Card", "GameBot", "Turn")


@dataclass(frozen=True, slots=True)
class Scaffold:
    """The plugin's name, and the files written for it."""

    name: str
    files: list[Path]


def write_package(folder: Path, kind: Kind, game: Game | None = None) -> Scaffold:
    """Write the package into `folder`, unless any of its files is there already.

    With a guest `game`, the plugin is a bot of that game's.
    """
    name = _plugin_name(folder.resolve().name, kind, game)
    # With the kind in them, no folder's name can make a module or package that hides another.
    package = f"charlie-{_slug(game.name)}-bot-{name}" if game else f"charlie-{kind}-{name}"
    module = package.replace("-", "_")
    title = name.title().replace("-", "")
    if not title.isidentifier() or keyword.iskeyword(title) or (game and title in _TAKEN):
        title = f"My{title}"
    values = {"name": name, "package": package, "module": module, "title": title, "kind": kind}
    values["game_option"], own = "", _TEMPLATES
    if game:
        own = game.bot_template or _TEMPLATES / "guest"
        values |= _values_for(game)
    sources = {
        "pyproject.toml": _TEMPLATES / "pyproject.tmpl",
        "README.md": _TEMPLATES / "readme.tmpl",
        f"{module}.py": own / f"{kind}.tmpl",
        f"test_{module}.py": own / f"test-{kind}.tmpl",
    }
    try:
        for file in sources:
            if (folder / file).exists() or (folder / file).is_symlink():
                raise CharlieError(f"{str(folder / file)!r} already exists; name a new folder")
        folder.mkdir(parents=True, exist_ok=True)
        for file, source in sources.items():
            template = Template(source.read_text("utf-8"))
            with (folder / file).open("x", encoding="utf-8") as out:
                out.write(template.substitute(values))
    except OSError as error:
        raise CharlieError(f"cannot write to {str(folder)!r}: {error.strerror}") from None
    return Scaffold(name, [folder / file for file in sources])


def _values_for(game: Game) -> dict[str, str]:
    return {
        "game": game.name,
        "game_option": f" --game {game.name}",
        "seats": str(game.min_players),
        "base": game.Bot.__name__,
        "base_module": "charlie.games" if game.Bot is GameBot else game.Bot.__module__,
    }


def _slug(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", plain[:60]))


def _plugin_name(folder: str, kind: Kind, game: Game | None) -> str:
    name = _slug(folder) or f"my-{kind}"
    if game:
        return f"my-{name}" if name in game.bot_names() else name
    working, _ = BlackjackRegistry.discover().survey()
    bundled = {entry.name for entry in working if entry.package == DISTRIBUTION}
    return f"my-{name}" if name in bundled else name
