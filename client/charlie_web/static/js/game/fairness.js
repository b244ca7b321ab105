/** The check of a deal against its shoe's commitment: the twin of `charlie.blackjack.game.fairness`. */
import { copiesOf, DECK } from "./composition.js";

/**
 * @typedef {object} Proof
 * @property {1} version
 * @property {string} commitment
 * @property {number} decks
 * @property {string} salt
 * @property {string[]} order
 * @property {{position: number, card: string}[]} dealt
 * @property {boolean} discards_only
 * @property {string[] | null} discards
 * @property {Record<string, number> | null} composition
 */

/** Browsers offer SHA-256 only over HTTPS and on localhost. */
export const canHash = () => Boolean(crypto.subtle);

/** Why the proof fails, or "". The hash is left out unless `canHash`. @param {Proof} proof */
export async function flawIn(proof) {
  const hash = canHash() ? await wrongHash(proof) : "";
  return [hash, wrongContents(proof), wrongCard(proof)].filter(Boolean).join("; ");
}

/** The hash in hex. It needs `canHash`. @param {string} text */
export async function sha256(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Proof} proof */
async function wrongHash({ salt, order, commitment }) {
  const hex = await sha256(`${salt}:${order.join(" ")}`);
  return hex === commitment ? "" : "the salt and the order do not hash to the commitment";
}

/** @param {Proof} proof */
function wrongContents({ order, decks, discards_only, discards, composition }) {
  if (order.some((card) => !DECK.includes(card)))
    return "the order holds something that is no card";
  for (const card of DECK) {
    const count = (/** @type {string[]} */ cards) => cards.filter((each) => each === card).length;
    const copies = copiesOf(card, decks, composition);
    const due = discards_only ? Math.min(copies, count(discards ?? order)) : copies;
    if (count(order) !== due) return `the order holds ${count(order)} of ${card}, not ${due}`;
  }
  return "";
}

/** @param {Proof} proof */
function wrongCard({ order, dealt }) {
  const wrong = dealt.find(({ position, card }) => order[position - 1] !== card);
  if (!wrong) return "";
  const due = order[wrong.position - 1] ?? "no card";
  return `card ${wrong.position} was dealt as ${wrong.card}, but the order has ${due} there`;
}
