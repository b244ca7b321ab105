"""Which files of a download become entries. No bot plays here."""

import io
import stat
import tarfile
import zipfile

import pytest

from charlie import CharlieError
from charlie.blackjack.arena.attempts import is_attempt
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.plugins.registry import BlackjackRegistry
from charlie.headless.entrants import entrants_from
from charlie.headless.submissions import archives
from tests.support.downloads import bot, repository, write, zipped

REGISTRY = BlackjackRegistry.discover()
ROWS = "".join(f"hard {total},H,H,S,S,S,H,H,H,H,H\n" for total in range(9, 18))


def read(*sources, only=()):
    with entrants_from(sources, Kind.BOT, REGISTRY, (), only, is_attempt) as roster:
        return roster


def labels(*sources, only=()):
    return [each.label for each in read(*sources, only=only)]


@pytest.mark.parametrize("packing", ["folder", "zip", "zip of the folder"])
@pytest.mark.parametrize(
    ("files", "entries"),
    [
        ({"a.py": bot(), "b.py": "x = 1", "_c.py": bot(), "setup.py": ""}, ["a.py", "b.py"]),
        (
            {"test_a.py": bot(), "b.py": bot(), "test_b.py": bot(head="import b\ndef test_b(): 1")},
            ["b.py", "test_a.py"],
        ),
        ({"base.py": bot(), "a.py": bot(head="import base", base="base.Mine")}, ["a.py"]),
        ({"a.py": bot(head="from b import Mine as M", base="M"), "b.py": bot()}, ["a.py"]),
        ({"a.py": bot(head="import b"), "b.py": bot()}, ["a.py", "b.py"]),
        (
            {"a.py": bot(head="class Base(charlie.Bot):\n def play(self, t): ...", base="Base")},
            ["a.py"],
        ),
        (
            {"a.py": bot(head="import lib.x; 'data/t.csv'"), "lib/x.py": bot(), "data/t.csv": ROWS},
            ["a.py"],
        ),
        ({"a.py": bot(), "plots/a.png": "", "notes.txt": "Hit or stand?"}, ["a.py"]),
        (
            {"a.csv": ROWS, "week1.csv": "name,mark\nx,D", "grades.csv": "", "ruff.toml": "a = 1"},
            ["a.csv"],
        ),
        ({"a/bot.py": bot(), "b/essay.pdf": "", "docs/a.pdf": ""}, ["a/bot.py", "b"]),
        ({"a/bot.py": bot(), "b/bot.py": bot()}, ["a/bot.py", "b/bot.py"]),
        (
            {"a/bot.py": bot(), "a/example.py": bot(1), "a/run.py": "1", "b/_bot.py": bot(2)},
            ["a/bot.py", "b/_bot.py"],
        ),
        ({"a/bot.py": bot(head="import helpers"), "a/helpers.py": ""}, ["a/bot.py"]),
        (
            {"a.py": bot(), "charlie/bot.py": bot(), "os.py": "("},
            ["a.py", "os.py", "charlie/bot.py"],
        ),
        ({"base.py": bot(), "a/bot.py": bot(head="import base", base="base.Mine")}, ["a/bot.py"]),
        ({".gitignore": "", "a_101_701_bot.py": bot()}, ["a/bot.py"]),
        ({"a.py": bot(), "bot_17_12_v2.py": bot()}, ["a.py", "bot_17_12_v2.py"]),
        ({"a_1_7_bot.py": bot(), "b_late_2_8_bot-1.py": bot()}, ["a/bot.py", "b/bot.py"]),
        (
            repository("ab", {"bot.py": bot()}) | repository("ac", {"bot.py": bot(16)}),
            ["ab/bot.py", "ac/bot.py"],
        ),
    ],
)
def test_what_is_entered(tmp_path, files, entries, packing):
    if packing == "folder":
        source = write(tmp_path / "class", files)
    else:
        above = "" if packing == "zip" else "class/"
        (source := tmp_path / "class.zip").write_bytes(zipped({above + n: files[n] for n in files}))
    assert labels(source) == entries


@pytest.mark.parametrize(("name", "work"), [("b/bot.py", bot()), ("b.csv", ROWS), ("b.py", "(")])
def test_the_folder_that_a_class_was_packed_in_is_no_student(tmp_path, name, work):
    write(tmp_path, {"week 3/a.py": bot(), f"week 3/{name}": work, "grades.csv": ""})
    assert labels(tmp_path) == ["a.py", name]


def test_downloads_with_the_same_names_stay_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {f"{n}.zip": zipped({"bot.py": bot()}) for n in "ab"}))
    found = [(each.label, each.student) for each in read("a.zip", "b.zip")]
    assert found == [("a.zip/bot.py", "bot (a.zip)"), ("b.zip/bot.py", "bot (b.zip)")]


def test_only_picks_students_and_keeps_bots_named_one_by_one(tmp_path):
    write(tmp_path, {"ada/bot.py": bot(), "al/bot.py": bot()})
    assert labels("basic", tmp_path, only=["ada"]) == ["basic", "ada/bot.py"]
    with pytest.raises(CharlieError, match="did you mean 'ada'"):
        labels(tmp_path, only=["adda"])


def test_what_was_unpacked_is_removed(tmp_path):
    (entrant,) = read(write(tmp_path, {"a.zip": zipped({"a.py": bot()})}) / "a.zip")
    assert not entrant.spec.path.parent.exists()


def test_names_in_unmarked_utf8_and_with_backslashes(tmp_path):
    data = zipped({"ZoXXX\\bot.py": bot(), "b\\bot.py": bot()})
    (path := tmp_path / "a.zip").write_bytes(data.replace(b"ZoXXX", "Zoe\u0308".encode()))
    assert labels(path) == ["Zoë/bot.py", "b/bot.py"]


def zipped_link(target):
    link = zipfile.ZipInfo("a/link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({link: target, "a/bot.py": bot()})


def tarred(name, **fields):
    data, info = io.BytesIO(), tarfile.TarInfo(name)
    for key, value in fields.items():
        setattr(info, key, value)
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        archive.addfile(info, io.BytesIO(bytes(info.size)))
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.zip", zipped({"../bot.py": ""}), "leaves"),
        ("a.zip", zipped({"/bot.py": ""}), "leaves"),
        ("a.zip", zipped({"a\\..\\..\\bot.py": ""}), "leaves"),
        ("a.zip", zipped({"C:/bot.py": ""}), "leaves"),
        ("a.zip", zipped_link("../../secret"), "the link 'a/link' leaves"),
        ("a.tar.gz", tarred("link", type=tarfile.SYMTYPE, linkname="/secret"), "leaves"),
        ("a.tgz", tarred("link", type=tarfile.LNKTYPE, linkname="../secret"), "leaves"),
        ("a.zip", zipped({"a": bytes(600_000), "b": bytes(600_000)}), "too large"),
        ("a.tgz", tarred("a", size=2_000_000), "too large"),
        ("a.zip", zipped({str(n): "" for n in range(11)}), "files that a download may unpack"),
        ("a.zip", zipped({"a/" * 41 + "bot.py": ""}), "40 deep"),
        ("a.zip", b"", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_and_costs_only_its_owner(
    tmp_path, monkeypatch, name, data, cause
):
    monkeypatch.setattr(
        "charlie.headless.submissions.listing.Room", lambda: archives.Room(10**6, 10)
    )
    write(tmp_path, {name: data, "b.py": bot()})
    with pytest.raises(CharlieError, match=cause):
        read(tmp_path / name)
    working, refused = roster = read(tmp_path)
    assert (working.label, refused.student) == ("b.py", "a")
    assert cause in refused.problem
    assert [cause in each.reason for each in roster.skipped] == [True]


def test_the_stated_sizes_hold(tmp_path):
    data = bytearray(zipped({"a.py": bot()}))
    size_at = data.index(b"PK\x01\x02") + 24
    for megabytes, source in ((501, tmp_path / "a.zip"), (101, tmp_path)):
        data[size_at : size_at + 4] = (megabytes * 10**6).to_bytes(4, "little")
        write(tmp_path, {"a.zip": bytes(data)})
        try:
            told = read(source)[0].problem
        except CharlieError as error:
            told = str(error)
        assert "may unpack to 500 MB, and an archive within it to 100 MB" in told


def test_archives_nest_only_so_deep(tmp_path):
    data = zipped({"bot.py": bot()})
    for _ in range(5):
        data = zipped({"a.zip": data})
    roster = read(write(tmp_path, {"a.zip": data, "b.py": bot()}))
    assert [each.reason for each in roster.skipped] == ["refused: archives may be nested 4 deep"]


def test_a_students_link_to_anothers_work_is_not_followed(tmp_path):
    write(tmp_path, {"a/bot.py": bot(), "b/notes.txt": ""})
    (tmp_path / "b" / "bot.py").symlink_to(tmp_path / "a" / "bot.py")
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    assert labels(tmp_path) == ["a/bot.py", "b"]
