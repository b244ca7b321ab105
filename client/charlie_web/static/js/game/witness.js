/**
 * @import { ShoeRevealed, TableEvent, TableView } from "#protocol"
 * @import { Proof } from "./fairness.js"
 */
import { shoeSize } from "./composition.js";

/** Turns what a table shows into proofs: the twin of `charlie.blackjack.game.witness`. */
export class Witness extends EventTarget {
  /** The shoe in use. @type {Proof | null} */
  current = null;
  /** The last shoe revealed. @type {Proof | null} */
  proof = null;
  /** The shoes whose reveal fell due, and did not come. @type {Proof[]} */
  withheld = [];
  /** @type {Proof[]} */
  #open = [];
  /** @type {Pick<Proof, "decks" | "composition">} */
  #full = { decks: 0, composition: null };
  #dealt = 0;
  #discardCount = 0;
  /** @type {{shoe: Proof, position: number} | null} */
  #hole = null;
  /** @type {string[] | null} */
  #lastOrder = null;

  /** @param {number} decks @param {TableView} view */
  join(decks, view) {
    this.#open = this.#open.filter((shoe) => shoe.commitment === view.commitment);
    this.#full = { decks, composition: view.composition };
    this.#hole = null;
    const size = view.cards_dealt + view.cards_in_shoe;
    const short = size < shoeSize({ decks }, view) && ["playing", "settled"].includes(view.phase);
    if (!this.#open.length) this.#begin(view.commitment, size, short);
    this.#dealt = view.cards_dealt;
  }

  /** @param {TableEvent} event */
  see(event) {
    if (event.type === "shuffled") {
      if (!event.discards_only) {
        this.#giveUpBefore(this.#open.length);
        this.#full.composition = event.composition;
      }
      this.#begin(event.commitment, event.cards, event.discards_only);
    } else if (event.type === "round_started") {
      this.#giveUpBefore(this.#open.length - (this.current ? 1 : 0));
      this.#hole = null;
    } else if (event.type === "card_dealt" && this.current) {
      const position = ++this.#dealt;
      if (event.card) this.current.dealt.push({ position, card: event.card });
      else this.#hole = { shoe: this.current, position };
    } else if (event.type === "hole_revealed" && this.#hole) {
      this.#hole.shoe.dealt.push({ position: this.#hole.position, card: event.card });
    } else if (event.type === "shoe_revealed") {
      this.#complete(event);
    }
  }

  /** @param {string | null} commitment @param {number} size @param {boolean} discards_only */
  #begin(commitment, size, discards_only) {
    this.current = this.#lastOrder = null;
    this.#dealt = 0;
    this.#discardCount = size;
    if (commitment) {
      const unknown = { salt: "", order: [], dealt: [], discards: null };
      this.current = { version: 1, commitment, ...this.#full, discards_only, ...unknown };
      this.#open.push(this.current);
    }
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} index in the shoes that await their reveal */
  #giveUpBefore(index) {
    if (index <= 0) return;
    this.withheld.push(...this.#open.splice(0, index));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {ShoeRevealed} event */
  #complete({ commitment, salt, cards }) {
    const before = this.#lastOrder;
    this.#lastOrder = cards;
    // Shoes are revealed in turn, and each is held to the hash published before its deal.
    this.#giveUpBefore(this.#open.findIndex((shoe) => shoe.commitment === commitment));
    const [shoe] = this.#open;
    const ranDryEarlier = shoe?.discards_only && !before && shoe.commitment !== commitment;
    if (!shoe || ranDryEarlier) return;
    this.#open.shift();
    this.proof = Object.assign(shoe, { salt, order: cards });
    shoe.dealt.sort((a, b) => a.position - b.position);
    if (shoe.discards_only && before) shoe.discards = before.slice(0, this.#discardCount);
    this.dispatchEvent(new Event("change"));
  }
}
