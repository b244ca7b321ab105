/** @import { Standing } from "#protocol" */

/** Steps of this many degrees keep the hues of any run of entrants far apart. */
const GOLDEN_ANGLE = 137.508;
const GOLD_HUE = 43;

/**
 * Gives a node its entrant's colour, which is the same in the standings and on the charts.
 * @template {Element} Node
 * @param {Node} node @param {Standing} standing
 */
export function coloured(node, { number }) {
  const hue = (GOLD_HUE + (number - 1) * GOLDEN_ANGLE) % 360;
  if (node instanceof HTMLElement || node instanceof SVGElement) {
    node.style.setProperty("--entrant", `hsl(${hue.toFixed()} 80% 72%)`);
  }
  return node;
}
