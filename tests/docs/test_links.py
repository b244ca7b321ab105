"""Every link in the manual leads somewhere, and every install hint can be followed."""

import re
from urllib.parse import unquote

import pytest

from tests.support.manual import PAGES, ROOT


def prose(text):
    return re.sub(r"```.*?```", "", text, flags=re.DOTALL)


def anchors(path):
    """The anchors that GitHub makes of a page's headings."""
    headings = re.findall(r"^#+ +(.*)", prose(path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page.read_text("utf-8")))
    for inline, reference in re.findall(r"\]\(([^)\s]*)|^\[[^]]+\]: *(\S+)", text, re.MULTILINE):
        link = inline or reference
        if not re.match(r"https?:|mailto:", link):
            file, _, anchor = unquote(link).partition("#")
            target = page.parent / file if file else page
            if not link or not target.exists() or (anchor and anchor not in anchors(target)):
                yield link


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_a_file_and_a_heading(page):
    assert list(broken_links((ROOT if page == "README.md" else ROOT / "docs") / page)) == []


def test_the_check_finds_broken_links(tmp_path):
    (tmp_path / "a.md").write_text("# A `b`, c\n[1](#a-b-c) [2](a.md#d) [3](b.md)\n\n[4]: #e")
    assert list(broken_links(tmp_path / "a.md")) == ["a.md#d", "b.md", "#e"]


def test_each_command_links_to_a_page_that_describes_it():
    rows = re.findall(r"^\| (`charlie .*) \| (.*) \|$", PAGES["commands.md"], re.MULTILINE)
    assert rows
    for commands, links in rows:
        for page in re.findall(r"\(([\w-]+\.md)", links):
            for command in re.findall(r"`(.*?)`", commands):
                assert command in PAGES[page], f"{page} does not describe `{command}`"


def test_no_install_hint_names_a_package_that_no_index_has():
    hint = re.compile(r"charlie[-_]blackjack\[|(install|pip add|uv add) +(-\S+ +)*\W?charlie\b")
    texts = dict(PAGES)
    for folder in ("server", "client", "plugins"):
        for path in (ROOT / folder).rglob("*"):
            if path.suffix in (".py", ".tmpl", ".js", ".html", ".toml"):
                texts[str(path)] = path.read_text("utf-8")
    assert [name for name, text in texts.items() if hint.search(text)] == []
