"""Each page's examples work, in order, in a folder of their own.

Python is run. Every `charlie` command is parsed by the real command line, and those in `QUICK` are
run too, with few rounds. tests/support/manual.py says how a page names a file or opts a block out.
"""

import shlex
import sys
from types import ModuleType

import pytest
from typer import Context
from typer.main import get_command
from typer.testing import CliRunner

import charlie
from charlie.cli.main import app
from tests.support.manual import PAGES, blocks

QUICK = {"arena", "plugins", "replay", "simulate", "solve"}
NEEDS_A_SERVER = {"--scheduler", "--url"}
SCALED_DOWN = {"--rounds": "200", "--precision": "0.5"}
BOT = """import charlie
class Mine(charlie.Bot):
    def play(self, turn):
        return charlie.Action.STAND
"""
# The files that pages suppose their reader to have.
READERS_BOTS = ("my_bot.py", "mine.py", "bots/a.py", "bots/b.py", "class/a.py", "class/b.py")
READERS_CHARTS = ("my.csv", "mine.csv")


def charlie_calls(line):
    """The arguments of each `charlie` in a pipeline, with what an `echo` feeds it."""
    words, stdin = [], None
    for word in [*shlex.split(line, comments=True), "|"]:
        if word not in ("|", "&&", "&", ">"):
            words.append(word)
            continue
        if words[:1] == ["charlie"]:
            # A synopsis puts options in brackets.
            yield [word.strip("[]") if " [--" in line else word for word in words[1:]], stdin
        words, stdin = [], " ".join(words[1:]) if words[:1] == ["echo"] else None


def parse(arguments):
    command, arguments = get_command(app), list(arguments)
    while arguments and arguments[0] in getattr(command, "commands", ()):
        # `train` finds another command for each game.
        _, command, arguments = command.resolve_command(Context(command), arguments)
    assert not hasattr(command, "commands") or arguments[0].startswith("-"), "no such command"
    if not {"--help", "--version"} & set(arguments):
        command.make_context("charlie", arguments)


def scaled_down(arguments):
    scaled = [SCALED_DOWN.get(a, b) for a, b in zip(["", *arguments], arguments, strict=False)]
    if scaled[0] in ("simulate", "arena") and not {*SCALED_DOWN, "--narrate"} & set(scaled):
        scaled += ["--rounds", SCALED_DOWN["--rounds"]]
    return scaled


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    for name in READERS_BOTS:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(BOT)
    for name in READERS_CHARTS:
        charlie.write_chart(charlie.solve_chart(), tmp_path / name)
    return tmp_path


# The tutorial is followed at full size in test_tutorial.py.
@pytest.mark.parametrize("page", [p for p in PAGES if p != "tutorial.md" and any(blocks(p))])
def test_examples(page, folder, monkeypatch):
    for block in blocks(page):
        block.save(folder)
        if block.language == "python":
            code = compile(block.text, page, "exec")
            if block.runs:
                monkeypatch.setitem(sys.modules, "example", ModuleType("example"))
                exec(code, vars(sys.modules["example"]))
        for line in (line for line in block.commands if "charlie " in line):
            for arguments, stdin in charlie_calls(line):
                parse(arguments)
                if block.runs and arguments[0] in QUICK and not NEEDS_A_SERVER & set(arguments):
                    done = CliRunner().invoke(app, scaled_down(arguments), stdin)
                    assert done.exit_code == 0, (
                        f"`{line}` failed: {done.exception!r} {done.output}\nFix it, add the file "
                        "that it needs to READERS_BOTS, or put <!-- not run: WHY --> over its block"
                    )
