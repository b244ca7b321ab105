/** @import { CountingSystem } from "#protocol" */
import { countStep, countText, sampleCards, tagSum } from "../coach/system.js";
import { taggedCards } from "../coach/tags.js";
import { DECK } from "../game/composition.js";
import { counted } from "../game/words.js";
import { el, field } from "../ui/dom.js";
import { cardCounts, Flashes, rememberedSelect } from "./controls.js";
import { askTrueCount, someDecksLeft } from "./conversion-drill.js";
import { drawn, shoeOf } from "./dealing.js";
import { SystemDrill } from "./system-drill.js";

/** Milliseconds for each flash. @type {[string, string][]} */
const SPEEDS = [
  ["0", "At my own pace"],
  ["2000", "Slow (2 s)"],
  ["1000", "Steady (1 s)"],
  ["600", "Fast (0.6 s)"],
  ["350", "Expert (0.35 s)"],
];

/** Flashes cards, then asks for the running count and a true count. */
export class CountingDrill extends SystemDrill {
  #speed = rememberedSelect("drill.speed", SPEEDS, "1000");
  #flashes = new Flashes(this.felt);
  #length = rememberedSelect("drill.length", cardCounts([10, 20, 52, 104]), "20");
  #timer = 0;

  constructor() {
    super("counting");
    this.felt.after(this.#flashes.spoken);
    const amounts = [field("At a time", this.#flashes.atATime), field("In all", this.#length)];
    this.side.append(
      field("Speed", this.#speed),
      el("div", { class: "pair" }, ...amounts),
      el("p", { class: "muted" }, "With a screen reader, go at your own pace."),
    );
  }

  /** @param {CountingSystem} system */
  begin(system) {
    this.halt();
    const start = `With ${counted(system.decks, "deck")}, ${system.title} starts at ${countText(system.initial)}.`;
    this.felt.replaceChildren(taggedCards(system, sampleCards(system)), el("p", {}, start));
    this.offer("Start", () => this.#start(system));
  }

  halt() {
    clearTimeout(this.#timer);
  }

  /** @param {CountingSystem} system */
  #start(system) {
    this.clear();
    const length = Number(this.#length.value);
    const decks = Math.max(system.decks, Math.ceil(length / DECK.length));
    this.#flash(system, drawn(shoeOf(decks), length), 0);
  }

  /** @param {CountingSystem} system @param {string[]} cards @param {number} from */
  #flash(system, cards, from) {
    if (from >= cards.length) return this.#askRunningCount(system, cards);
    const to = this.#flashes.show(system, cards, from);
    const next = () => this.#flash(system, cards, to);
    const delay = Number(this.#speed.value);
    if (!delay) return this.offer("Next", next);
    this.#timer = setTimeout(next, delay);
    this.offer("Stop", () => this.begin(system));
  }

  /** @param {CountingSystem} system @param {string[]} cards */
  #askRunningCount(system, cards) {
    const running = system.initial + tagSum(system, cards);
    const again = () => this.offer("Go again", () => this.#start(system));
    const question = { label: "Running count", description: "What is the running count?" };
    this.#flashes.spoken.replaceChildren();
    this.ask({ ...question, step: countStep(system), start: system.initial }, (answer) => {
      this.judge(answer === running, `The running count is ${countText(running)}`);
      this.recap.replaceChildren(taggedCards(system, cards));
      if (system.true_count) askTrueCount(this, system, running, someDecksLeft(system), again);
      else again();
    });
  }
}
customElements.define("charlie-counting-drill", CountingDrill);
