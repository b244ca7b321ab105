/** @import { RoundReplay } from "#protocol" */
import { headlineRules } from "../game/words.js";
import { el } from "../ui/dom.js";
import { ReplayDialog } from "./replay-dialog.js";
import { drawTable } from "./replay-felt.js";
import { stepsOf } from "./steps.js";

const CARD_MS = 700;
const VERDICT_MS = 2400;

/** Goes through a past round of blackjack card by card. */
export class Replay extends ReplayDialog {
  #ownSeats;
  #steps;
  #felt = el("div", {
    class: "replay-felt",
    tabindex: 0,
    role: "group",
    "aria-label": "The table",
  });

  /** @param {RoundReplay} replay */
  constructor(replay) {
    super();
    this.#ownSeats = replay.round.boxes.map(({ seat }) => seat);
    this.#steps = stepsOf(replay);
    this.layOut(replay.round.table, headlineRules(replay.rules), this.#felt);
    this.begin(this.#steps.map(({ verdict }) => (verdict ? VERDICT_MS : CARD_MS)));
  }

  /** @param {number} step */
  draw(step) {
    const { view, text, handId, verdict } = this.#steps[step];
    this.#felt.replaceChildren(...drawTable(view, this.#ownSeats, handId));
    this.caption.textContent = verdict ? `${verdict.right ? "✓" : "✗"} ${text}` : text;
    this.caption.dataset.verdict = verdict ? (verdict.right ? "right" : "wrong") : "";
  }
}
customElements.define("charlie-replay", Replay);
