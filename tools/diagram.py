"""The architecture diagram: who drives a table session, and what the session drives."""

from html import escape
from typing import NamedTuple

WIDTH, HEIGHT, BOX_HEIGHT = 900, 520, 70
OUTSIDE, SHARED, GAME = "#f1f1f1", "#dcebfa", "#ddf2e0"


class Box(NamedTuple):
    """A part of the product. `x` is its middle, and `y` its top."""

    x: int
    y: int
    width: int
    colour: str
    title: str
    detail: str


BOXES = {
    "clients": Box(400, 20, 280, OUTSIDE, "Browser, SDK, terminal", "client/"),
    "commands": Box(740, 20, 280, OUTSIDE, "Commands and the lab", "cli/, lab/"),
    "store": Box(110, 140, 180, SHARED, "Ledger", "store/"),
    "house": Box(400, 140, 280, SHARED, "A Dealer for each table", "api/, protocol/, house/"),
    "headless": Box(
        740, 140, 280, SHARED, "Simulate, arena, replay", "headless/, blackjack/simulator/"
    ),
    "session": Box(570, 260, 620, SHARED, "One table session, without I/O", "core/session.py"),
    "guest": Box(740, 380, 280, GAME, "A guest game's Match", "any package, through charlie.games"),
    "round": Box(400, 380, 280, GAME, "Blackjack's Round", "blackjack/game/"),
    "compiled": Box(110, 380, 180, GAME, "Kernel and solver", "tables built from the rules"),
}
ARROWS = [
    ("clients", "house", "HTTP and websockets"),
    ("commands", "headless", ""),
    ("house", "store", "saves"),
    ("house", "session", "steps it between waits"),
    ("headless", "session", "steps it in a loop"),
    ("session", "round", "moves in, events out"),
    ("session", "guest", "moves in, events out"),
    ("compiled", "round", "ask"),
]
KEY = "Blue parts serve every game. Green parts belong to one game, which registers through a hook."


def architecture_svg() -> str:
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}"'
        ' font-family="sans-serif" fill="#222">',
        '<marker id="head" markerWidth="8" markerHeight="8" refX="8" refY="4" orient="auto">'
        '<path d="M0 0L8 4L0 8z"/></marker>',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        *map(_box, BOXES.values()),
        *(_arrow(BOXES[start], BOXES[end], label) for start, end, label in ARROWS),
        _text(WIDTH // 2, HEIGHT - 30, 14, KEY),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _text(x: int, y: int, size: int, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}">{escape(text)}</text>'


def _box(box: Box) -> str:
    return (
        f'<rect x="{box.x - box.width // 2}" y="{box.y}" width="{box.width}"'
        f' height="{BOX_HEIGHT}" rx="8" fill="{box.colour}" stroke="#666"/>'
        + _text(box.x, box.y + 30, 17, box.title)
        + _text(box.x, box.y + 53, 13, box.detail)
    )


def _arrow(start: Box, end: Box, label: str) -> str:
    if start.y == end.y:
        side, y = (1 if end.x > start.x else -1), start.y + BOX_HEIGHT // 2
        first, last = start.x + side * start.width // 2, end.x - side * end.width // 2
        path, caption = f"M{first} {y}H{last}", _text((first + last) // 2, y - 8, 13, label)
    else:
        x = min(start, end, key=lambda box: box.width).x
        path = f"M{x} {start.y + BOX_HEIGHT}V{end.y}"
        caption = _text(x + 10, end.y - 20, 13, label, "start")
    return f'<path d="{path}" stroke="#222" marker-end="url(#head)"/>{caption}'
