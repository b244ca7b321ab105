"""axe-core's audit of a page."""

from functools import cache
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# Colours are judged at rest, not halfway through a fade.
AUDIT = """async () => {
  const ending = document.getAnimations().filter((a) => a.effect.getTiming().duration < 3000
    && a.effect.getTiming().iterations !== Infinity);
  await Promise.allSettled(ending.map((animation) => animation.finished));
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.html} ${n.failureSummary}`));
}"""


@cache
def _source():
    assert SOURCE.exists(), "axe-core is missing: run `make test` or `npm install`"
    return SOURCE.read_text(encoding="utf-8")


def assert_accessible(page):
    """No serious or critical violation, and no sideways scrolling."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_source())
    violations = page.evaluate(AUDIT)
    assert not violations, "\n".join(violations)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
