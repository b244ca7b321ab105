"""Firefox, driven over WebDriver BiDi. Run this module to install one where there is none.

Playwright drives only its own patched Firefox, and the tests want the one that people have.
"""

import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from websockets.sync.client import connect

PATIENCE_SECONDS = 60


def firefox_path():
    """$CHARLIE_FIREFOX, one on PATH, or None."""
    names = [os.environ.get("CHARLIE_FIREFOX"), "firefox-esr", "firefox"]
    return next(filter(None, map(shutil.which, filter(None, names))), None)


class Tab:
    """A headless Firefox's tab. `errors` has what its pages logged as errors or threw."""

    def __init__(self, socket):
        self.errors = []
        self._socket = socket
        self._ids = itertools.count()
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self._call("browsingContext.setViewport", context=self._context, viewport=viewport)

    def evaluate(self, function, argument=None):
        """The result of a JavaScript function. It and the argument travel as JSON."""
        call = f"await ({function})({json.dumps(argument)})"
        answer = self._call(
            "script.evaluate",
            expression=f"(async () => JSON.stringify({call} ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def wait_for(self, function, argument=None):
        """The function's first result that is true."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := self.evaluate(function, argument)):
            assert time.monotonic() < deadline, f"waited in vain for {argument!r}: {self.errors}"
            time.sleep(0.05)
        return result

    def click(self, x, y):
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y)},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._perform({"type": "pointer", "id": "mouse", "actions": steps})

    def type(self, keys):
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._perform({"type": "key", "id": "keyboard", "actions": steps})

    def _perform(self, source):
        self._call("input.performActions", context=self._context, actions=[source])

    def _call(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (heard := json.loads(self._socket.recv(PATIENCE_SECONDS))).get("id") != number:
            if heard.get("method") == "log.entryAdded" and heard["params"]["level"] == "error":
                self.errors.append(heard["params"]["text"])
        assert heard["type"] == "success", heard
        return heard["result"]


@contextmanager
def firefox_tab(folder):
    """Starts Firefox with a new profile in `folder`."""
    log = folder / "firefox.log"
    command = [firefox_path(), "--headless", "--no-remote", "--profile", folder]
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "--remote-debugging-port", "0"],
            stdout=output,
            stderr=output,
            env=os.environ | {"HOME": str(folder)},
        )
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.search(r"BiDi listening on (ws://\S+)\n", log.read_text())):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        with connect(f"{found[1]}/session", proxy=None, max_size=None) as socket:
            yield Tab(socket)
    finally:
        process.terminate()
        process.wait()


def _install():
    if not firefox_path():
        subprocess.call(["sh", Path(__file__).parents[2] / ".ci" / "debian-install", "firefox-esr"])
    if not firefox_path():
        print("There is no Firefox on PATH, so its test will be skipped.", file=sys.stderr)


if __name__ == "__main__":
    _install()
