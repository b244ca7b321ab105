"""Listing every file of a folder or an archive, with those of the archives in it."""

import os
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from charlie.core.errors import CharlieError
from charlie.headless.submissions.archives import (
    ARCHIVE_SUFFIX,
    MOST_LISTED,
    BadArchive,
    Room,
    unpack,
)
from charlie.headless.submissions.files import (
    ENVIRONMENT_MARK,
    File,
    Parts,
    litter_reason,
    tool_folder,
)

MOST_NESTING = 4

_OTHER_ARCHIVES = (".rar", ".7z")


def list_download(
    source: Path, new_folder: Callable[[], Path], outputs: Collection[Path]
) -> list[File]:
    """The files, sorted. `outputs` are the run's own files, and the folder for its pages.

    A bad archive is an error if it is the download. Within one, it costs only its owner.
    """
    room = Room()

    def opened(file: File, depth: int) -> Iterator[File]:
        if file.suffix in _OTHER_ARCHIVES and not file.reason:
            yield replace(file, reason=f"{file.suffix} archives cannot be opened; use .zip")
        elif file.reason or file.path is None or not ARCHIVE_SUFFIX.search(file.name):
            yield file
        elif depth >= MOST_NESTING:
            yield replace(file, reason=f"refused: archives may be nested {MOST_NESTING} deep")
        else:
            try:
                members = unpack(file.path, file.shown, new_folder(), room, nested=True)
            except BadArchive as error:
                yield replace(file, reason=f"refused: {error}")
                return
            reason = "an archive" if members else "an empty archive"
            yield replace(file, reason=reason, unpacked=bool(members))
            for member in members:
                yield from opened(replace(member, parts=file.parts + member.parts), depth + 1)

    files = []
    if source.is_dir():
        for file in _walk(source, (), {path.resolve() for path in outputs}):
            files.append(file)
            if len(files) > MOST_LISTED:
                raise CharlieError(f"{str(source)!r} holds more than {MOST_LISTED:,} files")
    else:
        try:
            files = unpack(source, source.as_posix(), new_folder(), room, nested=False)
        except BadArchive as error:
            raise BadArchive(f"the archive {str(source)!r} is refused: {error}") from None
    listed = [each for file in files for each in opened(file, int(not source.is_dir()))]
    return sorted(listed, key=lambda file: file.parts)


def _walk(folder: Path, above: Parts, outputs: Collection[Path]) -> Iterator[File]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        if not above:
            problem = f"cannot read the folder {str(folder)!r}: {error.strerror}"
            raise CharlieError(problem) from None
        yield File(folder.as_posix(), above, None, f"it cannot be read: {error.strerror}")
        return
    if above and not paths and folder.resolve() not in outputs:
        reason = litter_reason(above)
        yield File(folder.as_posix(), above, None, reason or "an empty folder", bool(reason))
    for path in paths:
        parts = (*above, normalize("NFC", path.name))
        file, real = File(path.as_posix(), parts), Path(os.path.realpath(path))
        # Unlike the methods of `Path`, these answer no where permission is lacking.
        is_folder, is_file = os.path.isdir(path), os.path.isfile(path)  # noqa: PTH112, PTH113
        is_environment = is_folder and os.path.lexists(path / ENVIRONMENT_MARK)
        if found := tool_folder(parts, [parts] * is_environment):
            yield replace(file, reason=found[1], litter=True)
        # A link at the top is the teacher's own, and one further down may be a student's.
        elif above and os.path.islink(path) and (is_folder or _leaves(real, path, parts)):  # noqa: PTH114
            yield replace(file, reason="a link to a folder, or to someone else's file")
        elif is_folder:
            yield from _walk(path, parts, outputs)
        elif reason := litter_reason(parts):
            yield replace(file, reason=reason, litter=True)
        elif real in outputs or (real.parent in outputs and path.suffix == ".html"):
            yield replace(file, reason="written by the arena", litter=True)
        elif is_file:
            yield replace(file, path=path.absolute())
        else:
            yield replace(file, reason="not an ordinary file")


def _leaves(target: Path, link: Path, parts: Parts) -> bool:
    """Whether a link points outside the top folder that it is in."""
    return not target.is_relative_to(link.parents[len(parts) - 2].resolve())
