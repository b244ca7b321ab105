"""Unpacking zip and tar files within limits, and only into their own folder."""

import lzma
import posixpath
import re
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO
from unicodedata import normalize

from charlie.core.errors import CharlieError, brief
from charlie.headless.submissions.files import (
    ENVIRONMENT_MARK,
    File,
    Parts,
    litter_reason,
    tool_folder,
)

MOST_MEGABYTES = 500
MOST_MEGABYTES_NESTED = 100
MOST_FILES = 20_000
MOST_LISTED = 200_000  # This also counts the files in tools' folders, which are not unpacked.

ARCHIVE_SUFFIX = re.compile(r"\.(zip|tar|tgz|tar\.gz|tar\.bz2|tar\.xz)$", re.IGNORECASE)

_MEGABYTE = 1_000_000
_UTF8_NAME_FLAG = 0x800
_LONGEST_LINK = 4096
_DEEPEST_PATH = 40
# The zip module raises `RuntimeError` for a password, and for a method that it lacks.
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(OSError, EOFError, ValueError, RuntimeError),
)


class BadArchive(CharlieError):
    """An archive that is damaged or too large, or that reaches outside its folder."""

    code = "bad_archive"


@dataclass(slots=True)
class Room:
    """What a download may still unpack, over all of its archives."""

    size: int = MOST_MEGABYTES * _MEGABYTE
    files: int = MOST_FILES


@dataclass(frozen=True, slots=True)
class _Member:
    name: str
    size: int
    open: Callable[[], IO[bytes] | None]
    link_target: Callable[[], str] | None = None


def unpack(archive: Path, shown: str, folder: Path, room: Room, nested: bool) -> list[File]:
    """Unpack into the folder. Nothing is written unless the whole list of members is acceptable."""
    most = min(room.size, MOST_MEGABYTES_NESTED * _MEGABYTE) if nested else room.size
    with ExitStack() as stack:
        try:
            if archive.name.lower().endswith(".zip"):
                members = _zip_members(stack.enter_context(zipfile.ZipFile(archive)))
            else:
                members = _tar_members(stack.enter_context(tarfile.open(archive)), most)
            wanted, passed_over = _sorted_out(members, shown)
        except _DAMAGE as error:
            raise BadArchive(f"it is damaged, or not an archive ({error})") from None
        size = sum(member.size for _, member in wanted)
        if size > most:
            raise _too_large()
        if len(wanted) > room.files:
            raise BadArchive(f"it goes past the {MOST_FILES:,} files that a download may unpack")
        room.size -= size
        room.files -= len(wanted)
        return [*(_write(member, parts, shown, folder) for parts, member in wanted), *passed_over]


def _too_large() -> BadArchive:
    return BadArchive(
        f"it is too large: a download may unpack to {MOST_MEGABYTES} MB,"
        f" and an archive within it to {MOST_MEGABYTES_NESTED} MB"
    )


def _zip_members(archive: zipfile.ZipFile) -> Iterator[_Member]:
    def link_target(info: zipfile.ZipInfo) -> str:
        with archive.open(info) as file:
            target = file.read(_LONGEST_LINK).decode(errors="replace")
        return posixpath.join(posixpath.dirname(info.filename), target)

    for info in archive.infolist():
        # The zip module unpacks other methods without a bound, whatever size the file claims.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadArchive("it uses an unusual method of compression; zip it with Deflate")
        name = info.filename
        if not info.flag_bits & _UTF8_NAME_FLAG:
            with suppress(UnicodeError):  # Many tools write UTF-8 without saying so.
                name = name.encode("cp437").decode()
        target = partial(link_target, info) if stat.S_ISLNK(info.external_attr >> 16) else None
        yield _Member(name, info.file_size, partial(archive.open, info), target)


def _tar_members(archive: tarfile.TarFile, most: int) -> Iterator[_Member]:
    for info in archive:
        # To list a compressed tar is to unpack it, so the listing itself must stop in time.
        if info.offset_data + info.size > most:
            raise _too_large()
        start = posixpath.dirname(info.name) if info.issym() else ""
        target = partial(posixpath.join, start, info.linkname) if info.linkname else None
        name = info.name + "/" * info.isdir()
        yield _Member(name, info.size, partial(archive.extractfile, info), target)


def _sorted_out(
    members: Iterator[_Member], shown: str
) -> tuple[list[tuple[Parts, _Member]], list[File]]:
    """The members to write, and the entries for all the others."""
    listed = []
    for count, member in enumerate(members, 1):
        if count > MOST_LISTED:
            raise BadArchive(f"it lists more than {MOST_LISTED:,} files")
        name = normalize("NFC", member.name).replace("\\", "/")
        if _leaves(name) or ".." in name.split("/"):
            raise BadArchive(f"the path {brief(name)} leaves the archive's folder")
        if parts := tuple(part for part in name.split("/") if part not in ("", ".")):
            if len(parts) > _DEEPEST_PATH:
                raise BadArchive(f"it has folders more than {_DEEPEST_PATH} deep")
            listed.append((parts, member, name.endswith("/")))
    environments = {parts[:-1] for parts, _, _ in listed if parts[-1] == ENVIRONMENT_MARK}
    holding = {parts[:depth] for parts, _, _ in listed for depth in range(1, len(parts))}
    wanted, others = [], {}
    for parts, member, is_folder in listed:
        reason, litter = litter_reason(parts), True
        if found := tool_folder(parts, environments):
            parts, reason = found
        elif member.link_target:
            if _leaves(member.link_target()):
                raise BadArchive(f"the link {brief(member.name)} leaves the archive's folder")
            reason, litter = "a link, and links in archives are not followed", False
        elif is_folder:
            if parts in holding:
                continue
            reason, litter = reason or "an empty folder", bool(reason)
        elif not reason:
            wanted.append((parts, member))
            continue
        others[parts] = File("/".join((shown, *parts)), parts, None, reason, litter)
    return wanted, list(others.values())


def _leaves(path: str) -> bool:
    """Whether a path from the archive's top ends up outside it, on any system."""
    return bool(re.match(r"/|[A-Za-z]:|\.\.(/|$)", posixpath.normpath(path.replace("\\", "/"))))


def _write(member: _Member, parts: Parts, shown: str, folder: Path) -> File:
    shown, path = "/".join((shown, *parts)), folder.joinpath(*parts)
    if not path.is_relative_to(folder):  # On Windows, a later part may name a drive.
        return File(shown, parts, None, "its path leaves the archive's folder")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if (source := member.open()) is None:
            return File(shown, parts, None, "not an ordinary file")
        with source, path.open("xb") as target:
            shutil.copyfileobj(source, target)
    except FileExistsError:
        return File(shown, parts, None, "the archive holds another file of this name")
    except _DAMAGE as error:
        cause = "it needs a password" if "password" in str(error) else error
        cause = getattr(error, "strerror", None) or cause
        return File(shown, parts, None, f"it could not be unpacked: {cause}")
    return File(shown, parts, path)
