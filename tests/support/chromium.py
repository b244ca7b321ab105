"""The browser that the tests drive. Run this module to install one where there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# The headless shell opens a page in a fraction of the time that a whole browser takes.
SHELL = "chromium-headless-shell"
NAMES = (SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def chromium_path():
    """Playwright's `executable_path`: $CHARLIE_CHROMIUM, one on PATH, or None for its own."""
    if chosen := os.environ.get("CHARLIE_CHROMIUM"):
        return shutil.which(chosen) or chosen
    return next(filter(None, map(shutil.which, NAMES)), None)


def _playwright_has_its_own():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def _install():
    if chromium_path() or _playwright_has_its_own():
        return 0
    subprocess.call(["sh", Path(__file__).parents[2] / ".ci" / "debian-install", SHELL])
    if chromium_path():
        return 0
    return subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"])


if __name__ == "__main__":
    sys.exit(_install())
