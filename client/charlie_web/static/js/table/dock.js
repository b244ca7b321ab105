/**
 * @import { Action, TableInfo, TableView } from "#protocol"
 * @import { Visit } from "./visit.js"
 */
import { BaseDock } from "../base-table/base-dock.js";
import { ACTION_NAMES } from "../game/words.js";
import { button, el } from "../ui/dom.js";
import { BetSlip } from "./bet-slip.js";
import { promptFor } from "./commentary.js";
import { ACTION_KEYS } from "./shortcuts.js";

/** A blackjack player's controls, under the felt. */
export class Dock extends BaseDock {
  #visit;
  #allows;
  slip;
  #plays = el("div", { class: "plays" });
  #actions = /** @type {Action[]} */ (Object.keys(ACTION_NAMES)).map((action) => ({
    action,
    node: button(ACTION_NAMES[action], () => this.#play(action), {
      class: `play ${action}`,
      "aria-keyshortcuts": ACTION_KEYS[action],
    }),
  }));

  /**
   * @param {Visit} visit @param {TableInfo} table
   * @param {object} hooks
   * @param {(action: Action) => Promise<boolean>} hooks.allows asked before every play
   * @param {(chip?: {from: Element, value: number}) => void} hooks.drafted the next bet changed
   */
  constructor(visit, table, { allows, drafted }) {
    super(visit);
    this.#visit = visit;
    this.#allows = allows;
    this.slip = new BetSlip(visit, table, drafted);
    this.#plays.append(...this.#actions.map(({ node }) => node));
    this.layOut(this.slip, this.#plays);
    this.messages.append(this.slip.hint);
  }

  /**
   * @param {TableInfo} table @param {TableView} view
   * @param {Element | null} focused what had the focus before the page began to change
   */
  update(table, view, focused) {
    const visit = this.#visit;
    const { mySeat } = visit;
    const playing = view.phase === "playing";
    const inRound = playing && Boolean(mySeat?.hands.length);
    const prompt = () => (mySeat ? promptFor(visit, view, mySeat) : "");
    this.updateCommon({ inRound, maySitOut: !inRound, prompt });
    this.slip.hidden = playing || !this.mayBet;
    this.slip.update();
    this.#plays.hidden = !inRound || this.handsOff;
    this.#updatePlays(table);
    this.keepFocus(focused, inRound);
  }

  /** @param {Action} action */
  async #play(action) {
    const turn = this.#visit.myTurn?.turn;
    if (turn === undefined || !(await this.#allows(action))) return;
    // The clock may have ended that decision while the player read a warning.
    if (this.#visit.myTurn?.turn === turn) this.#visit.play(action);
  }

  /** @param {TableInfo} table */
  #updatePlays({ rules }) {
    const offered = this.#visit.myTurn?.actions ?? [];
    for (const { action, node } of this.#actions) {
      const aboutInsurance = action === "insure" || action === "decline";
      const neverHere =
        (action === "surrender" && rules.surrender === "none") ||
        (action === "split" && rules.max_hands === 1);
      node.hidden = neverHere || aboutInsurance !== offered.includes("insure");
      node.disabled = !offered.includes(action);
    }
  }
}
customElements.define("charlie-dock", Dock);
