"""Who plays: the bots that specs, files and folders name. No bot's file is run here."""

import ast
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from charlie.core.contract import PluginKind
from charlie.core.errors import CharlieError
from charlie.plugin.errors import PluginError
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec

_NOT_BOTS = (
    *(".*", "_*", "~$*", "test_*.py", "conftest.py", "setup.py"),
    *("pyproject.toml", "charlie.toml", "requirements*.txt", "readme*", "license*"),
)
_BASES = ("Bot", "GameBot")


@dataclass(frozen=True, slots=True)
class Entrant:
    """A bot in the arena, and the name that the standings give it."""

    label: str
    spec: Spec


def entrants_from(
    texts: Iterable[str], kind: PluginKind, registry: Registry, ignored: Collection[Path] = ()
) -> list[Entrant]:
    """The bots that the specs, files and folders name.

    A wrong name or path is an error. A file that will not load is left to fail by itself.
    """
    entrants = []
    for text in texts:
        spec = _parse(text)
        named = spec.name in registry.names(kind) and not spec.is_python_file
        if named or spec.path is None:
            if not named or registry.is_bundled(kind, spec):
                registry.create(kind, spec)
            entrants.append(Entrant(text, spec))
        elif not spec.path.exists():
            raise PluginError(f"cannot load the bot {str(spec.path)!r}: no such file")
        elif spec.path.is_dir() and not spec.options:
            entrants += _in_folder(spec.path, kind, registry, ignored)
        else:
            entrants += _in_file(text, spec)
    if not entrants:
        raise CharlieError("name the bots to rank, with --bot SPEC or as files or a folder")
    places = Counter(label for label, _ in {(e.label, e.spec.path) for e in entrants})
    return [
        Entrant(str(e.spec) if places[e.label] > 1 else e.label, _absolute(e.spec))
        for e in entrants
    ]


def _parse(text: str) -> Spec:
    # A file's name may hold the marks of a spec.
    try:
        is_file = Path(text).suffix and Path(text).is_file()
    except (OSError, ValueError):
        is_file = False
    return _spec_of(Path(text)) if is_file else Spec.parse(text)


def _spec_of(path: Path) -> Spec:
    return Spec("" if path.suffix.lower() == ".py" else str(path), {}, path)


def _absolute(spec: Spec) -> Spec:
    return replace(spec, path=spec.path.absolute(), text="") if spec.path else spec


def _in_folder(
    folder: Path, kind: PluginKind, registry: Registry, ignored: Collection[Path]
) -> list[Entrant]:
    suffixes = {".py", *registry.suffixes(kind)}
    skipped = {path.resolve() for path in ignored}
    try:
        files = [
            path
            for path in sorted(folder.iterdir())
            if path.suffix.lower() in suffixes
            and not any(map(Path(path.name.lower()).match, _NOT_BOTS))
            and path.is_file()
            and path.resolve() not in skipped
        ]
    except OSError as error:
        raise CharlieError(f"cannot read the folder {str(folder)!r}: {error.strerror}") from None
    if not files:
        endings = ", ".join(sorted(suffixes))
        raise CharlieError(f"the folder {str(folder)!r} holds no bots; they end in {endings}")
    if _is_one_chart(folder, files, kind, registry):
        return [Entrant(str(folder), _spec_of(folder))]
    trees = {path: _tree(path) for path in files if path.suffix.lower() == ".py"}
    imported = {name for tree in trees.values() for name in _imports(tree)}
    helpers = {p for p, tree in trees.items() if p.stem in imported and _is_helper(tree)}
    return [e for path in files if path not in helpers for e in _in_file(path.name, _spec_of(path))]


def _is_one_chart(folder: Path, files: list[Path], kind: PluginKind, registry: Registry) -> bool:
    """Whether the files are the tables of a single chart."""

    def loads(path: Path) -> bool:
        try:
            registry.create(kind, _spec_of(path))
        except PluginError:
            return False
        return True

    only_data = all(registry.is_bundled(kind, _spec_of(path)) for path in files)
    return only_data and not any(map(loads, files)) and loads(folder)


def _in_file(label: str, spec: Spec) -> list[Entrant]:
    unnamed = spec.is_python_file and not spec.name and not spec.options
    names = _bot_classes(_tree(spec.path)) if unnamed and spec.path else []
    if len(names) < 2:
        return [Entrant(label, spec)]
    return [Entrant(f"{label}:{name}", Spec(name, {}, spec.path)) for name in names]


def _tree(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])  # Its worker will say what is wrong.


def _imports(tree: ast.Module) -> set[str]:
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.add(node.module)
    return names


def _is_helper(tree: ast.Module) -> bool:
    return bool(tree.body) and not _bot_classes(tree)


def _bot_classes(tree: ast.Module) -> list[str]:
    """The classes that derive from a bot and can play, as far as the source shows."""
    plays: dict[str, bool] = {}
    for node in tree.body:
        if not isinstance(node, ast.ClassDef):
            continue
        bases = [ast.unparse(base).rpartition(".")[2] for base in node.bases]
        inherited = [
            plays.get(b, b not in _BASES) for b in bases if b in plays or b.endswith("Bot")
        ]
        own = any(isinstance(f, ast.FunctionDef) and f.name == "play" for f in node.body)
        if inherited:
            plays[node.name] = own or any(inherited)
    return [name for name, can in plays.items() if can]
