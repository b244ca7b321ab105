/**
 * Checks each deal at a guest game's table.
 * @import { CheckWords } from "./check-sheet.js"
 * @import { DealProof } from "./deal-proof.js"
 */
import { Audit } from "../game/audit.js";
import { DealWitness, flawInDeal } from "./deal-proof.js";

const MISMATCH = "A deal failed its check. “Verify deal” has the details.";
const WITHHELD = "the round ended, and the table did not open this deal";

/** @type {CheckWords<DealProof>} */
export const DEAL_WORDS = {
  noun: "deal",
  how:
    "Before a round the house seals each card apart, and publishes a commitment to the seals. " +
    "Afterwards it opens the cards that you saw dealt, and your browser checks them.",
  scope:
    "A match shows that those cards were fixed before the deal. It says nothing of cards that " +
    "stay sealed, nor that the shuffle was random, or that the house did not look.",
  waiting: "Stay until this round ends, when your cards are opened.",
  isRevealed: (proof) => proof.seals.length > 0,
  cardsSeen: (proof) => new Set(proof.seen.flatMap(({ places }) => places)).size,
};

/** @param {(notice: string) => void} tell is given the news of a deal that fails */
export function watchDeals(tell) {
  const witness = new DealWitness();
  const audit = new Audit(witness, flawInDeal, WITHHELD);
  audit.addEventListener("mismatch", () => tell(MISMATCH));
  return { witness, audit };
}
