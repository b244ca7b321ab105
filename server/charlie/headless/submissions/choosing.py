"""Which files of a folder are bots, which are parts of those, and why the rest are neither."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from charlie.core.contract import PluginKind
from charlie.headless.submissions.files import File
from charlie.headless.submissions.sources import (
    Family,
    folders_for,
    module_names,
    names_in,
    read_source,
)
from charlie.plugin.errors import PluginError
from charlie.plugin.registry import Registry
from charlie.plugin.specs import Spec

_PROJECT_FILES = (
    *("conftest.py", "setup.py", "__init__.py", "pyproject.toml", "charlie.toml"),
    *("requirements*.txt", "readme*", "license*"),
)
_TEST_NAME = re.compile(r"(^|/)tests?/|(^|/)test_[^/]*$|_test\.py$")
_SAMPLE_NAME = re.compile(r"(starter|template|example|sample)s?(?-i:(?![a-z]))", re.IGNORECASE)
_STARTER = "starter code, which the student has not changed"


@dataclass(frozen=True, slots=True)
class Reading:
    """How a game's bots are made. `is_attempt` says whether a file of data is meant as a bot."""

    kind: PluginKind
    registry: Registry
    is_attempt: Callable[[Path], bool] = lambda path: True


@dataclass(slots=True)
class Choice:
    """A bot. `name` is its path within the folder, and `files` are all that it is made of."""

    name: str
    spec: Spec
    files: list[File] = field(default_factory=list)
    note: str = ""


def spec_of(path: Path) -> Spec:
    spec = Spec(str(path), {}, path)
    return replace(spec, name="") if spec.is_python_file else spec


class Folder:
    """The files of one student, or the loose files of a class. No file is run here."""

    def __init__(self, root: Path | None, files: list[File], reading: Reading) -> None:
        self.root, self.files, self._reading = root, files, reading
        self._code = {f.path: f for f in files if f.path and f.is_code}
        self._sources = {path: read_source(path) for path in self._code}
        self._family = Family(self._sources)
        self._reasons: dict[File, str] = {}
        self._tests = {path for path in self._code if self._is_test(path)}
        others = self._code.keys() - self._tests
        self._bases = self._family.imported_bases(others)
        self._imports = {
            name for path in others for name in self._sources[path].imports - module_names(path)
        }
        self._imported = {path for path in self._code if module_names(path) & self._imports}

    @property
    def missing_imports(self) -> set[str]:
        """The names that its code imports, and that none of its files has."""
        return self._imports - {name for path in self._code for name in module_names(path)}

    @property
    def digests(self) -> set[str]:
        return {source.digest for source in self._sources.values() if source.readable}

    def loose_bots(self, wanted_by_students: set[str]) -> list[Choice]:
        """Each file is somebody's, so even a file with no bot is entered, to fail with a reason."""
        choices = []
        for path, file in self._code.items():
            if reason := self._why_not(path):
                self._reasons[file] = reason
            elif module_names(path) & wanted_by_students:
                self._reasons[file] = "shared code, which students' bots import"
            elif self._bots_in(path) or path not in self._imported:
                choices += self._choices_in(path)
        used = {file for choice in choices for file in choice.files}
        choices += self._data_bots(used)
        return sorted(choices, key=lambda choice: choice.files[0].parts if choice.files else ())

    def students_bots(self, starters: Collection[str], or_any_code: bool) -> list[Choice]:
        """The student's own bots, or failing those the nearest thing to one."""
        own: list[Path] = []
        doubtful: list[Path] = []
        for path, file in self._code.items():
            if self._bots_in(path) or self._is_broken_bot(path):
                reason = self._why_not(path)
                if self._sources[path].digest in starters:
                    reason = reason or _STARTER
                (doubtful if reason else own).append(path)
                self._reasons[file] = reason or "an example, beside the student's own bot"
        if own:
            return self._choices_among(own)
        second_best = self._choices_among([p for p in doubtful if p not in self._tests] or doubtful)
        if charts := self._data_bots({file for each in second_best for file in each.files}):
            return charts
        for each in second_best:
            if len(each.files) == 1 and self._reasons[each.files[0]] == _STARTER:
                each.note = "its code is the same as that of most of the class"
        code = [p for p in self._code if p not in self._imported and not self._why_not(p)]
        if second_best or not (code and or_any_code):
            return second_best
        likeliest = max(code, key=lambda path: len(self._sources[path].classes))
        return self._choices_in(likeliest)

    def reason_for(self, file: File) -> str:
        """Why a file that no entry uses is not one itself."""
        if reason := file.reason or self._reasons.get(file):
            return reason
        if _is_project_file(file):
            return "a project's notes or settings"
        if file.path in self._code:
            return self._why_not(file.path) or "it defines no bot, and no entry imports it"
        if file.suffix in self._reading.registry.suffixes(self._reading.kind):
            return "no entry names it, and the student has another bot"
        return "not a kind of file that holds a bot, and no entry names it"

    def _is_test(self, path: Path) -> bool:
        """A name alone makes no test: `test_bot.py` may well be somebody's bot."""
        source = self._sources[path]
        if not _TEST_NAME.search("/".join(self._code[path].parts).lower()):
            return False
        if not self._family.bots_in(path):
            return not self._is_broken_bot(path)
        tried = (other for other in self._code if module_names(other) & source.imports)
        return source.has_tests and (
            len(self._code[path].parts) > 1 or any(map(self._family.bots_in, tried))
        )

    def _is_broken_bot(self, path: Path) -> bool:
        if self._sources[path].readable:
            return False
        try:
            return bool(re.search(rb"Bot\s*\)|def\s+play", path.read_bytes().replace(b"\0", b"")))
        except OSError:
            return True

    def _why_not(self, path: Path) -> str:
        file = self._code[path]
        if path in self._tests:
            return "a test"
        if _is_project_file(file):
            return "a project's notes or settings"
        return "its name starts with _" * file.name.startswith("_")

    def _bots_in(self, path: Path) -> list[str]:
        names = self._family.bots_in(path)
        if any((path, name) in self._bases for name in names):
            # What lies beside an imported base class is the library's too.
            self._reasons[self._code[path]] = "a base class that another file imports"
            return []
        return names

    def _choices_among(self, paths: list[Path]) -> list[Choice]:
        own = [p for p in paths if not _SAMPLE_NAME.search("/".join(self._code[p].parts))]
        return [choice for path in own or paths for choice in self._choices_in(path)]

    def _choices_in(self, path: Path) -> list[Choice]:
        assert self.root is not None
        modules = [path]
        for module in modules:
            imports = self._sources[module].imports
            modules += [p for p in self._code if p not in modules and module_names(p) & imports]
        strings = {text for module in modules for text in self._sources[module].strings}
        files = [self._code[module] for module in modules]
        marks = {module.with_name("__init__.py") for module in modules} - {*modules}
        files += [file for mark, file in self._code.items() if mark in marks]
        files += self._named_by(strings, files)
        folders = folders_for(path, self.root, strings)
        name, bots = "/".join(files[0].parts), self._family.bots_in(path)
        if len(bots) > 1:
            specs = {f"{name}:{bot}": Spec(bot, {}, path, folders=folders) for bot in bots}
        else:
            needs_name = bots and len(self._sources[path].classes) > 1
            specs = {name: Spec(bots[0] if needs_name else "", {}, path, folders=folders)}
        return [Choice(label, spec, list(files)) for label, spec in specs.items()]

    def _named_by(self, strings: Collection[str], taken: Collection[File]) -> list[File]:
        data = (f for f in self.files if f.path and not f.is_code and f not in taken)
        names = names_in(strings)
        return [file for file in data if names & {*file.parts, file.alias}]

    def _data_bots(self, used: Collection[File]) -> list[Choice]:
        """The charts, counts and models that no code reads."""
        suffixes = self._reading.registry.suffixes(self._reading.kind)
        data = {
            f.path: f
            for f in self.files
            if f.path and f.suffix in suffixes and not (f.reason or _is_project_file(f))
        }
        choices = []
        for folder in dict.fromkeys(path.parent for path in data):
            files = {p: f for p, f in data.items() if p.parent == folder and f not in used}
            if len(files) > 1 and self._is_one_chart(folder, files):
                name = "/".join(next(iter(files.values())).parts[:-1])
                choices.append(Choice(name, spec_of(folder), list(files.values())))
                continue
            for path, file in files.items():
                if file.name.startswith("_"):
                    self._reasons[file] = "its name starts with _"
                elif self._reading.is_attempt(path):
                    choices.append(Choice("/".join(file.parts), spec_of(path), [file]))
                else:
                    self._reasons[file] = "it holds no strategy, and no entry names it"
        return choices

    def _is_one_chart(self, folder: Path, paths: Iterable[Path]) -> bool:
        """Whether the files are the tables of a single chart."""
        kind, registry = self._reading.kind, self._reading.registry

        def loads(path: Path) -> bool:
            try:
                registry.create(kind, spec_of(path))
            except PluginError:
                return False
            return True

        only_data = all(registry.is_bundled(kind, spec_of(path)) for path in paths)
        return only_data and loads(folder) and not any(map(loads, paths))


def _is_project_file(file: File) -> bool:
    return any(map(PurePosixPath(file.name.lower()).match, _PROJECT_FILES))
