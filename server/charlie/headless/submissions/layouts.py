"""Whose each file is, by the names that Canvas, Moodle and GitHub Classroom give them."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from itertools import takewhile

from charlie.headless.submissions.archives import ARCHIVE_SUFFIX
from charlie.headless.submissions.files import File
from charlie.headless.submissions.sources import Family, names_in, read_source

_CANVAS = (
    r"(?P<name>.+?)_(?P<late>late_)?(?P<id>{0})_"
    r"(?:(?P<upload>{0})_(?P<file>.+)|(?:text|link)\.html)"
)
_CANVAS_LONG_IDS = re.compile(_CANVAS.format("[0-9]{3,20}"), re.IGNORECASE)
_CANVAS_ANY_IDS = re.compile(_CANVAS.format("[0-9]{1,20}"), re.IGNORECASE)
# Canvas numbers a file whose name the student has uploaded before.
_UPLOAD_NUMBER = re.compile(r"(?<=.)-[0-9]{1,2}(?=(\.tar)?\.\w+$|$)")
_MOODLE = re.compile(r"(?P<name>.+?)_+(?P<id>[0-9]+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_REPOSITORY_MARKS = (".git", ".github", ".gitignore")
_MOST_BOTS_IN_A_REPOSITORY = 3
_WORK = re.compile(rf"\.(py|ipynb)$|{ARCHIVE_SUFFIX.pattern}", re.IGNORECASE)


@dataclass(slots=True)
class Submission:
    """One student's files. It is `certain` if more than a folder's name says that it is one."""

    student: str
    files: list[File] = field(default_factory=list)
    student_id: str = ""
    late: bool = False
    certain: bool = True

    @property
    def is_repository(self) -> bool:
        return _is_repository(self.files)


@dataclass(slots=True)
class Layout:
    """A download, as students' submissions and as the loose files of each shared folder."""

    submissions: list[Submission] = field(default_factory=list)
    loose: list[list[File]] = field(default_factory=list)


def lay_out(files: list[File], name: str) -> Layout:
    """Sort a download's files. Students of the same name are told apart by their ids."""
    layout = Layout()
    _sort_folder(files, name, layout)
    names, taken = Counter(each.student for each in layout.submissions), Counter[str]()
    for each in layout.submissions:
        if names[each.student] > 1 and each.student_id:
            each.student += f" ({each.student_id})"
        taken[each.student] += 1
        if taken[each.student] > 1:
            each.student += f" ({taken[each.student]})"
    return layout


def _sort_folder(files: list[File], folder: str, layout: Layout) -> None:
    children = _children(files)
    loose = [f for name in children if _is_litter(name, children[name]) for f in children[name]]
    children = {name: held for name, held in children.items() if not _is_litter(name, held)}
    named = _named_by_a_site(children)
    layout.submissions += _site_submissions(named, children)
    rest = {name: held for name, held in children.items() if name not in named}
    folders = {name: _inside(held) for name, held in rest.items() if _is_folder(name, held)}
    alone = len(folders) == 1 and not named and not any(f.is_code for f in _top(files))
    repositories = [name for name, held in folders.items() if _is_repository(held)]
    prefix = _assignment_prefix(folder, [_stem(name) for name in repositories])
    for name, held in rest.items():
        inner = folders.get(name)
        is_archive = bool(ARCHIVE_SUFFIX.search(name))
        if inner is None:
            loose += held
        elif _holds_a_class(inner) or (
            alone and inner and (_stem(name) == folder or _is_wrapper(inner))
        ):
            _sort_folder(inner, _stem(name), layout)
        else:
            student = _stem(name).removeprefix(prefix) or name
            certain = name in repositories or (is_archive and not inner)
            own = inner if inner and not is_archive else held
            layout.submissions.append(Submission(student, own, certain=certain))
    layout.loose.append(loose)


def _children(files: Iterable[File]) -> dict[str, list[File]]:
    children = defaultdict(list)
    for file in files:
        children[file.parts[0]].append(file)
    return children


def _top(files: list[File]) -> list[File]:
    return [file for file in files if len(file.parts) == 1]


def _inside(held: list[File]) -> list[File]:
    return [replace(file, parts=file.parts[1:]) for file in held if len(file.parts) > 1]


def _is_litter(name: str, held: list[File]) -> bool:
    """A repository with nothing but its history is still somebody's."""
    is_students = _is_repository(_inside(held)) or _MOODLE.fullmatch(name)
    hidden = name.startswith((".", "__"))
    return all(file.litter for file in held) and (hidden or not is_students)


def _is_folder(name: str, held: list[File]) -> bool:
    return len(held[-1].parts) > 1 or bool(ARCHIVE_SUFFIX.search(name) or _is_closed(held[0]))


def _is_closed(file: File) -> bool:
    return file.suffix in (".rar", ".7z") or (file.path is None and not file.suffix)


def _is_repository(files: list[File]) -> bool:
    return any(file.parts[0] in _REPOSITORY_MARKS for file in files)


def _stem(name: str) -> str:
    return re.sub(r"\.(rar|7z)$", "", ARCHIVE_SUFFIX.sub("", name))


def _holds_a_class(files: list[File]) -> bool:
    """Whether a folder is itself a download, at any depth, and not one student's work."""
    children = {n: held for n, held in _children(files).items() if not _is_litter(n, held)}
    if _named_by_a_site(children):
        return True
    folders = [inner for held in children.values() if (inner := _inside(held))]
    several = sum(map(_is_repository, folders)) > 1
    return several or (not _is_repository(files) and any(map(_holds_a_class, folders)))


def _is_wrapper(files: list[File]) -> bool:
    """Whether a download's only folder has several people's work, and is just its packing."""
    code = {file.path: file for file in files if file.path and file.is_code}
    sources = {path: read_source(path) for path in code}
    work = [code[path] for path in Family(sources).files_with_bots()]
    if _is_repository(files):
        # A student's repository often has a few of the teacher's bots beside their own.
        return len({file.parts[0] for file in work}) > _MOST_BOTS_IN_A_REPOSITORY
    named = names_in(text for source in sources.values() for text in source.strings)
    work += [code[path] for path, source in sources.items() if not source.readable]
    work += [f for f in files if not (f.is_code or f.litter or named.intersection(f.parts))]
    return len({file.parts[0] for file in work}) > 1


def _named_by_a_site(names: Collection[str]) -> dict[str, re.Match[str]]:
    """The names that Canvas or Moodle made. A dated file of data can look like one of Canvas's."""
    canvas = {n: match for n in names if (match := _CANVAS_LONG_IDS.fullmatch(n))}
    short = {n: match for n in names if (match := _CANVAS_ANY_IDS.fullmatch(n))}
    most = len(short) > len(names) / 2 and len({match["name"] for match in short.values()}) > 1
    if most:
        canvas = short | canvas
    elif not any(map(_WORK.search, canvas)):
        canvas = {}
    return canvas | {n: match for n in names if (match := _MOODLE.fullmatch(n))}


def _site_submissions(
    named: dict[str, re.Match[str]], children: dict[str, list[File]]
) -> list[Submission]:
    """Each student's files, under the names that the student gave them."""
    found: dict[tuple[str, str], Submission] = {}
    newest_first = sorted(named, key=lambda name: -int(named[name].groupdict().get("upload") or 0))
    for name in newest_first:
        match, held = named[name], children[name]
        key = match["name"], match["id"]
        submission = found.setdefault(key, Submission(key[0], student_id=key[1]))
        given = own_name = match["file"] or name
        if match.re is not _MOODLE:
            submission.late |= bool(match["late"])
            own_name = _UPLOAD_NUMBER.sub("", given)
        elif not match["file"] and (inner := _inside(held)):
            submission.files += inner
            continue
        if any(file.parts[0] == own_name for file in submission.files):
            own_name = given if given != own_name else name
            held = [replace(f, reason=f.reason or "a later upload replaces it") for f in held]
        for file in held:
            alias = given if len(file.parts) == 1 and given != own_name else ""
            submission.files.append(replace(file, parts=(own_name, *file.parts[1:]), alias=alias))
    return [found[key] for key in sorted(found)]


def _assignment_prefix(folder: str, repositories: list[str]) -> str:
    """What GitHub Classroom put before each username.

    >>> _assignment_prefix("hw", ["week-3-ada", "week-3-al-b"])
    'week-3-'
    >>> _assignment_prefix("hw", ["hw-student-07", "hw-student-08"])
    'hw-'
    """
    if folder.endswith("-submissions"):
        return folder.removesuffix("submissions")
    if len(repositories) < 2:
        return ""
    columns = zip(*(name.split("-")[:-1] for name in repositories), strict=False)
    words = [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
    if words and all(name.split("-", len(words))[-1].isdigit() for name in repositories):
        words.pop()
    return "".join(f"{word}-" for word in words)
