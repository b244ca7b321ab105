/**
 * Reads a game's events into what lies on the table.
 * @import { GameEvent } from "#protocol"
 */

/** @typedef {{type: "trump_turned", card: string, cards_left: number}} TrumpTurned */
/** @typedef {{type: "trick_won", seat: number, cards: string[], points: number, cards_left: number}} TrickWon */
/** @typedef {GameEvent | TrumpTurned | TrickWon} BriscolaEvent */

/** A card, `null` for one that is face down, or `undefined` for a gap. @typedef {string | null | undefined} Held */
/** @typedef {{seat: number, card: string}} Play */
/** @typedef {{plays: Play[], winner: number | null, points: number}} Trick */

/** @returns {Trick} */
const newTrick = () => ({ plays: [], winner: null, points: 0 });

/** The table after some events. A card keeps its place in a hand, and a drawn one fills the gap. */
export class Position {
  /** @type {Record<number, Held[]>} */
  hands = {};
  /** @type {Record<number, number>} */
  points = {};
  /** Each seat's winnings in cents, once the game is over. @type {Record<number, number>} */
  nets = {};
  /** @type {string | null} */
  trump = null;
  /** The stock, with the turned card. */
  cardsLeft = 0;
  trick = newTrick();
  /** @type {Trick | null} */
  lastTrick = null;

  /** @param {BriscolaEvent[]} log */
  constructor(log) {
    for (const event of log) this.#apply(event);
  }

  /** @param {BriscolaEvent} event */
  #apply(event) {
    // A finished trick is gathered up when anything else happens.
    if (this.trick.winner !== null) [this.lastTrick, this.trick] = [this.trick, newTrick()];
    switch (event.type) {
      case "match_started":
        for (const seat of event.seats) [this.hands[seat], this.points[seat]] = [[], 0];
        break;
      case "trump_turned":
        [this.trump, this.cardsLeft] = [event.card, event.cards_left];
        break;
      case "cards":
        if (event.seat !== null) this.#take(this.hands[event.seat], event.cards);
        break;
      case "moved":
        this.#play(event.seat, event.action);
        break;
      case "trick_won":
        Object.assign(this.trick, { winner: event.seat, points: event.points });
        this.points[event.seat] += event.points;
        break;
      case "settled":
        this.nets[event.seat] = event.net_cents;
    }
  }

  /** @param {Held[]} hand @param {(string | null)[]} cards all that it now holds, the newest last */
  #take(hand, cards) {
    for (const card of cards.slice(hand.filter((held) => held !== undefined).length)) {
      const gap = hand.indexOf(undefined);
      hand[gap < 0 ? hand.length : gap] = card;
      if (this.trump) this.cardsLeft -= 1;
    }
  }

  /** @param {number} seat @param {string} card */
  #play(seat, card) {
    const hand = this.hands[seat];
    hand[hand.includes(card) ? hand.indexOf(card) : hand.lastIndexOf(null)] = undefined;
    this.trick.plays.push({ seat, card });
  }
}
