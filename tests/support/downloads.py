"""Made-up submissions, packed as Canvas, Moodle and GitHub Classroom pack them."""

import io
import json
import zipfile

BOT = """import charlie
{head}
class Mine({base}):
    def play(self, turn):
        return "hit" if turn.hand.total < {limit} else "stand"
"""


def bot(limit=17, head="", base="charlie.Bot"):
    return BOT.format(limit=limit, head=head, base=base)


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps(
        {"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "# Hi"}, *code]}
    )


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def repository(name, files):
    starter = {
        ".git/HEAD": "ref: refs/heads/main",
        ".github/workflows/classroom.yml": "on: push",
        "README.md": "# Week 3",
        "opponent.py": bot(12),
        "tests/test_bot.py": "from bot import Mine\ndef test_it():\n    assert Mine()",
        "env/pyvenv.cfg": "home = /usr/bin",
        "env/lib/other_bot.py": bot(),
    }
    return {f"week-3-{name}/{path}": content for path, content in (starter | files).items()}
