/**
 * The coach's marks in English.
 * @import { Action, CountingSystem, Mark, SystemPlay } from "#protocol"
 */
import { ACTION_NAMES, counted, formatChips } from "../game/words.js";
import { countText } from "./system.js";

/** @typedef {{right: boolean, text: string}} Remark */

/** @param {Mark} mark */
const price = ({ cost_cents }) => (cost_cents ? ` Cost: ${formatChips(cost_cents)} chips.` : "");

/** @param {Mark} mark @param {number} given @returns {Remark} */
export function answerRemark(mark, given) {
  const { kind, right, expected } = mark;
  const name = kind === "running" ? "Running" : "True";
  /** @param {number} value */
  const said = (value) =>
    kind === "decks" ? `${counted(value, "deck")} left` : `${name} count ${countText(value)}`;
  if (right) return { right, text: `${said(kind === "decks" ? expected : given)}.` };
  const wrong = kind === "decks" ? given : countText(given);
  return { right, text: `${said(expected)}, not ${wrong}.${price(mark)}` };
}

/** A right bet is marked without the count, which the player may be keeping. @param {Mark} mark @returns {Remark} */
export function betRemark(mark) {
  if (mark.right) return { right: true, text: "Bet." };
  const due = mark.expected ? `bets ${mark.expected.toLocaleString("en-US")}` : "sits out";
  return { right: false, text: `The ramp ${due} at ${countText(mark.count)}.${price(mark)}` };
}

/** @param {CountingSystem} system @param {SystemPlay} play @param {Action} played @returns {Remark} */
export function playRemark({ title }, { accepted, action, count, index }, played) {
  const indexed = index === null ? "" : ` (index ${countText(index)})`;
  if (accepted.includes(played)) return { right: true, text: `${ACTION_NAMES[played]}${indexed}.` };
  const at = index === null ? "" : ` at ${countText(count)}`;
  return { right: false, text: `${title} says ${ACTION_NAMES[action]}${at}${indexed}.` };
}
