/**
 * @import { SeatView, TableInfo, TableView } from "#protocol"
 * @import { Bet } from "../game/bets.js"
 * @import { BoxState } from "./box.js"
 */
import { boxesOf } from "../game/table-reducer.js";
import { formatChips } from "../game/words.js";
import { el, reconcile, setText } from "../ui/dom.js";
import { Box } from "./box.js";

/**
 * @typedef {object} Scene
 * @property {TableInfo} table
 * @property {TableView} view
 * @property {TableView | null} lastRound
 * @property {SeatView | null} mySeat
 * @property {Bet[]} drafts the player's next bets, while they can be changed
 */

/** One player at the table: their boxes and their name plate. */
export class Seat extends HTMLElement {
  #boxes = el("div", { class: "boxes" });
  #name = el("bdi", { class: "name" });
  #balance = el("span", { class: "balance" });
  #role = el("span", { class: "role" });
  /** @type {Box[]} */
  boxes = [];

  constructor() {
    super();
    const detail = el("span", { class: "detail" }, this.#role, this.#balance);
    this.append(this.#boxes, el("div", { class: "plate" }, this.#name, detail));
  }

  /** @param {SeatView} seat @param {Scene} scene */
  update(seat, scene) {
    const { table, view, lastRound, mySeat } = scene;
    const mine = seat === mySeat;
    this.role = "group";
    this.ariaLabel = mine ? "Your seat" : seat.name;
    this.classList.toggle("mine", mine);
    setText(this.#name, seat.name);
    setText(this.#role, roleOf(seat, mine));
    setText(this.#balance, formatChips(seat.balance_cents));

    const context = { round: (lastRound ?? view).round, table, activeHand: view.turn?.hand_id };
    const drawn = reconcile(
      this.#boxes,
      boxStates(seat, scene),
      (_, index) => String(index),
      () => new Box(),
    );
    for (const [box, state] of drawn) box.update(state, context);
    this.boxes = drawn.map(([box]) => box);
    this.dataset.boxes = String(drawn.length);
    this.classList.toggle("acting", Boolean(this.querySelector(".in-play")));
  }

  /** How many hands, or empty boxes, it must make room for. */
  get spread() {
    return this.boxes.reduce((sum, box) => sum + Math.max(Number(box.dataset.hands), 1), 0);
  }
}
customElements.define("charlie-seat", Seat);

/** @param {Pick<SeatView, "autoplay" | "away" | "bot">} seat @param {boolean} mine */
export function roleOf(seat, mine) {
  if (seat.autoplay) return "Auto";
  if (seat.away) return "Away";
  if (mine) return "You";
  return seat.bot ? "Bot" : "";
}

/**
 * The last round stays on a player's boxes until they bet again.
 * @param {SeatView} seat @param {Scene} scene @returns {BoxState[]}
 */
function boxStates(seat, { view, lastRound, mySeat, drafts }) {
  const live = boxesOf(view, seat.seat);
  const before = lastRound?.seats.find((each) => each.player_id === seat.player_id);
  const betAgain = view.phase === "betting" && seat.bet;
  const shown = lastRound && before && !betAgain ? boxesOf(lastRound, before.seat) : live;
  const next = seat === mySeat ? drafts : [];
  const length = Math.max(live.length, shown.length, next.length);
  return Array.from({ length }, (_, n) => ({ live: live[n], shown: shown[n], draft: next[n] }));
}
