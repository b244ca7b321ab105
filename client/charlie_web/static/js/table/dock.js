/**
 * @import { Action, TableInfo, TableView } from "#protocol"
 * @import { Visit } from "./visit.js"
 */
import { ACTION_NAMES } from "../game/words.js";
import { session } from "../net/session.js";
import { button, el, setText } from "../ui/dom.js";
import { BetSlip } from "./bet-slip.js";
import { Clock } from "./clock.js";
import { adviceText, promptFor } from "./commentary.js";

/** The player's controls, under the felt. */
export class Dock extends HTMLElement {
  #visit;
  #slip;
  #prompt = el("p", { class: "prompt", role: "status" });
  #clock = new Clock();
  #advice = el("p", { class: "advice", role: "status" });
  #plays = el("div", { class: "plays row" });
  #ask = button("Advice", () => this.#visit.askAdvice(), { class: "outlined ask" });
  #sit = button("Sit down", () => this.#visit.sit(), { class: "primary" });
  #restake = button("Take a fresh stake", () => this.#visit.restake(), { class: "primary" });
  #actions = /** @type {Action[]} */ (Object.keys(ACTION_NAMES)).map((action) => ({
    action,
    node: button(ACTION_NAMES[action], () => this.#visit.play(action), { class: `play ${action}` }),
  }));

  /** @param {Visit} visit @param {TableInfo} table */
  constructor(visit, table) {
    super();
    this.#visit = visit;
    this.#slip = new BetSlip(visit, table);
  }

  connectedCallback() {
    this.tabIndex = -1;
    this.addEventListener("click", dropRepeatedClick, { capture: true });
    this.#plays.replaceChildren(...this.#actions.map(({ node }) => node));
    this.replaceChildren(
      el("div", { class: "row" }, this.#prompt, this.#clock, this.#ask),
      this.#slip,
      this.#plays,
      this.#advice,
      el("div", { class: "row" }, this.#sit, this.#restake),
    );
  }

  /** @param {TableInfo} table @param {TableView} view */
  update(table, view) {
    const visit = this.#visit;
    const { mySeat, superseded, canAct } = visit;
    const focused = document.activeElement;
    const hadFocus = this.contains(focused);
    const playing = view.phase === "playing";
    const inRound = playing && Boolean(mySeat?.hands.length);
    const broke = Boolean(session.player?.broke) && !inRound;

    setText(this.#prompt, promptFor(visit, view));
    this.#clock.update(visit.link === "live" ? visit.deadline : null);
    this.#sit.hidden = Boolean(mySeat) || superseded || broke;
    this.#restake.hidden = !broke || superseded;
    this.#sit.disabled = this.#restake.disabled = !canAct;
    this.#slip.hidden = !mySeat || playing || superseded || (broke && visit.belowMinimum);
    this.#slip.update();
    this.#plays.hidden = !inRound || superseded;
    this.#updatePlays(table);

    // A button that goes away must not send the keyboard back to the top of the page.
    if (hadFocus && focused?.matches(":disabled, [hidden], [hidden] *")) {
      this.focus({ preventScroll: true });
    }
  }

  /** @param {TableInfo} table */
  #updatePlays({ rules, advisor }) {
    const { myTurn } = this.#visit;
    const offered = myTurn?.actions ?? [];
    const advice = this.#visit.advice?.turn === myTurn?.turn ? this.#visit.advice : null;
    for (const { action, node } of this.#actions) {
      const aboutInsurance = action === "insure" || action === "decline";
      const neverHere =
        (action === "surrender" && rules.surrender === "none") ||
        (action === "split" && rules.max_hands === 1);
      node.hidden = neverHere || aboutInsurance !== offered.includes("insure");
      node.disabled = !offered.includes(action);
      node.classList.toggle("advised", advice?.action === action);
    }
    this.#ask.hidden = !advisor || Boolean(this.#plays.hidden);
    this.#ask.disabled = !myTurn;
    setText(this.#advice, advice ? adviceText(advice) : "");
  }
}
customElements.define("charlie-dock", Dock);

/**
 * A near house can offer the next decision between the two halves of a double click.
 * @param {MouseEvent} click
 */
function dropRepeatedClick(click) {
  if (click.detail > 1 && click.target instanceof Element && click.target.matches(".play, .deal")) {
    click.preventDefault();
    click.stopPropagation();
  }
}
