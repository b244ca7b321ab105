import { button, el } from "../ui/dom.js";

/** A dialog that goes through a past round step by step. A subclass writes `draw`. */
export class ReplayDialog extends HTMLElement {
  caption = el("p", { class: "replay-caption", role: "status" });
  #dialog = el("dialog", { class: "replay", "aria-label": "Replay" });
  #at = 0;
  #timer = 0;
  /** @type {number[]} */
  #pausesMs = [];
  #slider = el("input", { type: "range", min: 0, "aria-label": "Position in the round" });
  #toggle = button("Play", () => (this.#timer ? this.#pause() : this.#play()), {
    class: "primary",
    autofocus: true,
  });

  /** @param {string} table its name @param {string[]} terms @param {HTMLElement} felt */
  layOut(table, terms, felt) {
    const dialog = this.#dialog;
    const title = el("h2", {}, "Replay at ", el("bdi", {}, table));
    dialog.append(
      el(
        "div",
        { class: "history-head" },
        el("div", {}, title, el("p", { class: "muted" }, terms.join(" · "))),
        button("Close", () => dialog.close(), { class: "quiet" }),
      ),
      felt,
      el(
        "div",
        { class: "replay-controls" },
        this.caption,
        this.#slider,
        el(
          "div",
          { class: "row" },
          button("Back", () => this.#seek(this.#at - 1), { "aria-keyshortcuts": "ArrowLeft" }),
          this.#toggle,
          button("Step", () => this.#seek(this.#at + 1), { "aria-keyshortcuts": "ArrowRight" }),
        ),
      ),
    );
    this.#slider.addEventListener("input", () => this.#seek(this.#slider.valueAsNumber));
    dialog.addEventListener("keydown", (event) => this.#onKey(event));
    dialog.addEventListener("close", () => this.remove());
    this.replaceChildren(dialog);
  }

  connectedCallback() {
    // A doubled click asks for two.
    if (this.previousElementSibling instanceof ReplayDialog) this.remove();
    else this.#dialog.showModal();
  }

  disconnectedCallback() {
    this.#pause();
  }

  /** Shows the first step. @param {number[]} pausesMs how long playing rests on each step */
  begin(pausesMs) {
    this.#pausesMs = pausesMs;
    this.#slider.max = String(this.#last);
    this.#seek(0);
  }

  /** Fills the felt and the caption. @param {number} _step @param {number} _before the step on show */
  draw(_step, _before) {
    throw new Error("a subclass draws its game");
  }

  get #last() {
    return this.#pausesMs.length - 1;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const goal = { ArrowLeft: this.#at - 1, ArrowRight: this.#at + 1, Home: 0, End: this.#last }[
      event.key
    ];
    if (goal === undefined || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    this.#seek(goal);
  }

  /** @param {number} step */
  #seek(step) {
    this.#pause();
    this.#show(Math.max(0, Math.min(step, this.#last)));
  }

  #play() {
    this.#show(this.#at === this.#last ? 0 : this.#at + 1);
    if (this.#at === this.#last) return this.#pause();
    this.#toggle.textContent = "Pause";
    this.#timer = setTimeout(() => this.#play(), this.#pausesMs[this.#at]);
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#toggle.textContent = "Play";
  }

  /** @param {number} step */
  #show(step) {
    // There are no steps while a game's own view is still loading.
    if (this.#last < 0) return;
    this.draw(step, this.#at);
    this.#at = step;
    this.#slider.value = String(step);
    this.#slider.ariaValueText = `Step ${step + 1} of ${this.#pausesMs.length}`;
  }
}
