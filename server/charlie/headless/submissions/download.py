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
from charlie.headless.submissions.sources import names_in, read_source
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
    layout = lay_out(files, ARCHIVE_SUFFIX.sub("", source.resolve().name))
    shared = [_with_its_folders(loose, layout.submissions, reading) for loose in layout.loose]
    submissions = layout.submissions
    folders = [Folder(*staged(each.files, new_folder), reading) for each in submissions]
    wanted = {name for folder in folders for name in folder.missing_imports}
    entrants: list[Entrant] = []
    skipped: list[Skipped] = []
    for folder in shared:
        choices = [each for each in folder.loose_bots(wanted) if "/" not in each.name]
        for choice in choices:
            student = PurePosixPath(choice.files[0].name).stem if choice.name else source.stem
            entrants.append(_entrant(choice.name or str(source), choice, folder, student))
        skipped += _unused(folder, choices, None)
    repositories = [f for s, f in zip(submissions, folders, strict=True) if s.is_repository]
    starters = _code_in_most(folders) | _code_in_most(repositories)
    roots = [folder.root for folder in shared if folder.root]
    # Where most work is in folders, one with no bot is a student who handed in the wrong thing.
    by_folders = len(folders) > len(entrants)
    for submission, folder in zip(submissions, folders, strict=True):
        student = submission.student
        may_be_a_student = submission.certain or student.lower() not in _USUAL_FOLDERS
        choices = folder.students_bots(starters, or_any_code=may_be_a_student)
        for choice in choices:
            if choice.spec.folders:
                choice.spec = replace(choice.spec, folders=(*choice.spec.folders, *roots))
        found = [_entrant(f"{student}/{c.name}".rstrip("/"), c, folder, student) for c in choices]
        if not found and (submission.certain or (by_folders and may_be_a_student)):
            found = [_empty_handed(submission, folder)]
        entrants += [
            replace(each, student_id=submission.student_id, late=submission.late) for each in found
        ]
        skipped += _unused(folder, choices, student if found else None)
    again = str(source.absolute())
    entrants = [replace(each, source=again, only=each.label) for each in entrants]
    return entrants, sorted(skipped, key=lambda each: each.path)


def _with_its_folders(loose: list[File], submissions: list[Submission], reading: Reading) -> Folder:
    """The loose files, with the packages and data that they use, which leave `submissions`."""
    root = next((f.path.parent for f in loose if f.path and len(f.parts) == 1), None)
    sources = [read_source(file.path) for file in loose if file.path and file.is_code]
    imports = {name for source in sources for name in source.imports}
    named = names_in(text for source in sources for text in source.strings)
    for each in list(submissions):
        if any(file.is_code for file in each.files):
            is_used = each.student in imports
        else:
            is_used = bool(named & {each.student, *(f.name for f in each.files if f.unpacked)})
        if is_used and not each.certain:
            submissions.remove(each)
            loose = loose + [replace(f, parts=(each.student, *f.parts)) for f in each.files]
    return Folder(root, loose, reading)


def _code_in_most(folders: list[Folder]) -> set[str]:
    """The digests of the code that most of the folders hold, which is taken for starter code."""
    held = [folder.digests for folder in folders if folder.digests]
    copies = Counter(digest for digests in held for digest in digests)
    return {digest for digest, count in copies.items() if count > max(len(held) / 2, 1)}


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
