/**
 * Which places of a deal one viewer has seen: the twin of `charlie.core.deal_sightings`.
 * @import { GameEvent } from "#protocol"
 */

/** Cards that were seen, and the places that must hold them. @typedef {{places: number[], cards: string[]}} Sighting */

/** Follows one round. Each card that makes a hand or the table's cards longer takes the next place. */
export class Sightings {
  /** @type {Sighting[]} */
  seen = [];
  /** The face of each place so far, or null if it was hidden. @type {(string | null)[]} */
  arrivals = [];
  /** @type {Map<number | null, number>} */
  #sizes = new Map();
  /** The places of each hand that is still as the opening deal left it. @type {Map<number | null, number[]>} */
  #asDealt = new Map();
  #inOpeningDeal = true;

  /** @param {GameEvent} event */
  see(event) {
    if (event.type === "moved") this.#inOpeningDeal = false;
    if (event.type !== "cards") return;
    const { seat: holder, cards } = event;
    const size = this.#sizes.get(holder) ?? 0;
    const places = this.#asDealt.get(holder) ?? [];
    this.#sizes.set(holder, cards.length);
    this.#asDealt.delete(holder);
    if (cards.length === size) {
      const faces = cards.filter((card) => card !== null);
      const wasHidden = places.some((place) => this.arrivals[place - 1] === null);
      if (wasHidden && faces.length === size) this.seen.push({ places, cards: faces });
    }
    for (const card of cards.slice(size)) {
      const place = this.arrivals.push(card);
      places.push(place);
      if (card) this.seen.push({ places: [place], cards: [card] });
    }
    const isAsDealt = this.#inOpeningDeal && places.length === cards.length && cards.length > size;
    if (isAsDealt) this.#asDealt.set(holder, places);
  }
}
