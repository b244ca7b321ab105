/** @import { CountPlay, Habit, PastRound, Verdict } from "#protocol" */
import { ACTION_NAMES, formatChips, formatNet, titled } from "../game/words.js";
import { signed } from "../trainer/counting.js";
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

/** @param {CountPlay} play */
function countReason({ system, count }) {
  if (count === null) return "it was no worse for the cards left in the shoe";
  return system === "hi-lo"
    ? `it is the Hi-Lo index play at a true count of ${signed(count)}`
    : `it is the Knock-Out index play at a running count of ${signed(count)}`;
}

/** @param {Verdict} verdict */
export function verdictText(verdict) {
  const { right, played, chart, cost_cents, count_play } = verdict;
  if (count_play) {
    const usual = `The chart says ${ACTION_NAMES[chart]}.`;
    return `${ACTION_NAMES[played]} was right: ${countReason(count_play)}. ${usual}`;
  }
  if (!right) {
    const price = cost_cents ? ` That costs ${formatChips(cost_cents)} chips on average.` : "";
    return correction(verdict) + price;
  }
  const equal = played === chart ? "" : `, and no worse than the chart's ${ACTION_NAMES[chart]}`;
  return `${ACTION_NAMES[played]} was right${equal}.`;
}

/** @param {string} name such as "perfect-pairs" */
export const sideBetTitle = (name) => titled(name.replaceAll("-", " "));

/** All that was bet before the deal, such as "10 + 5 on Perfect pairs". @param {PastRound} round */
export const stakesText = ({ bet, side_bets }) =>
  [bet, ...side_bets.map(({ name, chips }) => `${chips} on ${sideBetTitle(name)}`)].join(" + ");

/** @param {number} cents */
export const signedAmount = (cents) =>
  el(
    "strong",
    { class: `history-amount ${["down", "", "up"][Math.sign(cents) + 1]}` },
    formatNet(cents),
  );
