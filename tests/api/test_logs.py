"""Logs can be parsed, and hold no secrets."""

import json
import logging
import secrets
import sys

import pytest

from charlie.house.logs import JsonLines, TextLines

TOKEN = secrets.token_urlsafe(32)


def record(text, **extra):
    try:
        raise ValueError(text)
    except ValueError:
        fields = {"name": "charlie", "levelname": "ERROR", "msg": text, "exc_info": sys.exc_info()}
        return logging.makeLogRecord(fields | extra)


@pytest.mark.parametrize("formatter", [JsonLines(), TextLines()])
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (f"Bearer {TOKEN}", TOKEN),
        ("{'password': 'open sesame'}", "sesame"),
        ("postgresql://charlie:sesame@localhost/house", "sesame"),
        ("host=localhost password=sesame", "sesame"),
        ("('$argon2id$v=19$m=65536,t=3,p=4$c2FsdA$aGFzaA',)", "aGFzaA"),
    ],
    ids=["token", "body", "url", "setting", "hash"],
)
def test_a_quoted_secret_is_hidden(formatter, text, secret):
    line = formatter.format(record(text, detail=text))
    assert "[hidden]" in line
    assert secret not in line


def test_a_record_is_one_json_line_with_its_extra_fields():
    line = JsonLines().format(record("two\nlines", seats=3))
    entry = json.loads(line)
    assert "\n" not in line
    assert (entry["level"], entry["message"], entry["seats"]) == ("error", "two\nlines", 3)
    assert "ValueError" in entry["exception"]


def test_quoted_text_cannot_forge_a_line():
    assert "\n  forged?[2J" in TextLines().format(record("name\nforged\x1b[2J"))
