import { cardName, counted } from "../game/words.js";
import { DECK_SIZE, hiLoTag, runningCount, signed, trueCount } from "../trainer/counting.js";
import { drawCard } from "../ui/card.js";
import { button, el, field, setText } from "../ui/dom.js";
import { rememberedSelect, Score, verdict } from "./controls.js";

const DECKS = 6;
const TAGS = "Hi-Lo: 2 to 6 count +1, 7 to 9 count 0, and tens and aces count −1.";
/** Milliseconds for each flash. @type {[string, string][]} */
const SPEEDS = [
  ["0", "At my own pace"],
  ["2000", "Slow (2 s)"],
  ["1000", "Steady (1 s)"],
  ["600", "Fast (0.6 s)"],
  ["350", "Expert (0.35 s)"],
];

/** @param {number[]} counts @returns {[string, string][]} */
const cardCounts = (counts) => counts.map((count) => [String(count), counted(count, "card")]);
/** @param {number} limit */
const below = (limit) => Math.floor(Math.random() * limit);

/** @param {number} count */
function drawFromShoe(count) {
  const deck = [..."A23456789TJQK"].flatMap((rank) => [..."shdc"].map((suit) => rank + suit));
  const shoe = Array.from({ length: DECKS }, () => deck).flat();
  return Array.from({ length: count }, () => shoe.splice(below(shoe.length), 1)[0]);
}

/** Flashes cards, then asks for the running count and a true count. */
export class CountingDrill extends HTMLElement {
  #score = new Score("counting");
  #speed = rememberedSelect("drill.speed", SPEEDS, "1000");
  #atATime = rememberedSelect("drill.at-a-time", cardCounts([1, 2, 3, 4]), "1");
  #length = rememberedSelect("drill.length", cardCounts([10, 20, 52, 104]), "20");
  #felt = el("div", { class: "drill-felt counting" });
  #spoken = el("div", { class: "visually-hidden", "aria-live": "assertive" });
  #feedback = el("div", { class: "drill-feedback", role: "status" });
  #recap = el("div");
  #go = button("Start", () => this.#onGo(), { class: "primary" });
  #onGo = () => this.#start();
  #question = el("span");
  // Phones' number pads have no minus sign, so the steppers stand in for it.
  #input = el("input", { type: "number", step: 1, required: true });
  #form = el(
    "form",
    { class: "row drill-answer", hidden: true },
    el("label", { class: "field" }, this.#question, this.#input),
    button("−", () => this.#input.stepDown(), { "aria-label": "One lower" }),
    button("+", () => this.#input.stepUp(), { "aria-label": "One higher" }),
    el("button", { class: "primary" }, "Check"),
  );
  /** @type {(answer: number) => void} */
  #onAnswer = () => {};
  #timer = 0;

  constructor() {
    super();
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#onAnswer(this.#input.valueAsNumber);
    });
    const stage = [this.#felt, this.#spoken, this.#feedback, this.#form, this.#go, this.#recap];
    this.append(
      el("div", { class: "drill-stage" }, ...stage),
      el(
        "div",
        { class: "panel drill-side" },
        this.#score.node,
        field("Speed", this.#speed),
        el(
          "div",
          { class: "pair" },
          field("At a time", this.#atATime),
          field("In all", this.#length),
        ),
        el("p", { class: "muted" }, "With a screen reader, go at your own pace."),
      ),
    );
  }

  connectedCallback() {
    this.#rest();
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }

  #rest() {
    clearTimeout(this.#timer);
    const examples = ["5h", "8s", "Kd"].map(tagged);
    this.#felt.replaceChildren(el("div", { class: "drill-tags" }, ...examples), el("p", {}, TAGS));
    this.#offer("Start", () => this.#start());
  }

  /** @param {string} label @param {() => void} action */
  #offer(label, action) {
    setText(this.#go, label);
    this.#onGo = action;
    this.#go.hidden = false;
    this.#form.hidden = true;
  }

  #start() {
    this.#feedback.replaceChildren();
    this.#recap.replaceChildren();
    this.#flash(drawFromShoe(Number(this.#length.value)), 0);
  }

  /** @param {string[]} cards @param {number} from */
  #flash(cards, from) {
    if (from >= cards.length) return this.#askRunningCount(cards);
    const shown = cards.slice(from, from + Number(this.#atATime.value));
    const to = from + shown.length;
    this.#felt.replaceChildren(
      el("div", { class: "drill-cards" }, ...shown.map((card) => drawCard(card))),
      el("p", { class: "drill-caption" }, `${to} of ${cards.length}`),
    );
    // Ranks alone are quick enough to hear, and a new node has a repeated rank said again.
    const ranks = shown.map((card) => cardName(card).split(" ")[0]);
    this.#spoken.replaceChildren(el("p", {}, ranks.join(", ")));
    const next = () => this.#flash(cards, to);
    const delay = Number(this.#speed.value);
    if (!delay) return this.#offer("Next", next);
    this.#timer = setTimeout(next, delay);
    this.#offer("Stop", () => this.#rest());
  }

  /** @param {string} question @param {string} shown @param {(answer: number) => void} onAnswer */
  #ask(question, shown, onAnswer) {
    this.#felt.replaceChildren(el("p", { class: "drill-question" }, shown));
    this.#spoken.replaceChildren();
    setText(this.#question, question);
    this.#input.ariaDescription = shown;
    this.#onAnswer = onAnswer;
    this.#go.hidden = true;
    this.#form.hidden = false;
    this.#input.value = "";
    this.#input.blur();
    this.#input.focus();
  }

  /** @param {string[]} cards */
  #askRunningCount(cards) {
    const running = runningCount(cards);
    this.#ask("Running count", "What is the running count?", (answer) => {
      this.#judge(answer === running, `The running count is ${signed(running)}`);
      const label = {
        class: "drill-tags",
        role: "group",
        "aria-label": "The cards and their tags",
      };
      this.#recap.replaceChildren(el("div", label, ...cards.map(tagged)));
      this.#askTrueCount(running);
    });
  }

  /** @param {number} running */
  #askTrueCount(running) {
    const decks = (1 + below(2 * DECKS - 2)) / 2;
    const floored = trueCount(running, decks * DECK_SIZE);
    const given = `Running ${signed(running)} with ${counted(decks, "deck")} left.`;
    this.#ask("True count", `${given} What is the true count, rounded down?`, (answer) => {
      this.#judge(answer === floored, `The true count is ${signed(floored)}`);
      const working = `${signed(running)} ÷ ${decks} = ${signed(running / decks, 2)}`;
      this.#feedback.append(el("p", {}, working));
      this.#offer("Go again", () => this.#start());
      this.#go.focus();
    });
  }

  /** @param {boolean} right @param {string} truth */
  #judge(right, truth) {
    this.#score.record(right);
    this.#feedback.replaceChildren(verdict(right, `${right ? "Right" : "No"}. ${truth}`));
  }
}
customElements.define("charlie-counting-drill", CountingDrill);

/** @param {string} card */
const tagged = (card) => el("div", {}, drawCard(card), signed(hiLoTag(card)));
