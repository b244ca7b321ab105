/** @import { HandView } from "#protocol" */
import { totalOf } from "../game/hands.js";
import { formatNet, OUTCOME_NAMES, totalName } from "../game/words.js";
import { drawCard } from "../ui/card.js";
import { el, reconcile, setText } from "../ui/dom.js";

/** The class that colours a result. @param {number | null} cents */
export const toneOf = (cents) => (cents ? (cents > 0 ? "won" : "lost") : "");

/** A fan of cards with its total and its result. */
export class Hand extends HTMLElement {
  #cards = el("div", { class: "cards" });
  #total = el("span", { class: "total" });
  #result = el("span");

  connectedCallback() {
    this.replaceChildren(this.#cards, this.#total, this.#result);
  }

  /** @param {HandView} hand @param {boolean} active */
  update({ hand_id, cards, outcome, net_cents, doubled }, active) {
    reconcile(this.#cards, cards, (card, index) => `${index}${card}`, drawCard);
    this.dataset.hand = String(hand_id);
    this.style.setProperty("--count", String(cards.length));
    this.ariaCurrent = active ? "true" : null;
    this.classList.toggle("over", totalOf(cards).total > 21);
    setText(this.#total, totalName(cards));
    const label = outcome ? OUTCOME_NAMES[outcome] : doubled ? "Doubled" : "";
    setText(this.#result, net_cents ? `${label} ${formatNet(net_cents)}` : label);
    this.#result.className = `result ${outcome ?? ""} ${toneOf(net_cents)}`;
  }
}
customElements.define("charlie-hand", Hand);
