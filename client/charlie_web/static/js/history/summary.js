/** @import { Habit, HistorySummary } from "#protocol" */
import { counted, formatChips } from "../game/words.js";
import { button, el } from "../ui/dom.js";
import { cellName, correction, signedAmount } from "./wording.js";

/** @param {string} label @param {Node | string} value @param {string} note */
export const tile = (label, value, note) =>
  el(
    "div",
    { class: "panel" },
    el("dt", {}, label),
    el("dd", { class: "history-figure" }, value),
    el("dd", { class: "muted" }, note),
  );

/** @param {HistorySummary} summary */
export function statTiles({ rounds, bet_cents, net_cents, decisions, right_decisions, split }) {
  // Rounded down, so that 100% means no mistake at all.
  const accuracy = decisions ? `${Math.floor((1000 * right_decisions) / decisions) / 10}%` : "–";
  return el(
    "dl",
    { class: "history-tiles" },
    tile("Result", signedAmount(net_cents), "won or lost in all"),
    tile("Rounds", rounds.toLocaleString("en-US"), `${formatChips(bet_cents)} bet`),
    tile("Accuracy", accuracy, `${right_decisions} of ${counted(decisions, "decision")}`),
    tile(
      "Mistakes",
      signedAmount(split.mistakes_cents),
      counted(decisions - right_decisions, "wrong play"),
    ),
  );
}

/** @param {HistorySummary} summary */
export function resultSplit({ split, net_cents }) {
  /** @type {[string, string, number][]} */
  const parts = [
    ["The game's edge", "What the chart expects", split.edge_cents],
    ["Mistakes", "What wrong plays cost", split.mistakes_cents],
    ["Luck", "How the cards fell", split.luck_cents],
  ];
  if (split.side_bets_cents) parts.push(["Side bets", "As they paid", split.side_bets_cents]);
  const largest = Math.max(1, ...parts.map(([, , cents]) => Math.abs(cents)));
  const rows = parts.map(([name, meaning, cents]) => {
    const bar = el("span", { class: `history-bar ${cents < 0 ? "down" : "up"}` });
    bar.style.setProperty("--share", String(Math.abs(cents) / largest));
    const label = el("span", {}, name, el("small", { class: "muted" }, meaning));
    return el("li", {}, label, bar, signedAmount(cents));
  });
  const total = el("li", {}, el("strong", {}, "Result"), el("span"), signedAmount(net_cents));
  return el("ul", { class: "history-split" }, ...rows, total);
}

/** @param {Habit[]} habits @param {(roundId: number) => unknown} replay */
export function habitsList(habits, replay) {
  if (!habits.length) return el("p", {}, "None. You have not made a wrong play.");
  const rows = habits.map((habit) =>
    el(
      "li",
      {},
      el(
        "span",
        {},
        `${cellName(habit)}, ${habit.times === 1 ? "once" : `${habit.times} times`}`,
        el("small", { class: "muted" }, correction(habit)),
      ),
      signedAmount(-habit.cost_cents),
      button("Replay", () => replay(habit.round_id), {
        class: "quiet",
        "aria-label": `Replay the latest: ${cellName(habit)}`,
      }),
    ),
  );
  const drill = el("a", { href: "/drill" }, "Practise these in the drill");
  return el("div", {}, el("ol", { class: "history-habits" }, ...rows), drill);
}
