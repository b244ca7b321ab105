"""From a folder or an archive to its entrants, with every other file accounted for."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from charlie.headless.submissions.archives import ARCHIVE_SUFFIX
from charlie.headless.submissions.choosing import Choice, Folder, Reading
from charlie.headless.submissions.files import File, Skipped
from charlie.headless.submissions.layouts import Submission, lay_out
from charlie.headless.submissions.listing import list_download
from charlie.headless.submissions.roster import Entrant
from charlie.headless.submissions.sources import names_file, read_source
from charlie.headless.submissions.staging import staged
from charlie.plugin.specs import Spec

# Beside students' folders, these are the teacher's unless they hold a bot.
_USUAL_FOLDERS = ("data", "doc", "docs", "feedback", "lib", "reports", "results", "test", "tests")
_FILES_IN_A_REASON = 5


def read_download(
    source: Path, reading: Reading, new_folder: Callable[[], Path], outputs: Collection[Path]
) -> tuple[list[Entrant], list[Skipped]]:
    """Every student becomes an entrant, even one who handed in nothing that could play."""
    files = list_download(source, new_folder, outputs)
    layout = lay_out(files, ARCHIVE_SUFFIX.sub("", source.resolve().name), source.is_file())
    entrants: list[Entrant] = []
    skipped: list[Skipped] = []
    submissions = layout.submissions
    for loose in layout.loose:
        shared = [each for each in submissions if not each.certain and _serves(each, loose)]
        submissions = [each for each in submissions if each not in shared]
        folder = Folder(_root_of(loose), loose + [f for s in shared for f in _put_back(s)], reading)
        choices = [c for c in folder.loose_bots() if "/" not in c.name]
        for choice in choices:
            student = PurePosixPath(choice.files[0].name).stem if choice.name else source.stem
            entrants.append(_entrant(choice.name or str(source), choice, folder, student))
        skipped += _unused(folder, choices, None)
    folders = [Folder(*staged(each.files, new_folder), reading) for each in submissions]
    repositories = [f for s, f in zip(submissions, folders, strict=True) if s.is_repository]
    starters = _code_in_most(folders) | _code_in_most(repositories)
    by_folders = len(folders) > len(entrants)
    for submission, folder in zip(submissions, folders, strict=True):
        usual = submission.student.lower() in _USUAL_FOLDERS
        expected = submission.certain or (by_folders and not usual)
        choices = folder.students_bots(starters, or_any_code=submission.certain or not usual)
        unused = list(_unused(folder, choices, submission.student if choices or expected else None))
        found = [
            _entrant(f"{submission.student}/{c.name}".rstrip("/"), c, folder, submission.student)
            for c in choices
        ]
        if expected and not found:
            found = [_empty_handed(submission, folder)]
        entrants += [
            replace(each, student_id=submission.student_id, late=submission.late) for each in found
        ]
        skipped += unused
    again = str(source.absolute())
    entrants = [replace(each, source=again, only=each.label) for each in entrants]
    return entrants, sorted(skipped, key=lambda each: each.path)


def _code_in_most(folders: list[Folder]) -> set[str]:
    """The digests of the code that most of the folders hold, which is taken for starter code."""
    held = [folder.digests for folder in folders if folder.digests]
    copies = Counter(digest for digests in held for digest in digests)
    return {digest for digest, count in copies.items() if count > max(len(held) / 2, 1)}


def _root_of(loose: list[File]) -> Path | None:
    return next((f.path.parent for f in loose if f.path and len(f.parts) == 1), None)


def _serves(submission: Submission, loose: list[File]) -> bool:
    """Whether a folder is a package or data of the loose code beside it, and so is nobody's."""
    sources = [read_source(file.path) for file in loose if file.path and file.is_code]
    name = submission.student
    if any(file.is_code for file in submission.files):
        return any(name in each.imports for each in sources)
    names = {name, *(file.name for file in submission.files if file.unpacked)}
    return any(names_file(each.strings, names) for each in sources)


def _put_back(submission: Submission) -> Iterator[File]:
    return (replace(file, parts=(submission.student, *file.parts)) for file in submission.files)


def _entrant(label: str, choice: Choice, folder: Folder, student: str) -> Entrant:
    files = tuple(file.shown for file in choice.files)
    own_name = choice.name or "."
    if choice.spec.is_python_file and choice.spec.name:
        own_name = f"{'/'.join(choice.files[0].parts)}:{choice.spec.name}"
    return Entrant(
        label,
        choice.spec,
        student,
        files=files,
        note=choice.note,
        own_name=own_name,
        root=folder.root,
    )


def _unused(folder: Folder, choices: list[Choice], student: str | None) -> Iterator[Skipped]:
    """An archive that was opened is accounted for by the files in it."""
    used = {file for choice in choices for file in choice.files}
    for file in folder.files:
        if file not in used and not file.unpacked:
            yield Skipped(file.shown, folder.reason_for(file), student, file.litter)


def _empty_handed(submission: Submission, folder: Folder) -> Entrant:
    files = [file for file in folder.files if not (file.litter or file.unpacked)]
    reasons = [f"{file.name} ({folder.reason_for(file)})" for file in files[:_FILES_IN_A_REASON]]
    if len(files) > _FILES_IN_A_REASON:
        reasons.append(f"and {len(files) - _FILES_IN_A_REASON:,} more")
    problem = f"no bot was found in this submission: {'; '.join(reasons) or 'it is empty'}"
    return Entrant(
        submission.student, Spec(submission.student), submission.student, problem=problem
    )
