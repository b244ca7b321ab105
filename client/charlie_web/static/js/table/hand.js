/** @import { HandView } from "#protocol" */
import { totalOf } from "../game/hands.js";
import { formatNet, OUTCOME_NAMES, totalName } from "../game/words.js";
import { drawCard } from "../ui/card.js";
import { el, reconcile, setText } from "../ui/dom.js";

/** The class that colours a result. @param {number | null} cents */
export const toneOf = (cents) => (cents ? (cents > 0 ? "won" : "lost") : "");

/** A fan of cards with its total and its result. The style sheet fits it to the room that it has. */
export class Hand extends HTMLElement {
  #cards = el("div", { class: "cards" });
  #soft = el("span", { class: "word" });
  #points = el("span");
  #total = el("span", { class: "total" }, this.#soft, this.#points);
  #outcome = el("span");
  #net = el("span");
  #result = el("span", {}, this.#outcome, this.#net);

  constructor() {
    super();
    this.append(el("div", { class: "pile" }, this.#cards, this.#total, this.#result));
  }

  /** @param {HandView} hand @param {boolean} active */
  update({ hand_id, cards, outcome, net_cents, doubled }, active) {
    reconcile(this.#cards, cards, (card, index) => `${index}${card}`, drawCard);
    this.dataset.hand = String(hand_id);
    this.dataset.tone = toneOf(totalOf(cards).total > 21 ? -1 : net_cents);
    this.style.setProperty("--count", String(cards.length));
    this.ariaCurrent = active ? "true" : null;
    const total = totalName(cards);
    setText(this.#soft, total.replace(/\d+/, ""));
    setText(this.#points, total.replace(/\D+/, ""));
    this.#total.hidden = !total;

    const label = outcome ? OUTCOME_NAMES[outcome] : doubled ? "Doubled" : "";
    setText(this.#outcome, label);
    setText(this.#net, net_cents ? ` ${formatNet(net_cents)}` : "");
    // Where there is room for only one of them, the amount says more than the word.
    this.#outcome.className = net_cents ? "word" : "";
    this.#result.className = `result ${outcome ?? ""} ${toneOf(net_cents)}`;
    this.#result.hidden = !label;
  }
}
customElements.define("charlie-hand", Hand);
