"""`charlie tournament` and `charlie bot --tournament`, as a teacher and a class use them."""

import json

import pytest

from tests.support.server import Server
from tests.support.tournaments import Tournament

BROKEN = """
import charlie

class Broken(charlie.Bot):
    def bet(self, betting):
        return 0

    def play(self, turn):
        raise KeyError("oops")
"""


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("house"), '[[tables]]\nid = "main"') as server:
        yield server


def test_a_class_of_bots_plays_to_the_end(house, command, tmp_path):
    def tournament(*arguments):
        status, out, err = command("tournament", *arguments, "--url", house.url, "--json")
        assert status == 0, err
        return json.loads(out)

    made = tournament("new", "--rounds", "150", "--preset", "vegas", "--chips", "5k", "--seed", 3)
    assert made["watch_url"] == f"{made['join_url']}/watch"
    cup = Tournament.existing(house, made["id"])
    (tmp_path / "broken.py").write_text(BROKEN)
    bots = [cup.bot("basic"), cup.bot("basic"), cup.bot(tmp_path / "broken.py", "--name", "Zoë")]
    quitter, cheat = cup.bot("basic", "--name", "Quitter"), cup.bot("basic", "--name", "Cheat")
    cup.wait_until(lambda status: len(status["standings"]) == 5)
    quitter.kill()
    quitter.communicate()
    tournament("remove", made["id"], "cheat")
    assert "removed this entry" in cheat.communicate()[0]
    assert cheat.returncode == 2

    tournament("start", made["id"])
    bots.append(cup.bot("basic", "--name", "Quitter"))
    for bot in bots:
        assert " of 4 in Tournament" in bot.communicate()[0]
        assert bot.returncode == 0
    final = tournament("standings", made["join_url"], "--csv", "results.csv")
    rows = {each["name"]: each for each in final["standings"]}
    assert final["finished"]
    assert {each["rounds"] for each in rows.values()} == {150}
    assert rows["basic"]["chips"] == rows["basic 2"]["chips"] == rows["Quitter"]["chips"]
    assert "Zoë" in (tmp_path / "results.csv").read_text(encoding="utf-8")


def test_mistakes_are_named(house, command):
    cup = Tournament(house)
    for arguments, words in [
        (("tournament", "start", cup.id), "not made from this computer"),
        (("tournament", "start", "t-0000000000"), "no tournament 't-0000000000'"),
        (("tournament", "standings", "../me"), "id is like"),
        (("tournament", "new", "--rounds", "1M"), "rounds"),
        (("bot", "basic", "--tournament", cup.id, "--rounds", "5"), "its own tables and rounds"),
    ]:
        status, _, err = command(*arguments, "--url", house.url)
        assert (status, words in err) == (2, True), err
