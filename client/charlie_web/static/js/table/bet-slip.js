/**
 * @import { TableInfo } from "#protocol"
 * @import { Bet } from "../game/hands.js"
 * @import { Visit } from "./visit.js"
 */
import { betOf, isSameBet } from "../game/hands.js";
import { CENTS } from "../game/reducer.js";
import { DENOMINATIONS, drawChip } from "../ui/chips.js";
import { button, el, setText } from "../ui/dom.js";
import { playSound } from "../ui/sound.js";
import { recallSlip, rememberSlip } from "./saved-slip.js";

/** Builds the next bet from chips. It keeps the last one, so "Deal" repeats it. */
export class BetSlip extends HTMLElement {
  #visit;
  #table;
  #amount = el("input", { type: "number", min: 0, step: 1, inputmode: "numeric" });
  #deal = el("button", { class: "primary deal", "aria-keyshortcuts": "Enter" }, "Deal");
  #hint = el("p", { class: "hint", role: "status" });
  #rebet = button("Rebet", () => this.#restore(), { class: "quiet", "aria-keyshortcuts": "B" });
  #sideBets;
  #drafted;
  /** The last bet placed. @type {Bet | null} */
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
    const { mySeat } = visit;
    const saved = recallSlip(table.id);
    // Only a seat that is still held shows that this is a reload. A new stay starts small.
    const bet = mySeat?.bet ? betOf(mySeat) : mySeat && saved.draft;
    this.#last = saved.last;
    this.#amount.valueAsNumber = bet?.chips ?? table.min_bet;
    this.#sideBets = table.side_bets.map((info) => ({
      info,
      chips: bet?.side_bets[info.name] ?? 0,
      badge: el("b"),
    }));
  }

  connectedCallback() {
    const chips = DENOMINATIONS.map((value, index) => {
      const attributes = { class: "chip-button", "aria-keyshortcuts": index + 1 };
      const node = button(drawChip(value), () => this.#add(value, node), attributes);
      return node;
    });
    const step = DENOMINATIONS[0];
    const spots = this.#sideBets.map((spot) => {
      const raise = () => {
        spot.chips = Math.min(spot.chips + step, this.#table.max_bet);
        playSound("chip");
        this.#drafted();
      };
      const node = button(spot.info.label, raise, { class: "side-spot", title: `Add ${step}` });
      node.append(" ", spot.badge);
      return node;
    });
    const form = el(
      "form",
      { novalidate: true },
      el(
        "div",
        { class: "row rack" },
        ...chips,
        button("Clear", () => this.#set(0, {}), { class: "quiet", "aria-keyshortcuts": "X" }),
        this.#rebet,
        el("label", { class: "amount" }, "Bet", this.#amount),
      ),
      el("div", { class: "row" }, ...spots, this.#deal),
    );
    form.addEventListener("input", () => this.#drafted());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#visit.bet(this.#bet);
    });
    this.replaceChildren(form, this.#hint);
  }

  update() {
    const { view, canAct, mySeat, unplacedBet } = this.#visit;
    if (mySeat?.bet) this.#last = betOf(mySeat);
    if (mySeat && canAct) rememberSlip(this.#table.id, { draft: this.#bet, last: this.#last });
    this.#rebet.disabled = !this.#last;
    for (const { chips, badge } of this.#sideBets) {
      setText(badge, chips ? String(chips) : "+");
      badge.classList.toggle("placed", chips > 0);
    }
    const problem = this.#problem();
    const made = unplacedBet ?? (mySeat?.bet && view?.phase === "betting" ? this.#last : null);
    const stands =
      made && !isSameBet(made, this.#bet)
        ? `Your bet of ${made.chips} stands. Change it, or sit out.`
        : "";
    setText(this.#hint, stands && !this.#chips ? stands : `${problem} ${stands}`.trim());
    const changing = Boolean(made);
    setText(this.#deal, changing ? "Change bet" : "Deal");
    this.#deal.classList.toggle("changing", changing);
    this.#deal.disabled = Boolean(problem) || !canAct || view?.phase === "playing";
  }

  /** The main bet, as far as it can be shown in chips. */
  get draft() {
    return Math.min(Math.max(Math.floor(this.#chips), 0), this.#table.max_bet);
  }

  /** @returns {Bet} */
  get #bet() {
    const placed = this.#sideBets.filter((spot) => spot.chips);
    const side_bets = Object.fromEntries(placed.map((spot) => [spot.info.name, spot.chips]));
    return { chips: this.#chips, side_bets };
  }

  get #chips() {
    return this.#amount.valueAsNumber || 0;
  }

  #problem() {
    const { min_bet, max_bet } = this.#table;
    const chips = this.#chips;
    if (!Number.isInteger(chips)) return "A bet is a whole number of chips.";
    if (chips < min_bet || chips > max_bet) return `Bets here run from ${min_bet} to ${max_bet}.`;
    const total = this.#sideBets.reduce((sum, spot) => sum + spot.chips, chips);
    const affordable = total * CENTS <= (this.#visit.mySeat?.balance_cents ?? 0);
    return affordable ? "" : "That is more than your bankroll.";
  }

  /** @param {number} value @param {Element} from */
  #add(value, from) {
    this.#amount.valueAsNumber = Math.min(Math.max(this.#chips, 0) + value, this.#table.max_bet);
    playSound("chip");
    this.#drafted({ from, value });
  }

  #restore() {
    if (this.#last) this.#set(this.#last.chips, this.#last.side_bets);
  }

  /** @param {number} chips @param {Record<string, number>} sideBets */
  #set(chips, sideBets) {
    this.#amount.valueAsNumber = chips;
    for (const spot of this.#sideBets) spot.chips = sideBets[spot.info.name] ?? 0;
    playSound("chip");
    this.#drafted();
  }
}
customElements.define("charlie-bet-slip", BetSlip);
