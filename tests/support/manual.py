"""Reading the examples out of the manual.

A block after the words "Save this as `NAME`" or "saved as `NAME`" is that file. A block under the
line `<!-- not run: WHY -->` is only compiled or parsed.
"""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {
    # The index would otherwise take the name of the README.
    "../docs/README.md" if path == ROOT / "docs/README.md" else path.name: path.read_text("utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}


@dataclass
class Block:
    language: str
    text: str
    file: str | None
    runs: bool

    @property
    def commands(self):
        if self.language not in ("sh", "console"):
            return []
        lines = self.text.replace("\\\n", " ").splitlines()
        return [line.removeprefix("$ ") for line in lines if line.strip()]

    def save(self, folder):
        if self.file:
            (folder / self.file).parent.mkdir(exist_ok=True)
            (folder / self.file).write_text(self.text, "utf-8")


def blocks(page):
    parts = re.split(r"```(\w*)\n(.*?)```", PAGES[page], flags=re.DOTALL)
    for before, language, text in zip(parts[:-1:3], parts[1::3], parts[2::3], strict=True):
        lead = before.strip().rpartition("\n\n")[2]
        file = re.search(r"[Ss]aved?(?:\s+this)?\s+as\s+`([^`]+)`", lead)
        yield Block(language, text, file and file[1], "<!-- not run:" not in lead)
