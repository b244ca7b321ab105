from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.person import Person
from tests.support.chromium import chromium_path
from tests.support.server import Server

PATIENCE_MS = 20_000
# Pages here have no graphics card and no listener, and close before optimised code would pay.
FRUGAL = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-audio-output",
    "--js-flags=--no-opt --no-maglev --single-threaded",
]


@pytest.fixture(scope="package")
def browser():
    # Playwright runs an event loop in this thread, so it must be gone before other tests start one.
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=FRUGAL)


@pytest.fixture(scope="package")
def house(tmp_path_factory):
    """One server for the tests that need no restart. Each of them has a table of its own."""
    config = (Path(__file__).parent / "house.toml").read_text()
    with Server(tmp_path_factory.mktemp("house"), config) as server:
        yield server


@pytest.fixture
def visitor(browser):
    """Opens a URL in a new browser profile, or in a new tab of `beside`. Console errors fail."""
    people = []
    with ExitStack() as profiles:

        def visit(url, *, beside=None, width=1000, height=800, motion="reduce"):
            if beside:
                context = beside.page.context
            else:
                context = browser.new_context(
                    viewport={"width": width, "height": height}, reduced_motion=motion
                )
                profiles.enter_context(context)
                context.set_default_timeout(PATIENCE_MS)
            people.append(Person(context.new_page(), url))
            return people[-1]

        yield visit
    assert [error for person in people for error in person.errors] == []
