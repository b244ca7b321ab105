/** @import { Rules, TableView } from "#protocol" */
import { shoeSize } from "../game/composition.js";
import { counted } from "../game/words.js";
import { drawCard } from "../ui/card.js";
import { el, setText } from "../ui/dom.js";

/** The shoe, with a gauge of the cards left and the cut card's place among them. */
export class Shoe extends HTMLElement {
  #gauge = el("div", { class: "gauge", role: "img" });
  #left = el("span");

  connectedCallback() {
    this.className = "shoe";
    const box = el("div", { "aria-hidden": "true" }, drawCard(null));
    this.replaceChildren(box, this.#gauge, this.#left);
  }

  /** @param {Rules} rules @param {TableView} view */
  update(rules, view) {
    const { penetration } = rules;
    const cards = view.cards_in_shoe;
    const size = shoeSize(rules, view);
    const toCut = cards - Math.round(size * (1 - penetration));
    this.#gauge.hidden = !cards;
    this.#gauge.style.setProperty("--left", String(Math.min(cards / size, 1)));
    this.#gauge.style.setProperty("--cut", String(1 - penetration));
    this.#gauge.ariaLabel =
      toCut > 0 ? `${counted(toCut, "card")} before the cut card` : "The cut card is out";
    setText(this.#left, cards ? counted(cards, "card") : "");
  }
}
customElements.define("charlie-shoe", Shoe);
