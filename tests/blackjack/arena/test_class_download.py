"""An untidy download of thirty made-up submissions, from the archive to the grades."""

import csv
import json
import shlex
import subprocess
import sys

import pytest

import charlie
from charlie.blackjack.solver.cache import solved_game
from charlie.blackjack.strategy.chart_files import chart_csv
from tests.support.downloads import bot, notebook, repository, zipped

CHART = chart_csv(solved_game(charlie.Rules()).chart)
USES_HELPERS = bot("LIMIT", "from helpers import LIMIT")
READS_DATA = bot("int(open('limit.txt').read())")
FAULTY = bot("(1 / 0 if turn.hand.total == 16 and turn.upcard.value == 10 else 17)")
BASE = "import charlie\nclass Strategy(charlie.Bot):\n    def play(self, turn): return 'stand'"
NOTEBOOK = notebook(
    "%matplotlib inline\n!pip install charlie\nimport matplotlib.pyplot as plt",
    "LIMITS = {}\nfor soft in (True, False):\n    LIMITS[soft] = 13",
    bot("LIMITS[turn.hand.soft]"),
    "%%time\nresult = charlie.simulate(Mine, 10**12)\nplt.plot(result.seats)\nplt.show()",
)
MARKED_UP = "=Student 16 <b>"


def moodle(name, number, files):
    return {f"{name}_{number}_assignsubmission_file_/{path}": each for path, each in files.items()}


CANVAS = {
    "student01_101_9001_bot.py": USES_HELPERS,
    "student01_101_9002_helpers-1.py": "LIMIT = 13",
    "student02_LATE_102_9003_bot-2.py": USES_HELPERS,
    "student02_LATE_102_9004_helpers.py": "LIMIT = 14",
    "student03_103_9005_bot.py": READS_DATA,
    "student03_103_9006_limit-1.txt": "13",
    "student04_104_9007_work.zip": zipped(
        {"work/bot.py": READS_DATA, "work/limit.txt": "15", "__MACOSX/work/._bot.py": "\0"}
    ),
    "student05_105_9008_Untitled.ipynb": NOTEBOOK,
    "student06_106_9009_test_bot.py": bot(16, "from course import Strategy", "Strategy"),
    "course.py": BASE,
    "student07_107_9010_essay.pdf": "%PDF",
    "student08_108_9011_bot.py": "def (",
    "student08_108_9012_bot-1.py": bot(18),
    "student09_109_9013_chart.csv": CHART,
    "student10_110_link.html": "<a>",
}
MOODLE = {
    **moodle("Student 11", 211, {"bot.py": FAULTY}),
    **moodle("Stüdent 12", 212, {"bot.py": bot(19, "from base import *", "Strategy")}),
    **moodle("Stüdent 12", 212, {"base.py": BASE}),
    **moodle("学生 13", 213, {"my chart.csv": CHART, "grades.csv": "name,grade\nme,A"}),
    **moodle("Student 14", 214, {"bot.py": bot().replace(":\n", "\n")}),
    **moodle("Student 15", 215, {"work.zip": zipped({"../../bot.py": bot()})}),
    **moodle(MARKED_UP, 216, {"bot.py": "print('<script>')\n" + bot(20)}),
    **moodle("Student 17", 217, {"a.zip": zipped({"b.zip": zipped({"chart.csv": CHART})})}),
    **moodle("Student 17", 218, {"chart.csv": CHART.replace(",S,", ",?,", 1)}),
    **moodle("Student 19", 219, {"work.rar": "Rar!"}),
    "Student 20_220_assignsubmission_file_chart.csv": CHART,
    "Student 21_221_assignsubmission_onlinetext_/onlinetext.html": "<p>Sorry</p>",
    "Student 22_222_assignsubmission_file/bot.ipynb": "not JSON",
}
CLASSROOM = {
    **repository("student23", {"bot.py": bot(11)}),
    **repository(
        "student24",
        {
            "src/bot.py": bot("int(open(PATH).read())", "from src.paths import PATH"),
            "src/paths.py": "PATH = 'data/limit.txt'",
            "data/limit.txt": "10",
        },
    ),
    **repository("student25", {}),
    **repository("student-26", {"chart.csv": CHART}),
}
FILES = {
    **{f"week 3/canvas/{name}": each for name, each in CANVAS.items()},
    "week 3/moodle.zip": zipped(MOODLE),
    **{f"week 3/week-3-submissions/{name}": each for name, each in CLASSROOM.items()},
    "week 3/Student 27.csv": CHART,
    "week 3/Student 28/mine.csv": CHART,
    "week 3/Student 29.zip": zipped({"mine.csv": CHART}),
    "week 3/Student 30.zip": b"PK cut short",
    "week 3/grades.csv": "Student,Week 1,Week 2\nStudent 01,A,D\n",
    "week 3/.DS_Store": "\0",
    "__MACOSX/week 3/._grades.csv": "\0",
}
RANKED = [
    *(f"student{n:02}" for n in (1, 2, 3, 4, 5, 6, 8, 9, 23, 24, 25)),
    *("Stüdent 12", "学生 13", MARKED_UP, "Student 17 (217)", "student-26"),
    *(f"Student {n}" for n in (20, 27, 28, 29)),
]
BROKEN = {
    "student07": "essay.pdf",
    "student10": "link.html",
    "Student 14": "SyntaxError",
    "Student 15": "leaves the archive's folder",
    "Student 17 (218)": "unknown code '?'",
    "Student 19": "use .zip",
    "Student 21": "onlinetext.html",
    "Student 22": "not a notebook",
    "Student 30": "damaged",
}


def run(folder, *arguments):
    command = [sys.executable, "-m", "charlie", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marking")
    (folder / "download.zip").write_bytes(zipped(FILES))
    options = "--rounds 200 --seed 1 --rule decks=2 --decision-seconds 10 --workers 1 --json"
    outputs = "--grades grades.csv --feedback pages --record rounds.jsonl"
    data = json.loads(run(folder, "arena", "download.zip", *f"{options} {outputs}".split()))
    return folder, data, {each["student"]: each for each in data["standings"]}


def test_nobody_is_lost_and_nothing_else_is_entered(marked):
    _, data, students = marked
    expected = dict.fromkeys(RANKED, "ranked") | dict.fromkeys(BROKEN, "broken")
    assert {name: each["status"] for name, each in students.items()} == expected | {
        "Student 11": "unseated"
    }
    assert len(data["standings"]) == 30
    for name, cause in BROKEN.items():
        assert cause in students[name]["fault_reports"][0]["reason"]
    assert [students[name]["faults"] for name in RANKED] == [0] * len(RANKED)
    assert [name for name, each in students.items() if each["late"]] == ["student02"]


def test_every_file_is_accounted_for_once(marked):
    _, data, _ = marked
    skipped = {each["path"]: each["reason"] for each in data["skipped"]}
    told = [*skipped, *(path for each in data["standings"] for path in each["files"])]
    assert len(told) == len(set(told))
    for name in (*FILES, *(f"week 3/moodle.zip/{name}" for name in MOODLE)):
        path = f"download.zip/{name}/"
        assert any(path.startswith(f"{each}/") or each.startswith(path) for each in told), name
    for name, reason in {
        "grades.csv": "holds no strategy",
        "canvas/student08_108_9011_bot.py": "a later upload",
        "week-3-submissions/week-3-student23/opponent.py": "starter code",
        "week-3-submissions/week-3-student23/tests/test_bot.py": "a test",
        "week-3-submissions/week-3-student23/env": "installed packages",
    }.items():
        assert reason in skipped[f"download.zip/week 3/{name}"]


def test_entries_that_decide_identically_are_pointed_out(marked):
    _, data, students = marked
    names = {each["bot"]: name for name, each in students.items()}
    groups = sorted((sorted(names[bot] for bot in group) for group in data["identical"]), key=len)
    # These three stand on 13 by a helper, a file of data and a notebook's table.
    assert groups[0] == ["student01", "student03", "student05"]
    assert [len(group) for group in groups] == [3, 8]
    assert "most of the class" in students["student25"]["note"]


def test_the_grade_sheet_has_a_row_for_each_student(marked):
    folder, _, students = marked
    rows = csv.DictReader((folder / "grades.csv").read_text("utf-8-sig").splitlines())
    sheet = {row["student"]: row for row in rows}
    assert sheet.keys() == students.keys() - {MARKED_UP} | {f"'{MARKED_UP}"}
    assert float(sheet["student01"]["cost"]) == students["student01"]["cost"]
    assert sheet["student01"]["identical_to"] == "student03/bot.py; student05/Untitled.ipynb"
    assert sheet["student01"]["rank"] == sheet["student05"]["rank"] != ""
    assert (sheet["student07"]["rank"], sheet["student07"]["student_id"]) == ("", "107")


def test_each_page_of_feedback_names_nobody_else(marked):
    folder, _, students = marked
    pages = {path.name: path.read_text("utf-8") for path in (folder / "pages").iterdir()}
    assert len(pages) == 30
    for text in pages.values():
        assert sum(name.replace("<b>", "") in text for name in students) == 1
        assert "charlie-arena-" not in text
    assert "&lt;script&gt;" in pages["Student-16-b.html"]
    assert "<script>" not in pages["Student-16-b.html"]
    assert "charlie arena bot.py --seed=1" in pages["Student-11.html"]


def test_a_fault_is_replayed_from_anywhere_and_is_in_the_record(marked, tmp_path):
    folder, _, students = marked
    fault = students["Student 11"]["fault_reports"][-1]
    assert "16) against" in fault["hand"]
    told = run(tmp_path, *shlex.split(fault["replay"])[1:])
    place = f"shoe {fault['shoe']}, round {fault['round']}"
    assert told.startswith(f"Student 11/bot.py, {place}\n")
    assert f"Fault with {fault['hand']}: ZeroDivisionError" in told
    records = [json.loads(line) for line in (folder / "rounds.jsonl").read_text().splitlines()]
    assert ("Student 11/bot.py", place) in [(each["name"], each["note"]) for each in records]
    assert (
        sum(each["name"] == "student01/bot.py" for each in records)
        == students["student01"]["rounds"]
    )
    results = [json.loads(line) for line in run(folder, "replay", "rounds.jsonl").splitlines()]
    assert [each["net_cents"] for each in results] == [r["expect"]["net_cents"] for r in records]
