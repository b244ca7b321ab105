"""Giving a student's files one folder, where they have the names that the code uses."""

import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from charlie.headless.submissions.archives import ARCHIVE_SUFFIX
from charlie.headless.submissions.files import File, Parts


def staged(files: list[File], new_folder: Callable[[], Path]) -> tuple[Path | None, list[File]]:
    """The folder and the files in it. They are copied only if they do not lie so already."""
    roots = {_root_of(file) for file in files if file.path}
    if len(roots) <= 1 and None not in roots:
        return next(iter(roots), None), files
    root = new_folder()
    return root, [_copied(file, root) for file in _out_of_archives(files)]


def _root_of(file: File) -> Path | None:
    assert file.path is not None
    in_place = file.path.parts[-len(file.parts) :] == file.parts
    return file.path.parents[len(file.parts) - 1] if in_place else None


def _out_of_archives(files: list[File]) -> list[File]:
    """Put each archive's files beside it, or in a folder of its name if any would clash."""
    archives = [file.parts for file in files if file.unpacked]
    for archive in sorted(archives, key=len, reverse=True):
        depth = len(archive)
        inner = {f.parts for f in files if f.parts[:depth] == archive and len(f.parts) > depth}
        beside = {parts: archive[:-1] + parts[depth:] for parts in inner}
        taken = {file.parts for file in files if file.path and file.parts not in inner}
        moves: dict[Parts, Parts] = beside
        if taken & set(beside.values()):
            folder = (*archive[:-1], ARCHIVE_SUFFIX.sub("", archive[-1]))
            moves = {parts: folder + parts[depth:] for parts in inner}
        files = [replace(file, parts=moves.get(file.parts, file.parts)) for file in files]
    return files


def _copied(file: File, root: Path) -> File:
    if file.path is None:
        return file
    path = root.joinpath(*file.parts)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            return replace(file, path=None, reason="another file has the same name")
        shutil.copyfile(file.path, path)
        if file.alias and not path.with_name(file.alias).exists():
            shutil.copyfile(file.path, path.with_name(file.alias))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "its name is not a file's"
        return replace(file, path=None, reason=f"it could not be copied: {cause}")
    return replace(file, path=path)
