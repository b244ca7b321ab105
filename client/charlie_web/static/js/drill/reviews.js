/**
 * Spaced repetition of missed hands, timed in hands answered and remembered by the browser.
 * @import { MissedHand } from "#protocol"
 */
import { preferences } from "../net/preferences.js";

/**
 * `atTable` is the part of a query that says how a table's rules and offers differed from the
 * preset's. It is absent where they did not, and in what the first release stored.
 * @typedef {{preset: string, cards: string, upcard: string, atTable?: string}} Spot
 * @typedef {Spot & {step: number, due: number, atTables: number}} Review
 */

/** Hands between returns. A right answer moves one step on, and past the last the hand is learnt. */
const GAPS = [2, 6, 15, 40];
const MOST_KEPT = 300;

/** @param {string[]} cards */
const values = (cards) =>
  cards
    .map((card) => ("JQK".includes(card[0]) ? "T" : card[0]))
    .sort()
    .join(" ");

/** @param {{preset: string, cards: string[], upcard: string}} hand @returns {Spot} */
export const spotOf = ({ preset, cards, upcard }) => ({
  preset,
  cards: values(cards),
  upcard: values([upcard]),
});

/** @param {MissedHand} missed @returns {Spot} */
function missedSpot({ preset, cards, upcard, rules = {}, offered = [], from_split }) {
  const query = new URLSearchParams(offered.map((action) => ["offered", action]));
  if (Object.keys(rules).length) query.set("rules", JSON.stringify(rules));
  if (from_split) query.set("from_split", "true");
  return { preset, cards, upcard, atTable: String(query) || undefined };
}

/** The query that deals a spot again. @param {Spot} spot */
export const queryFor = ({ preset, cards, upcard, atTable }) =>
  [new URLSearchParams({ preset, cards, upcard }), atTable].filter(Boolean).join("&");

/** @param {Spot} a @param {Spot} b */
const same = (a, b) => queryFor(a) === queryFor(b);

export class Reviews {
  #key;
  #answered;
  /** @type {Review[]} */
  #reviews;

  /** @param {string} owner Accounts that share a browser keep their own mistakes. */
  constructor(owner) {
    this.#key = `drill.reviews.${owner}`;
    const { answered, reviews } = preferences.get(this.#key, { answered: 0, reviews: [] });
    this.#answered = Number(answered) || 0;
    this.#reviews = (Array.isArray(reviews) ? reviews : []).filter(
      (/** @type {Review | null} */ review) => Number.isFinite(review?.due),
    );
  }

  /** Those still to learn. Mistakes made at a table come back under any preset. @param {string} preset */
  open(preset) {
    return this.#reviews.filter(
      (review) => review.step < GAPS.length && (review.preset === preset || review.atTables),
    );
  }

  /** @param {string} preset */
  due(preset) {
    const due = this.open(preset).filter((review) => review.due <= this.#answered);
    return due.sort((a, b) => a.step - b.step || a.due - b.due).at(0);
  }

  /** @param {Spot} spot @param {boolean} right */
  record(spot, right) {
    this.#answered += 1;
    const review = right ? this.#reviews.find((each) => same(each, spot)) : this.#entry(spot);
    if (review) {
      review.step = right ? review.step + 1 : 0;
      review.due = this.#answered + (GAPS[review.step] ?? 0);
    }
    this.#save();
  }

  /** A hand starts over only if it has been missed at a table since last time. @param {MissedHand[]} mistakes */
  adopt(mistakes) {
    const spots = mistakes.map(missedSpot);
    for (const [index, spot] of spots.entries()) {
      // The first release filed every mistake under its bare preset. Such an entry is corrected
      // and starts over, unless the hand was missed under that very preset too.
      const bare = { ...spot, atTable: undefined };
      const misfiled = this.#reviews.find((each) => each.atTables && same(each, bare));
      const known = this.#reviews.some((each) => same(each, spot));
      if (misfiled && !known && !spots.some((each) => same(each, bare))) {
        Object.assign(misfiled, { atTable: spot.atTable, atTables: 0 });
      }
      const { times } = mistakes[index];
      const review = this.#entry(spot);
      if (times > review.atTables) Object.assign(review, { step: 0, due: this.#answered });
      review.atTables = times;
    }
    this.#save();
  }

  /** @param {Spot} spot */
  drop(spot) {
    this.#reviews = this.#reviews.filter((review) => !same(review, spot));
    this.#save();
  }

  /** @param {Spot} spot */
  #entry(spot) {
    const known = this.#reviews.find((review) => same(review, spot));
    const review = known ?? { ...spot, step: 0, due: this.#answered, atTables: 0 };
    if (!known) this.#reviews.push(review);
    return review;
  }

  #save() {
    this.#reviews = this.#reviews.slice(-MOST_KEPT);
    preferences.set(this.#key, { answered: this.#answered, reviews: this.#reviews });
  }
}
