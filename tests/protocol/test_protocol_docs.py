from pathlib import Path
from typing import get_args

from charlie.protocol.commands import Command
from charlie.protocol.frames import ADAPTERS


def test_every_message_type_is_documented():
    manual = (Path(__file__).parents[2] / "docs/protocol.md").read_text()
    types = [kind.type for kind in ADAPTERS]
    types += [command.model_fields["type"].default for command in get_args(Command)]
    assert [name for name in types if f"| `{name}` |" not in manual] == []
