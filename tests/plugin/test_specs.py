import pickle
from pathlib import Path

import pytest

from charlie.plugin.errors import PluginError
from charlie.plugin.specs import Spec


@pytest.mark.parametrize(
    ("text", "name", "options", "path"),
    [
        ("basic", "basic", {}, None),
        ("21+3", "21+3", {}, None),
        ("hi-lo:spread=12", "hi-lo", {"spread": 12}, None),
        ("x:a=[1, 2],b='p,q=r',c=6:5", "x", {"a": [1, 2], "b": "p,q=r", "c": "6:5"}, None),
        ("x:cards=A,K,9,shy=true", "x", {"cards": "A,K,9", "shy": True}, None),
        (
            "x:who=O'Hara,n=1#2,on=2020-01-01",
            "x",
            {"who": "O'Hara", "n": "1#2", "on": "2020-01-01"},
            None,
        ),
        ("x:model=m.py", "x", {"model": "m.py"}, None),
        ("x:file=C:\\a\\b.toml", "x", {"file": "C:\\a\\b.toml"}, None),
        ("a/b.py", "", {}, "a/b.py"),
        ("b.py:limit=12", "", {"limit": 12}, "b.py"),
        ("b.py:Timid", "Timid", {}, "b.py"),
        ("b.py:Timid:limit=12,shy=true", "Timid", {"limit": 12, "shy": True}, "b.py"),
        ("runs/lr=1/b.py:Timid", "Timid", {}, "runs/lr=1/b.py"),
        ("C:\\bots\\b.py:Timid:n=1", "Timid", {"n": 1}, "C:\\bots\\b.py"),
        ("C:/my.csv:n=1", "C:/my.csv", {"n": 1}, "C:/my.csv"),
    ],
)
def test_grammar(text, name, options, path):
    spec = Spec.parse(text)
    assert spec == Spec(name, options, path and Path(path))
    assert str(pickle.loads(pickle.dumps(spec))) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "not a spec"), ("a=1", "not a spec"), ("x:12", "KEY=VALUE"), ("x:a=1,a=2", "twice")],
)
def test_malformed(text, cause):
    with pytest.raises(PluginError, match=cause):
        Spec.parse(text)


def test_paths_are_relative_to_the_base(tmp_path):
    (tmp_path / "tags.toml").touch()
    spec = Spec.parse("b.py:B:tags=tags.toml,word=other.toml", tmp_path)
    assert spec.path == tmp_path / "b.py"
    assert spec.options == {"tags": str(tmp_path / "tags.toml"), "word": "other.toml"}


def test_table_form_takes_a_long_script(tmp_path):
    cards = "T 9 " * 200
    spec = Spec.from_table({"plugin": "scripted", "cards": cards}, tmp_path)
    assert spec == Spec("scripted", {"cards": cards})
    with pytest.raises(PluginError, match="needs its name"):
        Spec.from_table({"cards": cards}, tmp_path)


def test_the_network_may_give_numbers():
    assert Spec.from_network("x:a=1.5,b=true,c=[1,2]").options == {"a": 1.5, "b": True, "c": [1, 2]}


@pytest.mark.parametrize(
    "text", ["b.py:B", "my.csv", ".csv", "a/b", "x:f=tags", "x:f=['a']", "x:n=nan", "x" * 300]
)
def test_the_network_names_no_file(text):
    with pytest.raises(PluginError):
        Spec.from_network(text)


def test_a_bare_word_that_names_a_folder_is_a_path(tmp_path):
    (tmp_path / "charts").mkdir()
    assert Spec.parse("charts", tmp_path).path == tmp_path / "charts"
    assert Spec.parse("basic", tmp_path).path is None
