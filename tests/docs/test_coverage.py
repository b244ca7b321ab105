"""Whatever a user can reach is in the manual. Settings are held in tests/house/test_config.py."""

import re
from typing import get_args

import pytest
from typer.main import get_command

import charlie
import charlie.games
import charlie.testing
import charlie_briscola
import charlie_holdem
from charlie.blackjack.game.rules import PRESETS, RULE_KEYS
from charlie.blackjack.plugins.kinds import Kind
from charlie.blackjack.protocol.commands import Play
from charlie.blackjack.protocol.frames import ADAPTERS
from charlie.cli.main import app
from charlie.core.match_events import MATCH_EVENTS
from charlie.plugin import hooks
from charlie.protocol.commands import Answer, Command, MakeMove
from charlie.toolkit import commands as command_tools
from charlie.toolkit import compiling, models, plots
from tests.support.manual import PAGES


def missing(names, text):
    return [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text)]


def code_in(page):
    return " ".join(re.findall(r"`+([^`]+)`+", PAGES[page]))


def commands(command, words):
    yield words, command
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{words} {name}")


COMMANDS = dict(commands(get_command(app), "charlie"))
METHODS = [name for kind in Kind for name in dir(kind.bases[0]) if not name.startswith("_")]
TOOLKIT = (charlie.toolkit, command_tools, compiling, models, plots)
LISTS = {
    "hooks": ([name for name in vars(hooks) if name.startswith("charlie_")], "plugins.md"),
    "methods": (METHODS, "plugins.md"),
    "rules": ([*RULE_KEYS, *PRESETS], "rules.md"),
    "public names": (charlie.__all__, "api.md"),
    "names for games": (charlie.games.__all__, "add-a-game.md"),
    "tools for games": ([name for each in TOOLKIT for name in each.__all__], "toolkit.md"),
    "names of Briscola": (charlie_briscola.__all__, "briscola-bots.md"),
    "names of hold'em": (charlie_holdem.__all__, "holdem-bots.md"),
    "test helpers": (charlie.testing.__all__, "testing.md"),
    "commands": ([words for words in COMMANDS if words.count(" ") == 1], "commands.md"),
}


@pytest.mark.parametrize("what", LISTS)
def test_every_name_is_documented(what):
    names, page = LISTS[what]
    assert names
    absent = missing(names, code_in(page))
    assert not absent, f"describe these {what} in docs/{page}, in backticks: {absent}"


@pytest.mark.parametrize("words", COMMANDS)
def test_every_command_is_documented_with_its_options(words):
    pages = [text for text in PAGES.values() if not missing([words], text)]
    assert pages, f"write `{words}` on its page in docs/, and list it in docs/commands.md"
    shown = [param for param in COMMANDS[words].params if not getattr(param, "hidden", False)]
    options = [name for param in shown for name in param.opts if name.startswith("--")]
    absent = missing(options, "\n".join(pages))
    assert not absent, f"describe {absent} on a page of docs/ that names `{words}`"


def test_every_message_type_is_documented():
    types = [kind.type for kind in (*ADAPTERS, *MATCH_EVENTS)]
    types += [
        command.model_fields["type"].default
        for command in (*get_args(Command), Play, MakeMove)
        if command is not Answer
    ]
    absent = [name for name in types if f"| `{name}` |" not in PAGES["protocol.md"]]
    assert not absent, f"give each a row in docs/protocol.md: {absent}"


def test_the_readme_lists_every_page():
    absent = [
        p for p in PAGES if not p.endswith("README.md") and f"(docs/{p})" not in PAGES["README.md"]
    ]
    assert not absent, f"add these to the README's table of pages: {absent}"
