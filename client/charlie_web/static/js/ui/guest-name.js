import { session } from "../net/session.js";
import { el, field } from "./dom.js";

/** Asks a newcomer for a name. It is hidden while the browser has an account. */
export class GuestName extends HTMLElement {
  #input = el("input", { name: "name", autocomplete: "nickname" });
  #field = field("Your name (optional)", this.#input);
  #render = () => {
    this.#field.hidden = Boolean(session.token);
  };

  /** @param {() => unknown} [onEnter] for use outside a form */
  constructor(onEnter) {
    super();
    this.#input.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) onEnter?.();
    });
  }

  get value() {
    return this.#input.value;
  }

  connectedCallback() {
    this.replaceChildren(this.#field);
    session.addEventListener("change", this.#render);
    this.#render();
  }

  disconnectedCallback() {
    session.removeEventListener("change", this.#render);
  }
}
customElements.define("charlie-guest-name", GuestName);
