/**
 * The proof of a guest game's deal, and its check: the twin of `charlie.core.deal_proofs`.
 * @import { GameEvent, MatchView, Opening } from "#protocol"
 * @import { Sighting } from "./sightings.js"
 */
import { canHash, sha256 } from "../game/fairness.js";
import { Sightings } from "./sightings.js";

/**
 * @typedef {object} DealProof
 * @property {number} version
 * @property {string} commitment
 * @property {number} places
 * @property {string[]} seals
 * @property {Opening[]} openings
 * @property {Sighting[]} seen
 */

const VERSION = 1;
const HEX = /^[0-9a-f]+$/;

/** Why the proof fails, or "". The hashes are left out unless `canHash`. @param {DealProof} proof */
export async function flawInDeal(proof) {
  if (proof.version !== VERSION) return `this page cannot check version ${proof.version} of deals`;
  return (canHash() && (await wrongHash(proof))) || wrongCard(proof);
}

/** @param {DealProof} proof */
async function wrongHash({ commitment, places, seals, openings }) {
  const isWellFormed = seals.length === places && seals.every((seal) => HEX.test(seal));
  if (!isWellFormed || (await sha256(seals.join(" "))) !== commitment) {
    return "the seals do not hash to the commitment";
  }
  for (const { place, card, salt } of openings) {
    if (!HEX.test(salt) || (await sha256(`${salt}:${card}`)) !== seals[place - 1]) {
      return `the opening of card ${place} does not match its seal`;
    }
  }
  return "";
}

/** @param {DealProof} proof */
function wrongCard({ openings, seen }) {
  const opened = new Map(openings.map(({ place, card }) => [place, card]));
  for (const { places, cards } of seen) {
    const dealt = `card ${places.join(" and ")} was dealt as ${cards.join(" ")}`;
    const due = places.map((place) => opened.get(place));
    if (due.includes(undefined)) return `${dealt}, but was not opened`;
    if (due.toSorted().join(" ") !== cards.toSorted().join(" ")) {
      return `${dealt}, but was sealed as ${due.join(" ")}`;
    }
  }
  return "";
}

/** Turns what a guest game's table shows into proofs. Fires "change" for any news. */
export class DealWitness extends EventTarget {
  /** The deal in play. @type {DealProof | null} */
  current = null;
  /** The last deal that was opened. @type {DealProof | null} */
  proof = null;
  /** The deals whose round ended without an opening. @type {DealProof[]} */
  withheld = [];
  #sightings = new Sightings();

  /** Starts from a snapshot, or carries on after a lost connection. @param {MatchView} view */
  join({ log, phase }) {
    const events = /** @type {GameEvent[]} */ (log);
    const awaited = this.current?.commitment;
    const goesOn = events.some((e) => e.type === "deal_committed" && e.commitment === awaited);
    this.current = null;
    this.#sightings = new Sightings();
    // A round that was over before this witness came shows nothing about the house.
    if (phase === "playing" || goesOn) for (const event of events) this.see(event);
    if (phase !== "playing") this.#endRound();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {GameEvent} event */
  see(event) {
    const deal = this.current;
    this.#sightings.see(event);
    if (["match_started", "round_ended", "round_voided"].includes(event.type)) {
      this.#endRound();
    } else if (event.type === "deal_committed" && !deal && !this.#sightings.arrivals.length) {
      const { version, commitment, places } = event;
      this.current = { version, commitment, places, seals: [], openings: [], seen: [] };
    } else if (deal && (event.type === "cards_opened" || event.type === "deal_opened")) {
      deal.openings.push(...event.openings);
      if (event.type === "deal_opened") deal.seals = event.seals;
    }
    if (this.current !== deal) this.dispatchEvent(new Event("change"));
  }

  #endRound() {
    const [deal, { seen }] = [this.current, this.#sightings];
    this.current = null;
    this.#sightings = new Sightings();
    if (!deal) return;
    deal.openings.sort((a, b) => a.place - b.place);
    deal.seen = seen.filter(({ places }) => Math.max(...places) <= deal.places);
    if (deal.seals.length) this.proof = deal;
    else this.withheld.push(deal);
  }
}
