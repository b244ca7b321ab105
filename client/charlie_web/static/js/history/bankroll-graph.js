/** @import { BankrollPoint } from "#protocol" */
import { counted, formatChips } from "../game/words.js";
import { el, svg } from "../ui/dom.js";

/** Round amounts that enclose `low` to `high` in a few steps. @param {number} low @param {number} high */
export function gridLevels(low, high) {
  const rough = Math.max(high - low, 400) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const steps = Math.max(Math.ceil(high / step) - first, 1);
  return Array.from({ length: steps + 1 }, (_, index) => (first + index) * step);
}

/**
 * Positions are percentages, so the text keeps its size at any width.
 * @param {BankrollPoint[]} points @param {number} netCents the result of the rounds among them
 */
export function drawBankroll(points, netCents) {
  const balances = points.map((point) => point.balance_cents);
  const [low, high] = [Math.min(...balances), Math.max(...balances)];
  const levels = gridLevels(low, high);
  const [bottom, top] = [levels[0], levels[levels.length - 1]];
  const stakes = points.filter((point) => point.fresh_stake).length;
  const rounds = points.length - 1 - stakes;
  let played = -1;
  /** @param {number} cents */
  const yOf = (cents) => (100 * (top - cents)) / (top - bottom);
  const spots = points.map(({ balance_cents, fresh_stake }) => {
    if (!fresh_stake) played += 1;
    return { x: (100 * played) / rounds, y: yOf(balance_cents), fresh: fresh_stake };
  });
  /** @param {number} y @param {string} kind */
  const rule = (y, kind) => svg("line", { class: kind, x2: "100%", y1: `${y}%`, y2: `${y}%` });
  const line = spots.map(({ x, y, fresh }, index) => `${fresh || !index ? "M" : "L"}${x} ${y}`);
  const area = `M0 100${spots.map(({ x, y }) => `L${x} ${y}`).join("")}V100z`;
  const [start, end] = [balances[0], balances[balances.length - 1]].map(formatChips);
  const description =
    `Bankroll over ${counted(rounds, "round")}: from ${start} to ${end} chips, ` +
    `lowest ${formatChips(low)}, highest ${formatChips(high)}` +
    (stakes ? `, with ${counted(stakes, "fresh stake")}` : "");
  const graph = svg(
    "svg",
    { role: "img", "aria-label": description },
    ...levels.flatMap((level) => [
      rule(yOf(level), "level"),
      svg("text", { x: -8, y: `${yOf(level)}%` }, formatChips(level)),
    ]),
    rule(spots[0].y, "start"),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path", { class: "area", d: area }),
      svg("path", { class: "trace", d: line.join("") }),
    ),
    ...spots
      .filter((spot) => spot.fresh)
      .map(({ x, y }) => svg("text", { class: "fresh", x: `${x}%`, y: `${y}%` }, "◆")),
  );
  const key = stakes ? " ◆ is a fresh stake, which does not count as winnings." : "";
  const moved = points
    .slice(1)
    .reduce((sum, point, i) => sum + (point.fresh_stake ? 0 : balances[i + 1] - balances[i]), 0);
  const others = moved === netCents ? "" : " Other games between these rounds moved it too.";
  const caption = `From ${start} (dashed) to ${end} in ${counted(rounds, "round")}.${key}${others}`;
  const figure = el("figure", { class: "history-graph" }, graph);
  figure.append(el("figcaption", { class: "muted" }, caption));
  figure.style.setProperty("--digits", String(formatChips(top).length));
  return figure;
}
