"""A class's download in a guest game's arena."""

import csv
import json
import shlex

import pytest

import charlie
from tests.support.downloads import write, zipped

pytestmark = pytest.mark.usefixtures("installed")

BOT = """from charlie import games
class Mine(games.GameBot):
    def play(self, turn):
        return {} if "call" in turn.actions else {}
"""
FILES = {
    "student01_101_9001_bot.py": BOT.format("open('answer.txt').read()", "'check'"),
    "student01_101_9002_answer.txt": "call",
    "student02_102_9003_bot.py": BOT.format("'call'", "1 / 0 if 'K' in turn.cards else 'check'"),
    "student03_103_9004_essay.pdf": "",
}


def test_a_download_is_marked_and_a_fault_replayed(command, tmp_path):
    write(tmp_path, {"class.zip": zipped(FILES)})
    options = "--game three-card --rule max_bet=3 --rounds 40 --seed 1 --workers 1 --json"
    outputs = "--grades grades.csv --feedback pages --record rounds.jsonl --decision-seconds 10"
    status, out, err = command("arena", "class.zip", "caller", *f"{options} {outputs}".split())
    assert status == 0, err
    data = json.loads(out)
    assert data["identical"] == [["student01/bot.py", "caller"]]
    assert [each["path"] for each in data["skipped"]] == ["class.zip/student03_103_9004_essay.pdf"]
    rows = csv.DictReader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines())
    assert [row["status"] for row in rows] == ["ranked", "unseated", "broken"]
    page = (tmp_path / "pages" / "student02.html").read_text()
    assert ("holding K" in page, "student01" in page) == (True, False)
    assert command("replay", "rounds.jsonl")[0] == 0
    fault = data["standings"][2]["fault_details"][0]
    status, out, _ = command(*shlex.split(fault["replay"])[1:])
    assert (status, out.count("Round ")) == (0, 1)
    assert "student02/bot.py holds K: fault: ZeroDivisionError" in out


def test_two_bots_that_never_test_each_other_are_still_told_apart(tmp_path):
    write(tmp_path, {"folds.py": BOT.format("'fold'", "'check'")})
    result = charlie.arena([tmp_path, "caller"], 20, game="three-card", rules={"max_bet": 3})
    assert (result.identical, list(result.to_pandas()["net_cents"])) == ([], [0, 0])
    assert "folds.py" in result._repr_html_()
