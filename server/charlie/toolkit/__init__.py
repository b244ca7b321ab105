"""Plumbing for a game's own files and learners. `docs/toolkit.md` is its manual.

The modules `commands`, `compiling`, `models` and `plots` are apart, since each loads a library.
"""

from charlie.blackjack.learning.extra import require
from charlie.files.atomic import check_apart, check_writable, write_atomically
from charlie.files.safe_csv import csv_text

__all__ = ["check_apart", "check_writable", "csv_text", "require", "write_atomically"]
