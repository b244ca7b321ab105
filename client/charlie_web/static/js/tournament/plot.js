/** @import { Standing } from "#protocol" */
import { el, svg } from "../ui/dom.js";
import { coloured } from "./colour.js";

/** A field this small has every name written beside the plot, and a larger one its leaders'. */
const SMALL_FIELD = 10;
const LEADERS = 6;
/** The least distance between two names, in percent of the plot's height. */
const NAME_GAP = 11;

/**
 * @typedef {object} Axis
 * @property {number} from
 * @property {number} to
 * @property {number[]} levels the values that are marked
 * @property {(value: number) => string} text
 */

/** @typedef {{standing: Standing, points: number[][]}} Series A line, or with one point a dot. */

/**
 * Draws entrants as lines or dots. Positions are percentages, so text keeps its size at any width.
 * @param {object} plot
 * @param {Series[]} plot.series best first
 * @param {Axis} plot.across
 * @param {Axis} plot.up
 * @param {number} plot.baseline the value on `up` that gets a dashed line
 * @param {string} plot.description for those who cannot see it
 */
export function drawPlot({ series, across, up, baseline, description }) {
  /** @param {Axis} axis @param {number} value */
  const share = ({ from, to }, value) => Math.round((1e4 * (value - from)) / (to - from)) / 100;
  /** @param {number} value */
  const yOf = (value) => 100 - share(up, value);
  /** @param {number} value @param {string} kind */
  const rule = (value, kind) =>
    svg("line", { class: kind, x2: "100%", y1: `${yOf(value)}%`, y2: `${yOf(value)}%` });
  const mostNamed = series.length <= SMALL_FIELD ? SMALL_FIELD : LEADERS;
  const placed = series.map(({ standing, points }, index) => {
    const spots = points.map(([x, y]) => [share(across, x), yOf(y)]);
    const [x, y] = spots[spots.length - 1];
    return { standing, spots, x, y, kind: index < mostNamed ? "named" : "unnamed" };
  });
  const named = placed.slice(0, mostNamed).sort((a, b) => a.y - b.y);
  const heights = spreadOut(named.map(({ y }) => y));
  // The leaders are drawn last, so that they lie on top.
  placed.reverse();
  const traces = placed.map(({ standing, spots, kind }) =>
    coloured(svg("polyline", { class: `trace ${kind}`, points: spots.join(" ") }), standing),
  );
  const picture = svg(
    "svg",
    {},
    ...up.levels.flatMap((level) => [
      rule(level, "level"),
      svg("text", { class: "up", dx: "-0.6em", y: `${yOf(level)}%` }, up.text(level)),
    ]),
    ...across.levels.map((level) =>
      svg("text", { x: `${share(across, level)}%`, y: "100%", dy: "1.3em" }, across.text(level)),
    ),
    rule(baseline, "baseline"),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...traces),
    ...named.map(({ standing, x, y }, index) => {
      const ends = { x1: `${x}%`, y1: `${y}%`, x2: "103%", y2: `${heights[index]}%` };
      return coloured(svg("line", { class: "pointer", ...ends }), standing);
    }),
    ...placed.map(({ standing, x, y, kind }) => {
      const spot = { class: kind, cx: `${x}%`, cy: `${y}%`, r: "0.3em" };
      return coloured(svg("circle", spot, svg("title", {}, standing.name)), standing);
    }),
  );
  const names = named.map(({ standing }, index) => {
    const name = coloured(el("span", {}, el("bdi", {}, standing.name)), standing);
    name.style.top = `${heights[index]}%`;
    return name;
  });
  const plot = el(
    "div",
    { class: "plot", role: "img", "aria-label": description },
    picture,
    ...names,
  );
  const digits = Math.max(...up.levels.map((level) => up.text(level).length));
  plot.style.setProperty("--digits", String(digits));
  return plot;
}

/** Moves heights apart until names at them do not overlap. @param {number[]} heights in order */
function spreadOut(heights) {
  let above = -Infinity;
  return heights.map((height, index) => {
    const lowest = 100 - NAME_GAP * (heights.length - 1 - index);
    above = Math.min(Math.max(height, above + NAME_GAP), lowest);
    return above;
  });
}
