/** @import { CountPlay, Habit, PastRound, Verdict } from "#protocol" */
import { countName } from "../coach/system.js";
import { ACTION_NAMES, botTitle, formatChips, formatNet, titled } from "../game/words.js";
import { signed } from "../trainer/counting.js";
import { el } from "../ui/dom.js";

/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10" };
/** @type {Record<string, string>} */
const COUNT_NAMES = { "hi-lo": "true count", ko: "running count" };

/** Such as "Hard 16 against 10". @param {Habit | Verdict} cell */
export function cellName({ row, column }) {
  if (row === "insurance") return "Offered insurance";
  const hand = row.replace(/^pair (.)/, (_, rank) => `pair of ${RANKS[rank] ?? rank}s`);
  return `${hand[0].toUpperCase()}${hand.slice(1)} against ${RANKS[column] ?? column}`;
}

/** @param {Habit | Verdict} slip */
export function correction(slip) {
  const chose = `You chose ${ACTION_NAMES[slip.played]}`;
  if ("by_system" in slip && slip.by_system) {
    const { system, action, count, index } = slip.by_system;
    const at = `at a ${countName(slip.by_system)} of ${signed(count)}`;
    return `${chose}; ${at}, ${systemName(system)} says ${ACTION_NAMES[action]} (index ${signed(index ?? 0)}).`;
  }
  const judge = "by_count" in slip && slip.by_count ? "your count" : "the chart";
  return `${chose}; ${judge} says ${ACTION_NAMES[slip.chart]}.`;
}

/** A bundled system is named as the bot that plays it is. @param {string} system */
const systemName = (system) =>
  system === "file" ? "your count" : botTitle(system).replace(/ counter$/, "");

/** @param {CountPlay} play */
function countReason({ system, count }) {
  if (count === null) return "it was no worse for the cards left in the shoe";
  const whose = system === "file" ? "your count's" : `the ${systemName(system)}`;
  return `it is ${whose} index play at a ${COUNT_NAMES[system] ?? "count"} of ${signed(count)}`;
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
export function stakesText({ bet, boxes, side_bets }) {
  const main = boxes.length > 1 ? `${bet} on ${boxes.length} boxes` : bet;
  return [main, ...side_bets.map(({ name, chips }) => `${chips} on ${sideBetTitle(name)}`)].join(
    " + ",
  );
}

/** @param {number} cents */
export const signedAmount = (cents) =>
  el(
    "strong",
    { class: `history-amount ${["down", "", "up"][Math.sign(cents) + 1]}` },
    formatNet(cents),
  );
