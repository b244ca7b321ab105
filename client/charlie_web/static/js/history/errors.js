/**
 * Counting, betting and playing errors apart, each with its trend.
 * @import { Errors, ErrorTally, HistorySummary, Stretch } from "#protocol"
 */
import { counted, formatChips } from "../game/words.js";
import { el } from "../ui/dom.js";
import { signedAmount } from "./wording.js";

/** Each kind's title, and what is checked for it. @type {[keyof Errors, string, string][]} */
const KINDS = [
  ["counting", "Counting", "answer"],
  ["betting", "Betting", "bet"],
  ["playing", "Playing", "decision"],
];
const WHEN = new Intl.DateTimeFormat("en-US", {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/** @param {ErrorTally} tally */
const rate = ({ wrong, checked }) => (checked ? wrong / checked : 0);
/** @param {ErrorTally} tally */
const percent = (tally) => `${Math.round(100 * rate(tally))}%`;

/** The share that was wrong in each stretch, as bars. @param {ErrorTally[]} tallies */
function drawTrend(tallies) {
  const checked = tallies.filter((tally) => tally.checked);
  if (checked.length < 2) return el("p", { class: "muted" }, "Play on to see a trend.");
  const highest = Math.max(...tallies.map(rate), 0.1);
  const bars = tallies.map((tally) => {
    const bar = el("span", { class: tally.checked ? (tally.wrong ? "wrong" : "clean") : "" });
    bar.style.setProperty("--share", String(rate(tally) / highest));
    if (tally.checked) bar.title = `${tally.wrong} of ${tally.checked} wrong`;
    return bar;
  });
  const [first, last] = [checked[0], checked[checked.length - 1]].map(percent);
  const label = `Share wrong, oldest first: ${checked.map(percent).join(", ")}`;
  return el(
    "figure",
    {},
    el("div", { class: "history-trend", role: "img", "aria-label": label }, ...bars),
    el("figcaption", { class: "muted" }, `${first} wrong at first, ${last} lately`),
  );
}

/** @param {Stretch[]} trend */
function trendTable(trend) {
  /** @param {ErrorTally} tally */
  const cell = ({ wrong, checked, cost_cents }) =>
    checked
      ? el(
          "td",
          {},
          `${wrong} of ${checked}`,
          el("small", { class: "muted" }, `cost ${formatChips(cost_cents)}`),
        )
      : el("td", {}, "–");
  const titles = ["From", ...KINDS.map(([, title]) => title)];
  const rows = trend.map(({ first_at, rounds, errors }) => {
    const length = el("small", { class: "muted" }, counted(rounds, "round"));
    const when = el("th", { scope: "row" }, WHEN.format(first_at), length);
    return el("tr", {}, when, ...KINDS.map(([kind]) => cell(errors[kind])));
  });
  const head = el("tr", {}, ...titles.map((title) => el("th", { scope: "col" }, title)));
  const table = el("table", {}, el("thead", {}, head), el("tbody", {}, ...rows));
  return el("details", {}, el("summary", {}, "Errors over time, in figures"), table);
}

/** @param {HistorySummary} summary */
export function errorsByKind({ errors, trend }) {
  const cards = KINDS.map(([kind, title, noun]) => {
    const { checked, wrong, cost_cents } = errors[kind];
    const invitation =
      kind === "playing"
        ? "No decisions yet."
        : "Turn on the coach at a table to have these marked.";
    const figures = [
      el("p", { class: "history-figure" }, signedAmount(-cost_cents)),
      el("p", {}, `${wrong} wrong of ${counted(checked, noun)}`),
      drawTrend(trend.map((stretch) => stretch.errors[kind])),
    ];
    const content = checked ? figures : [el("p", { class: "muted" }, invitation)];
    return el(
      "div",
      { role: "group", "aria-label": `${title} errors` },
      el("h3", {}, title),
      ...content,
    );
  });
  return el("div", { class: "history-errors" }, el("div", {}, ...cards), trendTable(trend));
}
