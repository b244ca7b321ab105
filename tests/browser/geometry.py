"""What a table must keep in view, on a screen of any size and in any browser."""

import time

SIZES = [(360, 640), (640, 360), (740, 360), (390, 844), (1440, 900)]

# Lists what is wrong with the screen, given the selectors of what must be wholly in view.
FAULTS = """async (selectors) => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const name = (node) => node.ariaLabel || node.textContent || node.className;
  const rect = (node) => node.getBoundingClientRect();
  const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1
    && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);

  for (const node of [document.documentElement, document.body]) {
    if (node.scrollWidth > innerWidth || node.scrollHeight > innerHeight || node.scrollTop) {
      faults.push(`the page is ${node.scrollWidth} by ${node.scrollHeight}`);
    }
  }
  for (const selector of selectors) {
    if (!all(selector).length) faults.push(`there is no ${selector}`);
    for (const node of all(selector)) {
      const box = rect(node);
      const x = box.left + box.width / 2;
      // A hand's labels lie on its cards, and a round button's edge is its parent's.
      const shows = (y) => {
        const top = document.elementFromPoint(x, y);
        return (node.closest(".pile") ?? node).contains(top) || top === node.parentElement;
      };
      const heights = [box.top + 2, box.top + box.height / 2, box.bottom - 2];
      const seen = box.width && within(box, screen) && heights.every(shows);
      if (!seen) faults.push(`${selector} is out of view: ${name(node)}`);
    }
  }
  for (const node of all("button, select, input, a").filter((each) => rect(each).width)) {
    const { width, height } = rect(node);
    if (Math.min(width, height) < 43.9) faults.push(`${name(node)} is ${width} by ${height}`);
  }
  for (const card of all(".dealer .card, .mine [aria-current] .card")) {
    if (rect(card).width < 28) faults.push(`${name(card)} is only ${rect(card).width} wide`);
  }
  const piles = all("charlie-felt .pile").filter((pile) => rect(pile).width);
  const panels = all(".chart-panel, charlie-trainer > *, .dock, .notice");
  for (const [index, pile] of piles.entries()) {
    const parts = [pile, ...pile.children].map(rect).filter((part) => part.width);
    if (!parts.every((part) => within(part, rect(pile.closest("charlie-felt"))))) {
      faults.push(`the hand ${name(pile)} is off the felt`);
    }
    for (const other of [...piles.slice(index + 1), ...panels]) {
      const covers = overlap(rect(pile), rect(other)) && (piles.includes(other)
        || other.contains(document.elementFromPoint(rect(pile).left + 2, rect(pile).bottom - 2)));
      if (covers) faults.push(`${name(other)} covers the hand ${name(pile)}`);
    }
  }
  return faults;
}"""

DEALER = [".dealer .cards", ".dealer .total"]
PLAYING = [
    *DEALER,
    ".mine [aria-current] .cards",
    ".mine [aria-current] .total",
    ".bankroll",
    ".prompt",
    ".play:not([hidden])",
]
BETTING = [".bankroll", ".mine .bet-circle", ".rack button", ".edits button", ".deal"]


def lasting_faults(page, selectors):
    """The screen's faults, once it has had the chance to finish drawing."""
    deadline = time.monotonic() + 15
    while (faults := page.evaluate(FAULTS, selectors)) and time.monotonic() < deadline:
        pass
    return faults


def assert_fits(page, selectors, sizes=SIZES):
    """At each size the page does not scroll, shows `selectors` and has controls for a thumb."""
    before = page.viewport_size
    faults = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}x{height}: {fault}" for fault in lasting_faults(page, selectors)]
    page.set_viewport_size(before)
    assert not faults, "\n".join(faults)
