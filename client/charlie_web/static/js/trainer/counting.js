/** The Hi-Lo count. */

export const DECK_SIZE = 52;

/** @param {string} card */
export const hiLoTag = (card) => ("23456".includes(card[0]) ? 1 : "789".includes(card[0]) ? 0 : -1);

/** @param {string[]} cards */
export const runningCount = (cards) => cards.reduce((sum, card) => sum + hiLoTag(card), 0);

/** The running count for each deck unseen, floored. @param {number} running @param {number} unseen */
export const trueCount = (running, unseen) =>
  Math.floor((running * DECK_SIZE) / Math.max(unseen, 1));

/** @param {number} value */
export function signed(value, digits = 0) {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : (value < 0 ? "−" : "+") + size;
}
