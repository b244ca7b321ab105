"""The shell of a self-contained report, and its parts. All text given to them is escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from typing import NewType

Html = NewType("Html", str)

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def page(title: str, subtitle: str, *parts: Html) -> str:
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<link rel="icon" href="data:,">
<title>{escape(title)} · Charlie</title>
<style>{style}</style>
</head>
<body>
<header><p class="brand">Charlie</p><h1>{escape(title)}</h1><p>{escape(subtitle)}</p></header>
<main>{"".join(parts)}</main>
</body>
</html>
"""


def section(title: str, *parts: Html) -> Html:
    return Html(f"<section><h2>{escape(title)}</h2>{''.join(parts)}</section>\n")


def block(title: str, *parts: Html) -> Html:
    return Html(f"<div><h3>{escape(title)}</h3>{''.join(parts)}</div>\n")


def columns(*parts: Html) -> Html:
    """Side by side, where the window is wide enough."""
    return Html(f'<div class="columns">{"".join(parts)}</div>')


def note(text: str) -> Html:
    return Html(f'<p class="note">{escape(text)}</p>')


def code(text: str) -> Html:
    """Text to copy, which one click selects."""
    return Html(f'<p class="code"><code>{escape(text)}</code></p>')


def warning(text: str) -> Html:
    return Html(f'<p class="warning">{escape(text)}</p>')


def facts(rows: Iterable[Sequence[str]]) -> Html:
    items = (f"<dt>{escape(name)}</dt><dd>{escape(value)}</dd>" for name, value in rows)
    return Html(f'<dl class="facts">{"".join(items)}</dl>')


def tiles(figures: Iterable[Sequence[str]]) -> Html:
    """Headline figures, each a name, a value and a remark."""
    items = (
        f"<div><dt>{escape(name)}</dt><dd><b>{escape(value)}</b>{escape(remark)}</dd></div>"
        for name, value, remark in figures
    )
    return Html(f'<dl class="tiles">{"".join(items)}</dl>')


def table(rows: Sequence[Sequence[str]], align: str) -> Html:
    """The first row is the heading. `align` has a "<" or a ">" for each column."""

    def line(row: Sequence[str], tag: str) -> str:
        kinds = (' class="text"' if side == "<" else "" for side in align)
        cells = (f"<{tag}{k}>{escape(cell)}</{tag}>" for cell, k in zip(row, kinds, strict=True))
        return f"<tr>{''.join(cells)}</tr>\n"

    head, body = line(rows[0], "th"), "".join(line(row, "td") for row in rows[1:])
    return Html(
        f'<div class="wide"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>'
    )
