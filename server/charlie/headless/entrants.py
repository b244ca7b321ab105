"""Who plays: the bots that specs, files, folders and archives name. No bot's file is run here."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import ExitStack
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path

from charlie.core.contract import PluginKind
from charlie.core.errors import CharlieError, brief, unknown
from charlie.headless.submissions.archives import ARCHIVE_SUFFIX
from charlie.headless.submissions.choosing import Reading, spec_of
from charlie.headless.submissions.download import read_download
from charlie.headless.submissions.objects import spec_of_object
from charlie.headless.submissions.roster import Entrant, Roster
from charlie.headless.submissions.sources import Family, folders_for, read_source
from charlie.plugin.errors import PluginError
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec

__all__ = ["Entrant", "Roster", "entrants_from"]

_REASONS_IN_AN_ERROR = 10


def entrants_from(
    sources: Iterable[object],
    kind: PluginKind,
    registry: Registry,
    ignored: Collection[Path] = (),
    only: Collection[str] = (),
    is_attempt: Callable[[Path], bool] = lambda path: True,
) -> Roster:
    """The bots that the specs, files, folders, archives, classes and instances name.

    A wrong name or path is an error. A file that will not load is left to fail by itself.
    `only` keeps the entries or students of those names, and all bots that were named one by one.
    """
    reading = Reading(kind, registry, is_attempt)
    with ExitStack() as unless_it_fails:
        roster = unless_it_fails.enter_context(Roster())
        groups = [_entrants_of(source, reading, roster, ignored) for source in sources]
        if not groups:
            raise CharlieError("name the bots to rank, with --bot SPEC or as files or a folder")
        roster += _told_apart(groups)
        if only:
            _keep_only(roster, only)
        unless_it_fails.pop_all()
    return roster


def _entrants_of(
    source: object, reading: Reading, roster: Roster, ignored: Collection[Path]
) -> list[Entrant]:
    kind, registry = reading.kind, reading.registry
    if not isinstance(source, str | PathLike):
        maker = source if isinstance(source, type) else type(source)
        if not issubclass(maker, kind.bases):
            raise CharlieError(f"a {kind.noun} is a spec, a path or a class, not {brief(source)}")
        return [Entrant(maker.__name__, spec_of_object(source, roster.new_folder()))]
    text = fspath(source)
    spec = _parse(text)
    named = spec.name in registry.names(kind) and not spec.is_python_file
    if named or spec.path is None:
        if not named or registry.is_bundled(kind, spec):
            registry.create(kind, spec)
        return [Entrant(text, spec, source=text)]
    path = spec.path
    if not path.exists():
        raise PluginError(f"cannot load the bot {str(path)!r}: no such file")
    is_archive = ARCHIVE_SUFFIX.search(path.name) and path.suffix not in registry.suffixes(kind)
    if spec.options or not (path.is_dir() or is_archive):
        return _in_file(text, spec, path)
    entrants, skipped = read_download(path, reading, roster.new_folder, ignored)
    if not entrants:
        endings = ", ".join(sorted({".py", ".ipynb", *registry.suffixes(kind)}))
        reasons = [f"\n  {each.path}: {each.reason}" for each in skipped if not each.litter]
        raise CharlieError(
            f"the {'folder' if path.is_dir() else 'archive'} {str(path)!r} holds no bots;"
            f" they end in {endings}{''.join(reasons[:_REASONS_IN_AN_ERROR])}"
        )
    roster.skipped += skipped
    return entrants


def _parse(text: str) -> Spec:
    # The name of a file or a folder may hold the marks of a spec.
    try:
        path = Path(text)
        is_path = (path.suffix and path.is_file()) or (":" in text and path.is_dir())
    except (OSError, ValueError):
        is_path = False
    return spec_of(Path(text)) if is_path else Spec.parse(text)


def _in_file(label: str, spec: Spec, given: Path) -> list[Entrant]:
    path = given.absolute()
    # The bot will run in its own folder, so the files that its options name are found first.
    options = Spec.parse(label, Path.cwd()).options if spec.options else {}
    spec = replace(spec, path=path, options=options, text="")
    specs = {label: spec}
    if spec.is_python_file:
        source = read_source(path)
        root = Path.cwd() if path.is_relative_to(Path.cwd()) else path.parent
        specs[label] = spec = replace(spec, folders=folders_for(path, root, source.strings))
        names = [] if spec.name or options else Family({path: source}).bots_in(path)
        if len(names) > 1:
            specs = {f"{label}:{name}": replace(spec, name=name) for name in names}
        elif names and len(source.classes) > 1:
            specs[label] = replace(spec, name=names[0])
    return [
        Entrant(
            name,
            each,
            student=path.stem,
            files=(given.as_posix(),),
            source=label if options else str(each),
            own_name=str(replace(each, path=Path(path.name))),
            root=path.parent,
        )
        for name, each in specs.items()
    ]


def _told_apart(groups: list[list[Entrant]]) -> list[Entrant]:
    """Where two sources give the same name to different things, each name gets its path."""
    entrants = [entrant for group in groups for entrant in group]
    places = Counter(
        label
        for label, _ in {
            (
                e.label,
                e.source,
            )
            for e in entrants
        }
    )
    homes = Counter(student for student, _ in {(e.student, _home(e)) for e in entrants})
    return [
        replace(
            each,
            label=_with_path(each) if places[each.label] > 1 and each.files else each.label,
            student=(
                f"{each.student} ({_home(each).name})"
                if each.student and homes[each.student] > 1
                else each.student
            ),
        )
        for each in entrants
    ]


def _home(entrant: Entrant) -> Path:
    """The download, or else the folder, that it came from."""
    return Path(entrant.source) if entrant.only else entrant.root or Path()


def _with_path(entrant: Entrant) -> str:
    named_class = f":{entrant.spec.name}"
    return entrant.files[0] + named_class * entrant.label.endswith(named_class)


def _keep_only(roster: Roster, names: Collection[str]) -> None:
    def names_of(entrant: Entrant) -> set[str]:
        return {entrant.label, entrant.only, entrant.student or ""} - {""}

    known = {name for entrant in roster for name in names_of(entrant)}
    for name in names:
        if name not in known:
            raise CharlieError(unknown("entry or student", name, sorted(known)))
    roster[:] = [each for each in roster if not each.only or names_of(each) & {*names}]
    students = {each.student for each in roster} - {None}
    roster.skipped = [each for each in roster.skipped if each.student in students]
