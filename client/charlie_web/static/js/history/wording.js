/** @import { Habit, Verdict } from "#protocol" */
import { ACTION_NAMES, formatChips, formatNet } from "../game/words.js";
import { el } from "../ui/dom.js";

/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10" };

/** Such as "Hard 16 against 10". @param {Habit | Verdict} cell */
export function cellName({ row, column }) {
  if (row === "insurance") return "Offered insurance";
  const hand = row.replace(/^pair (.)/, (_, rank) => `pair of ${RANKS[rank] ?? rank}s`);
  return `${hand[0].toUpperCase()}${hand.slice(1)} against ${RANKS[column] ?? column}`;
}

/** @param {Habit | Verdict} slip */
export const correction = ({ played, chart }) =>
  `You chose ${ACTION_NAMES[played]}; the chart says ${ACTION_NAMES[chart]}.`;

/** @param {Verdict} verdict */
export function verdictText(verdict) {
  const { right, played, chart, cost_cents } = verdict;
  if (!right) {
    const price = cost_cents ? ` That costs ${formatChips(cost_cents)} chips on average.` : "";
    return correction(verdict) + price;
  }
  const equal = played === chart ? "" : `, and no worse than the chart's ${ACTION_NAMES[chart]}`;
  return `${ACTION_NAMES[played]} was right${equal}.`;
}

/** @param {number} cents */
export const signedAmount = (cents) =>
  el(
    "strong",
    { class: `history-amount ${["down", "", "up"][Math.sign(cents) + 1]}` },
    formatNet(cents),
  );
