import { setText } from "../ui/dom.js";

const URGENT_SECONDS = 5;

/** Counts down the seconds to bet or to decide. */
export class Clock extends HTMLElement {
  /** By `performance.now()`. @type {number | null} */
  #deadline = null;
  #seconds = 1;
  #ticker = 0;

  connectedCallback() {
    this.role = "timer";
    this.ariaLabel = "Seconds left";
  }

  disconnectedCallback() {
    clearTimeout(this.#ticker);
  }

  /** @param {number | null} deadline @param {number} seconds the clock's whole time */
  update(deadline, seconds) {
    this.#seconds = seconds;
    this.#deadline = deadline;
    this.hidden = deadline === null;
    this.#tick();
  }

  #tick() {
    clearTimeout(this.#ticker);
    const ms = Math.max((this.#deadline ?? 0) - performance.now(), 0);
    setText(this, String(Math.ceil(ms / 1000)));
    this.style.setProperty("--left", String(ms / 1000 / this.#seconds));
    this.classList.toggle("urgent", ms <= URGENT_SECONDS * 1000);
    if (ms) this.#ticker = setTimeout(() => this.#tick(), ms % 1000);
  }
}
customElements.define("charlie-clock", Clock);
