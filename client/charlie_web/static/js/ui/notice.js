import { button, el, setText } from "./dom.js";

/** A line of news at the top of the page, with the buttons that answer it. */
export class Notice extends HTMLElement {
  #text = el("span", { role: "alert" });
  #dismiss;

  /** @param {() => void} dismiss @param {HTMLElement[]} remedies */
  constructor(dismiss, ...remedies) {
    super();
    this.#dismiss = button("Dismiss", dismiss, { class: "quiet" });
    this.className = "notice";
    this.hidden = true;
    this.append(this.#text, ...remedies, this.#dismiss);
  }

  /** @param {string} text "" hides the notice @param {boolean} standing it cannot be dismissed */
  show(text, standing = false) {
    this.hidden = !text;
    this.#dismiss.hidden = standing;
    setText(this.#text, text);
  }
}
customElements.define("charlie-notice", Notice);
