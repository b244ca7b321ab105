"""Plumbing for a game's own files and learners. `docs/toolkit.md` is its manual.

The modules `commands`, `compiling`, `models` and `plots` are apart, since each loads a library.
"""

from charlie.blackjack.learning.extra import require
from charlie.core.errors import BadRecord, brief, unknown
from charlie.core.money import format_chips
from charlie.files.atomic import check_apart, check_writable, write_atomically
from charlie.files.safe_csv import csv_text
from charlie.files.text import parse_toml

__all__ = [
    "BadRecord",
    "brief",
    "check_apart",
    "check_writable",
    "csv_text",
    "format_chips",
    "parse_toml",
    "require",
    "unknown",
    "write_atomically",
]
