/**
 * @import { TableInfo } from "#protocol"
 * @import { Bet } from "../game/bets.js"
 * @import { Visit } from "./visit.js"
 */
import { areSameBets, betsOn, chipsIn } from "../game/bets.js";
import { CENTS } from "../game/reducer.js";
import { DENOMINATIONS, drawChip } from "../ui/chips.js";
import { button, el, setText } from "../ui/dom.js";
import { playSound } from "../ui/sound.js";
import { recallSlip, rememberSlip } from "./saved-slip.js";

/** Builds the next bets from chips, a box at a time. It keeps the last, so "Deal" repeats them. */
export class BetSlip extends HTMLElement {
  #visit;
  #table;
  #amount = el("input", { type: "number", min: 0, step: 1, inputmode: "numeric" });
  #deal = el("button", { class: "primary deal", "aria-keyshortcuts": "Enter" }, "Deal");
  #clear = button("Clear", () => this.#clearBox(), { class: "quiet", "aria-keyshortcuts": "X" });
  #rebet = button("Rebet", () => this.#restore(), { class: "quiet", "aria-keyshortcuts": "B" });
  /** What is wrong with the bets. The dock shows it. */
  hint = el("p", { class: "hint", role: "status" });
  /** The index of the box that chips go to. */
  chosen = 0;
  #sideBets;
  #drafted;
  /** @type {Bet[]} */
  #boxes;
  /** The last bets placed. @type {Bet[] | null} */
  #last;

  /**
   * @param {Visit} visit @param {TableInfo} table
   * @param {(chip?: {from: Element, value: number}) => void} drafted told of each change
   */
  constructor(visit, table, drafted) {
    super();
    this.#drafted = drafted;
    this.#visit = visit;
    this.#table = table;
    const { mySeat, myBoxes } = visit;
    const saved = recallSlip(table);
    // Only a seat that is still held shows that this is a reload. A new stay starts small.
    const bets = mySeat?.bet ? betsOn(myBoxes) : mySeat && saved.draft;
    this.#last = saved.last;
    this.#boxes = bets ?? [{ chips: table.min_bet, side_bets: {} }];
    this.#amount.valueAsNumber = this.#box.chips;
    this.#sideBets = table.side_bets.map((info) => ({ info, badge: el("b") }));
  }

  connectedCallback() {
    const chips = DENOMINATIONS.map((value, index) => {
      const attributes = { class: "chip-button", "aria-keyshortcuts": index + 1 };
      const node = button(drawChip(value), () => this.#add(value, node), attributes);
      return node;
    });
    const spots = this.#sideBets.map(({ info, badge }) => {
      const node = button(el("span", {}, info.label), () => this.#raiseSideBet(info.name), {
        class: "side-spot",
        title: `Add ${DENOMINATIONS[0]}`,
      });
      node.append(" ", badge);
      return node;
    });
    const caption = el("span", { class: "visually-hidden" }, "Bet");
    const form = el(
      "form",
      { novalidate: true },
      el(
        "div",
        { class: "rack" },
        ...chips,
        el("label", { class: "amount" }, caption, this.#amount),
      ),
      el("div", { class: "edits" }, this.#clear, this.#rebet),
      el("div", { class: "side-spots", hidden: !spots.length }, ...spots),
      this.#deal,
    );
    form.addEventListener("input", () => {
      this.#box.chips = this.#amount.valueAsNumber || 0;
      this.#drafted();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#dropEmptyBoxes();
      this.#visit.bet(structuredClone(this.#boxes));
    });
    this.replaceChildren(form);
  }

  update() {
    const { view, canAct, mySeat, myBoxes, unplacedBet } = this.#visit;
    // After a round the further boxes leave before the seat's own bet is cleared.
    if (mySeat?.bet && view?.phase !== "settled") this.#last = betsOn(myBoxes);
    if (mySeat && canAct) rememberSlip(this.#table.id, { draft: this.#boxes, last: this.#last });
    this.#rebet.disabled = !this.#last;
    for (const { info, badge } of this.#sideBets) {
      const chips = this.#box.side_bets[info.name];
      setText(badge, chips ? String(chips) : "+");
      badge.classList.toggle("placed", chips > 0);
    }
    this.#amount.ariaLabel = this.#boxes.length > 1 ? `Bet on box ${this.chosen + 1}` : null;
    setText(this.#clear, this.#clearRemoves ? "Remove" : "Clear");

    const problem = this.#problem();
    const made = unplacedBet?.bets ?? (mySeat?.bet && view?.phase === "betting" && this.#last);
    const stands =
      made && !areSameBets(made, this.#bets)
        ? `Your bet of ${made.map((bet) => bet.chips).join(" + ")} stands. Change it, or sit out.`
        : "";
    const hint = stands && !this.#bets.length ? stands : `${problem} ${stands}`.trim();
    setText(this.hint, this.hidden ? "" : hint);
    setText(this.#deal, made ? "Change bet" : "Deal");
    this.#deal.classList.toggle("changing", Boolean(made));
    this.#deal.disabled = Boolean(problem) || !canAct || view?.phase === "playing";
  }

  /** Each box's bet while it can be changed, as far as it can be shown in chips. @returns {Bet[]} */
  get drafts() {
    return (this.hidden ? [] : this.#boxes).map(({ chips, side_bets }) => ({
      chips: Math.min(Math.max(Math.floor(chips), 0), this.#table.max_bet),
      side_bets,
    }));
  }

  get mayAddBox() {
    return !this.hidden && this.#boxes.length < this.#room;
  }

  addBox() {
    this.#boxes.push({ chips: this.#table.min_bet, side_bets: {} });
    this.choose(this.#boxes.length - 1);
  }

  /** @param {number} index */
  choose(index) {
    this.chosen = index;
    this.#changed();
  }

  get #box() {
    return this.#boxes[this.chosen];
  }

  /** An empty box is not bet on. */
  get #bets() {
    return this.#boxes.filter(isInUse);
  }

  /** How many boxes the player could have now. */
  get #room() {
    return Math.min(this.#table.boxes, this.#visit.placesOnOffer.length);
  }

  get #clearRemoves() {
    return this.#boxes.length > 1 && !isInUse(this.#box);
  }

  #problem() {
    const { min_bet, max_bet } = this.#table;
    const bets = this.#bets;
    for (const box of bets.length ? bets : [this.#box]) {
      const where = this.#boxes.length > 1 ? `Box ${this.#boxes.indexOf(box) + 1}: ` : "";
      if (!Number.isInteger(box.chips)) return `${where}A bet is a whole number of chips.`;
      const isWithin = box.chips >= min_bet && box.chips <= max_bet;
      if (!isWithin) return `${where}Bets here run from ${min_bet} to ${max_bet}.`;
    }
    const room = Math.max(this.#room, 1);
    if (bets.length > room) return `There is room for ${room} of your boxes. Clear one.`;
    const total = bets.reduce((sum, bet) => sum + chipsIn(bet), 0);
    const affordable = total * CENTS <= (this.#visit.mySeat?.balance_cents ?? 0);
    const funds = this.#table.tournament ? "tournament chips" : "bankroll";
    return affordable ? "" : `That is more than your ${funds}.`;
  }

  /** @param {number} value @param {Element} from */
  #add(value, from) {
    this.#box.chips = Math.min(Math.max(this.#box.chips, 0) + value, this.#table.max_bet);
    this.#changed({ from, value });
  }

  /** @param {string} name */
  #raiseSideBet(name) {
    const { side_bets } = this.#box;
    side_bets[name] = Math.min((side_bets[name] ?? 0) + DENOMINATIONS[0], this.#table.max_bet);
    this.#changed();
  }

  #clearBox() {
    if (this.#clearRemoves) this.#boxes.splice(this.chosen, 1);
    else this.#boxes[this.chosen] = { chips: 0, side_bets: {} };
    this.choose(Math.min(this.chosen, this.#boxes.length - 1));
  }

  #dropEmptyBoxes() {
    const bets = this.#bets;
    if (!bets.length || bets.length === this.#boxes.length) return;
    const index = Math.max(bets.indexOf(this.#box), 0);
    this.#boxes = bets;
    this.choose(index);
  }

  #restore() {
    if (!this.#last) return;
    this.#boxes = structuredClone(this.#last);
    this.choose(0);
  }

  /** @param {{from: Element, value: number}} [chip] */
  #changed(chip) {
    this.#amount.valueAsNumber = this.#box.chips;
    playSound("chip");
    this.#drafted(chip);
  }
}
customElements.define("charlie-bet-slip", BetSlip);

/** @param {Bet} bet */
const isInUse = ({ chips, side_bets }) => chips !== 0 || Object.keys(side_bets).length > 0;
