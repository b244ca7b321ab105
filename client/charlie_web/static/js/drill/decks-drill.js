/** @import { CountingSystem } from "#protocol" */
import { DECK_STEPS, judgedDecks } from "../coach/system.js";
import { drawTray } from "../coach/tray.js";
import { DECK } from "../game/composition.js";
import { counted } from "../game/words.js";
import { field } from "../ui/dom.js";
import { rememberedSelect } from "./controls.js";
import { below } from "./dealing.js";
import { SystemDrill } from "./system-drill.js";

/** @type {[string, string][]} */
const TRAYS = [
  ["notched", "With a notch for each deck"],
  ["plain", "Plain, as in a casino"],
];
/** No shoe is dealt deeper than this. */
const DEEPEST = 0.88;

/** Judging the decks left from the discard tray. */
export class DecksDrill extends SystemDrill {
  #tray = rememberedSelect("drill.tray", TRAYS, "notched");

  constructor() {
    super("decks");
    this.side.append(field("Tray", this.#tray));
  }

  /** @param {CountingSystem} system */
  begin(system) {
    this.#tray.onchange = () => this.begin(system);
    this.clear();
    const { decks, deck_estimate: step, deck_tolerance } = system;
    const shoeCards = decks * DECK.length;
    const discards = 4 + below(shoeCards * DEEPEST - 4);
    const left = shoeCards - discards;
    const description = `How many of the ${decks} decks are left, to the nearest ${DECK_STEPS[step]}?`;
    /** @param {number} answer */
    const mark = (answer) => {
      const [judged, exact] = [judgedDecks(system, left), left / DECK.length];
      const right = answer === judged || Math.abs(answer - exact) <= deck_tolerance;
      const working = `${discards} cards are in the tray, so ${left} are left: ${exact.toFixed(2)} decks.`;
      this.judge(right, `About ${counted(judged, "deck")} left`, working);
      this.felt.firstChild?.replaceWith(drawTray(discards, shoeCards));
      this.offer("Next", () => this.begin(system));
    };
    const tray = drawTray(discards, shoeCards, this.#tray.value === "notched");
    const asked =
      decks > 1 ? description : `How much of the deck is left, to the nearest ${DECK_STEPS[step]}?`;
    this.ask({ label: "Decks left", description: asked, step, start: decks }, mark, tray);
  }
}
customElements.define("charlie-decks-drill", DecksDrill);
