/** An evolution's progress, as two SVG plots. */
import { el, svg } from "../js/ui/dom.js";
import { percent } from "./controls.js";

/**
 * @typedef {{number: number, rounds: number, seconds: number, best_fitness: number,
 *   mean_fitness: number, ev: number}} Generation
 * @typedef {{label: string, kind: string, values: number[]}} Series
 */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 210, 52, 388, 10, 176];
const SMALLEST_GAP = 1e-5;

/** @param {Generation[]} generations @param {number} bestEv */
export function curves(generations, bestEv) {
  const fitness = [
    { label: "Mean fitness", kind: "mean", values: generations.map((g) => g.mean_fitness) },
    { label: "Best fitness", kind: "fittest", values: generations.map((g) => g.best_fitness) },
    { label: "Exact EV", kind: "exact", values: generations.map((g) => g.ev) },
    { label: "Best chart", kind: "goal", values: generations.map(() => bestEv) },
  ];
  const gaps = generations.map((g) => Math.log10(Math.max(bestEv - g.ev, SMALLEST_GAP)));
  const gap = { label: "Percentage points of EV, on a log scale", kind: "exact", values: gaps };
  return [
    plot("Fitness", fitness, 0.01, (value) => percent(value, 0)),
    plot("Behind the best chart", [gap], 1, (power) => String(Number(`1e${power + 2}`))),
  ];
}

/** Round values that enclose a range. @param {number} low @param {number} high @param {number} least */
function ticks(low, high, least) {
  const rough = Math.max((high - low) / 5, least);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step) - first + 1, 2);
  return Array.from({ length }, (_, index) => (first + index) * step);
}

/** @param {string} title @param {Series[]} series @param {number} leastStep @param {(value: number) => string} write */
function plot(title, series, leastStep, write) {
  const all = series.flatMap(({ values }) => values);
  const levels = ticks(Math.min(...all), Math.max(...all), leastStep);
  const numbers = ticks(0, series[0].values.length, 1);
  const [low, high] = [levels[0], levels[levels.length - 1]];
  /** @param {number} number */
  const x = (number) => LEFT + ((RIGHT - LEFT) * number) / numbers[numbers.length - 1];
  /** @param {number} value */
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  /** @param {string} words @param {number} x @param {number} y */
  const text = (words, x, y, anchor = "middle") =>
    svg("text", { x, y, "text-anchor": anchor }, words);
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}, by generation` },
    ...levels.flatMap((level) => [
      svg("path", { class: "grid", d: `M${LEFT} ${y(level)}H${RIGHT}` }),
      text(write(level), LEFT - 6, y(level) + 4, "end"),
    ]),
    ...numbers.map((number) => text(String(number), x(number), BOTTOM + 15)),
    text("Generation", (LEFT + RIGHT) / 2, HEIGHT - 3),
    ...series.map(({ kind, values }) => {
      const points = values.map(
        (value, index) => `${x(index + 1).toFixed(1)},${y(value).toFixed(1)}`,
      );
      // Repeating the first point draws a lone generation as a dot.
      return svg("polyline", { class: kind, points: [points[0], ...points].join(" ") });
    }),
  );
  const legend = series.map(({ label, kind }) => el("li", { class: kind }, label));
  return el(
    "figure",
    { class: "panel plot" },
    el("h2", {}, title),
    picture,
    el("ul", {}, ...legend),
  );
}
