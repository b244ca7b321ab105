/**
 * @import { Proof } from "../game/fairness.js"
 * @import { CheckWords } from "../proofs/check-sheet.js"
 */

/** What the sheet "Verify shoe" says. @type {CheckWords<Proof>} */
export const SHOE_WORDS = {
  noun: "shoe",
  how:
    "At each shuffle the house publishes a commitment: a fingerprint of the cards' order. When " +
    "the shoe is finished it reveals the order, and your browser checks it.",
  scope:
    "A match shows that the order was fixed before the deal. It does not show that the shuffle " +
    "was random, or that the house did not look.",
  waiting: "Stay until the next shuffle, when this shoe's order is revealed.",
  isRevealed: (proof) => proof.order.length > 0,
  cardsSeen: (proof) => proof.dealt.length,
};
