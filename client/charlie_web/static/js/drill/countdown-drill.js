/** @import { CountingSystem } from "#protocol" */
import { countStep, countText, tagSum } from "../coach/system.js";
import { taggedCards } from "../coach/tags.js";
import { DECK } from "../game/composition.js";
import { el, field, setText } from "../ui/dom.js";
import { Flashes } from "./controls.js";
import { drawn } from "./dealing.js";
import { progress } from "./progress.js";
import { SystemDrill } from "./system-drill.js";

/** A whole deck always ends on the same count, so these many cards are held back unseen. */
const HELD_BACK = 3;
const TICK_MS = 100;

/** @param {number} ms */
const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

/** Counting down a deck against the clock. */
export class CountdownDrill extends SystemDrill {
  #flashes = new Flashes(this.felt);
  #clock = el("p", { class: "drill-count", role: "timer" });
  #best = el("p", { class: "muted" });
  #timer = 0;
  #showBest = () => {
    const best = progress.best("countdown_ms");
    setText(this.#best, best ? `Your best time with the right count: ${seconds(best)}.` : "");
  };

  constructor() {
    super("countdown");
    this.felt.after(this.#flashes.spoken);
    this.side.append(field("At a time", this.#flashes.atATime), this.#best);
  }

  /** @param {CountingSystem} system */
  begin(system) {
    progress.addEventListener("change", this.#showBest);
    this.#showBest();
    const how = `Start from 0. Tap the cards or press Enter to go on. ${HELD_BACK} cards are held back, so you cannot know the end.`;
    const title = el("p", { class: "drill-question" }, `Count down a deck by ${system.title}`);
    this.felt.replaceChildren(title, el("p", {}, how));
    this.offer("Start", () => this.#start(system));
  }

  halt() {
    this.#stopClock();
    progress.removeEventListener("change", this.#showBest);
  }

  #stopClock() {
    clearInterval(this.#timer);
    this.felt.onclick = null;
  }

  /** @param {CountingSystem} system */
  #start(system) {
    this.clear();
    const cards = drawn(DECK);
    const held = cards.splice(0, HELD_BACK);
    const started = performance.now();
    const tick = () => setText(this.#clock, seconds(performance.now() - started));
    let shown = 0;
    const next = () => {
      if (shown === cards.length)
        return this.#finish(system, cards, held, performance.now() - started);
      shown = this.#flashes.show(system, cards, shown);
      this.felt.prepend(this.#clock);
    };
    this.#timer = setInterval(tick, TICK_MS);
    this.felt.onclick = next;
    this.offer("Next", next);
    tick();
    next();
  }

  /** @param {CountingSystem} system @param {string[]} cards @param {string[]} held @param {number} ms */
  #finish(system, cards, held, ms) {
    this.#stopClock();
    this.#flashes.spoken.replaceChildren();
    const running = tagSum(system, cards);
    const description = `${seconds(ms)}. What is the running count?`;
    this.ask({ label: "Running count", description, step: countStep(system) }, (answer) => {
      const [right, best] = [answer === running, progress.best("countdown_ms")];
      const time = `${seconds(ms)}${right && (!best || ms < best) ? ", your best time" : ""}.`;
      const whole = `The cards held back bring the deck to ${countText(tagSum(system, DECK))}.`;
      this.judge(right, `The running count is ${countText(running)}`, `${time} ${whole}`);
      if (right) progress.record({ best: ["countdown_ms", Math.ceil(ms)] });
      this.felt.replaceChildren(el("p", {}, "Held back"), taggedCards(system, held));
      this.offer("Go again", () => this.#start(system));
    });
  }
}
customElements.define("charlie-countdown-drill", CountdownDrill);
