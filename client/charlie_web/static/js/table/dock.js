/**
 * @import { Action, TableInfo, TableView } from "#protocol"
 * @import { Visit } from "./visit.js"
 */
import { ACTION_NAMES } from "../game/words.js";
import { session } from "../net/session.js";
import { button, el, setText } from "../ui/dom.js";
import { GuestName } from "../ui/guest-name.js";
import { BetSlip } from "./bet-slip.js";
import { Clock } from "./clock.js";
import { promptFor } from "./commentary.js";
import { ACTION_KEYS } from "./shortcuts.js";

const UNUSABLE = ":disabled, [hidden], [hidden] *";

/** The player's controls, under the felt. */
export class Dock extends HTMLElement {
  #visit;
  #allows;
  #slip;
  #prompt = el("p", { class: "prompt", role: "status" });
  #clock = new Clock();
  #plays = el("div", { class: "plays row" });
  #name = new GuestName(() => this.#sit.click());
  #sit = button("Sit down", () => this.#visit.sit(this.#name.value), { class: "primary" });
  #sitOut = button("Sit out", () => this.#visit.sitOut(!this.#visit.mySeat?.away), {
    class: "quiet",
  });
  #restake = button("Take a fresh stake", () => this.#visit.restake(), { class: "primary" });
  #takeBack = button("Stop autoplay", () => this.#visit.autoplay(null), {
    class: "primary",
    "aria-keyshortcuts": "O",
  });
  #actions = /** @type {Action[]} */ (Object.keys(ACTION_NAMES)).map((action) => ({
    action,
    node: button(ACTION_NAMES[action], () => this.#play(action), {
      class: `play ${action}`,
      "aria-keyshortcuts": ACTION_KEYS[action],
    }),
  }));
  /** The play button that had the focus until it was disabled. @type {HTMLElement | null} */
  #resting = null;
  #welcomed = false;

  /**
   * @param {Visit} visit @param {TableInfo} table
   * @param {object} hooks
   * @param {(action: Action) => Promise<boolean>} hooks.allows asked before every play
   * @param {(chip?: {from: Element, value: number}) => void} hooks.drafted the next bet changed
   */
  constructor(visit, table, { allows, drafted }) {
    super();
    this.#visit = visit;
    this.#allows = allows;
    this.#slip = new BetSlip(visit, table, drafted);
  }

  connectedCallback() {
    this.tabIndex = -1;
    this.role = "group";
    this.ariaLabel = "Controls";
    this.#plays.replaceChildren(...this.#actions.map(({ node }) => node));
    this.replaceChildren(
      el("div", { class: "row prompt-row" }, this.#prompt, this.#clock, this.#sitOut),
      this.#slip,
      this.#plays,
      el(
        "div",
        { class: "row offers" },
        this.#name,
        this.#sit,

        this.#restake,
        this.#takeBack,
      ),
    );
  }

  /** The chips of the bet being made up. */
  get draft() {
    return this.#slip.hidden ? 0 : this.#slip.draft;
  }

  /**
   * @param {TableInfo} table @param {TableView} view
   * @param {Element | null} focused what had the focus before the page began to change
   */
  update(table, view, focused) {
    const visit = this.#visit;
    const { mySeat, superseded, canAct } = visit;
    const playing = view.phase === "playing";
    const inRound = playing && Boolean(mySeat?.hands.length);
    const broke = Boolean(session.player?.broke) && !inRound;
    const handsOff = superseded || Boolean(mySeat?.autoplay);

    setText(this.#prompt, promptFor(visit, view));
    const seconds = playing ? table.turn_seconds : table.bet_seconds;
    this.#clock.update(visit.link === "live" ? visit.deadline : null, seconds);
    this.#sit.hidden = Boolean(mySeat) || superseded || broke;
    this.#name.hidden = this.#sit.hidden || Boolean(session.token);
    setText(this.#sitOut, mySeat?.away ? "I'm back" : "Sit out");
    this.#sitOut.hidden = !mySeat || inRound || handsOff;
    this.#sitOut.disabled = !canAct;
    this.#restake.hidden = !broke || superseded;
    this.#takeBack.hidden = !mySeat?.autoplay || superseded;
    this.#sit.disabled = this.#restake.disabled = this.#takeBack.disabled = !canAct;
    this.#slip.hidden = !mySeat || playing || handsOff || (broke && visit.belowMinimum);
    this.#slip.update();
    this.#plays.hidden = !inRound || handsOff;
    this.#updatePlays(table);
    if (!inRound) this.#resting = null;
    this.#keepFocus(focused);
  }

  /** @param {Action} action */
  async #play(action) {
    const turn = this.#visit.myTurn?.turn;
    if (turn === undefined || !(await this.#allows(action))) return;
    // The clock may have ended that decision while the player read a warning.
    if (this.#visit.myTurn?.turn === turn) this.#visit.play(action);
  }

  /**
   * A button that goes away must not send the keyboard back to the top of the page. The dock holds
   * the focus, and hands it on when there is an obvious next button.
   * @param {Element | null} focused
   */
  #keepFocus(focused) {
    const adrift = focused === document.body && !this.#welcomed;
    this.#welcomed = true;
    if (!adrift && focused !== this && !focused?.matches(UNUSABLE)) return;
    if (focused instanceof HTMLElement && focused.matches(".play")) this.#resting = focused;
    const obvious = [this.#resting, ...this.querySelectorAll("button.primary")];
    const next = obvious.find((node) => node && !node.matches(UNUSABLE)) ?? this;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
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
