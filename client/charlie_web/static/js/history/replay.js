/** @import { RoundReplay } from "#protocol" */
import { headlineRules } from "../game/words.js";
import { button, el } from "../ui/dom.js";
import { drawTable } from "./replay-felt.js";
import { stepsOf } from "./steps.js";

const CARD_MS = 700;
const VERDICT_MS = 2400;

/** A dialog that goes through a past round card by card. */
export class Replay extends HTMLElement {
  #replay;
  #steps;
  #at = 0;
  #timer = 0;
  #felt = el("div", {
    class: "replay-felt",
    tabindex: 0,
    role: "group",
    "aria-label": "The table",
  });
  #caption = el("p", { class: "replay-caption", role: "status" });
  #slider = el("input", { type: "range", min: 0, "aria-label": "Position in the round" });
  #toggle = button("Play", () => (this.#timer ? this.#pause() : this.#play()), {
    class: "primary",
    autofocus: true,
  });

  /** @param {RoundReplay} replay */
  constructor(replay) {
    super();
    this.#replay = replay;
    this.#steps = stepsOf(replay);
  }

  connectedCallback() {
    // A doubled click asks for two.
    if (this.previousElementSibling instanceof Replay) return this.remove();
    const { round, rules } = this.#replay;
    const dialog = el("dialog", { class: "replay", "aria-label": "Replay" });
    const title = el("h2", {}, "Replay at ", el("bdi", {}, round.table));
    dialog.append(
      el(
        "div",
        { class: "history-head" },
        el("div", {}, title, el("p", { class: "muted" }, headlineRules(rules).join(" · "))),
        button("Close", () => dialog.close(), { class: "quiet" }),
      ),
      this.#felt,
      el(
        "div",
        { class: "replay-controls" },
        this.#caption,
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
    this.#slider.max = String(this.#last);
    this.#slider.addEventListener("input", () => this.#seek(this.#slider.valueAsNumber));
    dialog.addEventListener("keydown", (event) => this.#onKey(event));
    dialog.addEventListener("close", () => this.remove());
    this.replaceChildren(dialog);
    this.#show(0);
    dialog.showModal();
  }

  disconnectedCallback() {
    this.#pause();
  }

  get #last() {
    return this.#steps.length - 1;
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
    const wait = this.#steps[this.#at].verdict ? VERDICT_MS : CARD_MS;
    this.#timer = setTimeout(() => this.#play(), wait);
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#toggle.textContent = "Play";
  }

  /** @param {number} step */
  #show(step) {
    const { view, text, handId, verdict } = this.#steps[step];
    this.#at = step;
    this.#felt.replaceChildren(
      ...drawTable(
        view,
        this.#replay.round.boxes.map(({ seat }) => seat),
        handId,
      ),
    );
    this.#caption.textContent = verdict ? `${verdict.right ? "✓" : "✗"} ${text}` : text;
    this.#caption.dataset.verdict = verdict ? (verdict.right ? "right" : "wrong") : "";
    this.#slider.value = String(step);
    this.#slider.ariaValueText = `Step ${step + 1} of ${this.#steps.length}`;
  }
}
customElements.define("charlie-replay", Replay);
