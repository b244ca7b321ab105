/**
 * A player's progress in the drills. The house works out the schedule and keeps an account's; this
 * browser keeps a visitor's. Only changes are sent, each with an id, so tabs never undo each other.
 * @import { Bests, Review, Schedule } from "#protocol"
 */
import { preferences } from "../net/preferences.js";
import { session } from "../net/session.js";
import { newId, recall, recallJson, remember } from "../net/storage.js";
import { outboxOf, RELEASED_BESTS, releasedSchedules, VISITOR, VISITOR_SCHEDULE } from "./held.js";

/**
 * `at_table` is the part of a query that says how a table's rules and offers differed from the preset's.
 * @typedef {{preset: string, cards: string, upcard: string, at_table?: string}} Spot
 * @typedef {{id: string, spot?: Spot, right?: boolean, best?: [keyof Bests, number]}} Change
 * @typedef {{table_mistakes?: boolean, dropped?: Spot[]}} Extras
 */

const MOST_AT_A_TIME = 200;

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

/** The query that deals a spot again. @param {Spot} spot */
export const queryFor = ({ preset, cards, upcard, at_table }) =>
  [new URLSearchParams({ preset, cards, upcard }), at_table].filter(Boolean).join("&");

/** @param {string} owner @returns {Change[]} */
function waiting(owner) {
  const changes = recallJson(outboxOf(owner));
  return Array.isArray(changes) ? changes.filter((change) => change?.id) : [];
}

/** @param {string} owner @param {Change[]} changes */
const keepWaiting = (owner, changes) =>
  remember(outboxOf(owner), changes.length ? JSON.stringify(changes) : null);

/** @param {unknown} value */
const isSchedule = (value) => value instanceof Object && !Array.isArray(value);

/** Fires "change" whenever the house has answered. */
class Progress extends EventTarget {
  /** @type {Schedule | null} */
  #schedule = null;
  #scheduleOwner = "";
  #queue = Promise.resolve();

  get #owner() {
    return session.player?.player_id ?? VISITOR;
  }

  get #current() {
    return this.#scheduleOwner === this.#owner ? this.#schedule : null;
  }

  /** Those still to learn. Mistakes made at a table come back under any preset. @param {string} preset */
  open(preset) {
    return (this.#current?.reviews ?? []).filter(
      (review) => !review.learnt && (review.preset === preset || review.at_tables),
    );
  }

  /** Waits for the answers that are on their way. @param {string} preset @returns {Promise<Review | undefined>} */
  async due(preset) {
    await this.#queue;
    const due = this.open(preset).filter((review) => review.due <= (this.#current?.answered ?? 0));
    return due.sort((a, b) => a.step - b.step || a.due - b.due).at(0);
  }

  /** @param {keyof Bests} drill */
  best(drill) {
    return this.#current?.bests[drill] ?? 0;
  }

  /** @param {Omit<Change, "id">} change an answer, or a streak or time that may be a best */
  record(change) {
    keepWaiting(this.#owner, [...waiting(this.#owner), { id: newId(), ...change }]);
    return this.sync();
  }

  /** Sends all that waits here. What fails to arrive waits for the next time. @param {Extras} extras */
  sync(extras = {}) {
    this.#queue = this.#queue.then(() => this.#send(extras)).catch(() => {});
    return this.#queue;
  }

  /** @param {Extras} extras @returns {Promise<void>} */
  async #send(extras) {
    // With a token whose account is not known yet, nothing here can be filed under it.
    if (session.token && !session.player) return;
    const owner = this.#owner;
    const owners = [...new Set([VISITOR, owner])];
    const changes = owners.flatMap(waiting).slice(0, MOST_AT_A_TIME);
    const visitors = recall(VISITOR_SCHEDULE);
    const released = releasedSchedules(owner).map((key) => preferences.get(key, null));
    const streaks = Object.entries(RELEASED_BESTS).map(([drill, key]) => [
      drill,
      preferences.get(key, 0),
    ]);
    const releasedBests = streaks.filter(([, streak]) => streak);
    const held = [recallJson(VISITOR_SCHEDULE), ...released].filter(isSchedule);
    const bests = changes.flatMap(({ best }) => (best ? [best] : []));
    /** @type {Schedule} */
    const schedule = await session.request("POST", "/drills/schedule", {
      held: releasedBests.length ? [...held, { bests: Object.fromEntries(releasedBests) }] : held,
      answers: changes.filter((change) => change.spot),
      bests: bests.map((best) => Object.fromEntries([best])),
      ...extras,
    });
    // Another tab has stored a visitor's schedule meanwhile, so this one would lack its answers.
    if (recall(VISITOR_SCHEDULE) !== visitors) return this.#send(extras);
    remember(VISITOR_SCHEDULE, owner === VISITOR ? JSON.stringify(schedule) : null);
    const sent = new Set(changes.map(({ id }) => id));
    for (const each of owners) {
      keepWaiting(
        each,
        waiting(each).filter(({ id }) => !sent.has(id)),
      );
    }
    for (const key of [...releasedSchedules(owner), ...Object.values(RELEASED_BESTS)]) {
      preferences.forget(key);
    }
    this.#schedule = schedule;
    this.#scheduleOwner = owner;
    this.dispatchEvent(new Event("change"));
  }
}

export const progress = new Progress();
