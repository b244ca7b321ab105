/** @import { CountingSystem } from "#protocol" */
import { countStep, countText, roundingWords, trueCount } from "../coach/system.js";
import { drawTray } from "../coach/tray.js";
import { DECK } from "../game/composition.js";
import { counted } from "../game/words.js";
import { signed } from "../trainer/counting.js";
import { el, field } from "../ui/dom.js";
import { rememberedSelect } from "./controls.js";
import { below } from "./dealing.js";
import { SystemDrill } from "./system-drill.js";

/** @type {[string, string][]} */
const GIVEN = [
  ["number", "As a number"],
  ["tray", "As a tray to judge"],
];
/** The true counts that are asked for reach about this far from zero, in the largest tag. */
const REACH = 6;

/** A number of decks that a player might judge to be left. @param {CountingSystem} system */
export const someDecksLeft = ({ decks, deck_estimate: step }) => (1 + below(decks / step)) * step;

/**
 * @param {SystemDrill} drill @param {CountingSystem} system @param {number} running
 * @param {number} decks @param {() => void} after @param {boolean} byEye
 */
export function askTrueCount(drill, system, running, decks, after, byEye = false) {
  const [cards, shoeCards] = [decks * DECK.length, system.decks * DECK.length];
  const due = trueCount(system, running, cards);
  const left = byEye ? ` in a ${system.decks}-deck shoe` : ` with ${counted(decks, "deck")} left`;
  const description = `Running ${countText(running)}${left}. What is the true count, ${roundingWords(system)}?`;
  /** @param {number} answer */
  function mark(answer) {
    const working = `${countText(running)} ÷ ${decks} = ${signed(running / decks, 2)}`;
    drill.judge(answer === due, `The true count is ${signed(due)}`, working);
    after();
  }
  const pictures = byEye ? [drawTray(shoeCards - cards, shoeCards)] : [];
  drill.ask({ label: "True count", description }, mark, ...pictures);
}

/** Turning a running count into a true count. */
export class ConversionDrill extends SystemDrill {
  #given = rememberedSelect("drill.decks-given", GIVEN, "number");

  constructor() {
    super("conversion");
    this.side.append(field("Show the decks", this.#given));
  }

  /** @param {CountingSystem} system */
  begin(system) {
    this.#given.onchange = () => this.begin(system);
    this.clear();
    if (!system.true_count) {
      const why = `${system.title} goes by its running count, so it has nothing to convert.`;
      const advice = el("p", {}, "Change to a balanced system for this drill.");
      return this.felt.replaceChildren(el("p", { class: "drill-question" }, why), advice);
    }
    const decks = someDecksLeft(system);
    const step = countStep(system);
    const level = Math.max(1, ...Object.values(system.tags).map(Math.abs));
    const most = Math.ceil((REACH * level * decks) / step);
    const running = (below(2 * most + 1) - most) * step;
    const next = () => this.offer("Next", () => this.begin(system));
    askTrueCount(this, system, running, decks, next, this.#given.value === "tray");
  }
}
customElements.define("charlie-conversion-drill", ConversionDrill);
