/**
 * @import { TableInfo } from "#protocol"
 * @import { Visit } from "./visit.js"
 */
import { CENTS } from "../game/reducer.js";
import { DENOMINATIONS, drawChip } from "../ui/chips.js";
import { button, el, setText } from "../ui/dom.js";

/** Builds the next bet from chips. It keeps the last one, so "Deal" repeats it. */
export class BetSlip extends HTMLElement {
  #visit;
  #table;
  #amount = el("input", { type: "number", min: 0, step: 1, inputmode: "numeric" });
  #deal = el("button", { class: "primary deal" }, "Deal");
  #hint = el("p", { class: "hint", role: "status" });
  #sideBets;

  /** @param {Visit} visit @param {TableInfo} table */
  constructor(visit, table) {
    super();
    this.#visit = visit;
    this.#table = table;
    this.#amount.valueAsNumber = visit.mySeat?.bet || table.min_bet;
    this.#sideBets = table.side_bets.map((info) => ({
      info,
      chips: visit.mySeat?.side_bets[info.name]?.chips ?? 0,
      badge: el("b"),
    }));
  }

  connectedCallback() {
    const chips = DENOMINATIONS.map((value) =>
      button(drawChip(value), () => this.#add(value), { class: "chip-button" }),
    );
    const step = DENOMINATIONS[0];
    const spots = this.#sideBets.map((spot) => {
      const raise = () => {
        spot.chips = Math.min(spot.chips + step, this.#table.max_bet);
        this.update();
      };
      const node = button(spot.info.label, raise, { class: "side-spot", title: `Add ${step}` });
      node.append(" ", spot.badge);
      return node;
    });
    const form = el(
      "form",
      { novalidate: true },
      el("div", { class: "row" }, ...spots),
      el(
        "div",
        { class: "row" },
        ...chips,
        button("Clear", () => this.#clear(), { class: "quiet" }),
      ),
      el(
        "div",
        { class: "row" },
        el("label", { class: "amount" }, "Bet", this.#amount),
        this.#deal,
      ),
    );
    form.addEventListener("input", () => this.update());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const placed = this.#sideBets.filter((spot) => spot.chips);
      const sideBets = Object.fromEntries(placed.map((spot) => [spot.info.name, spot.chips]));
      this.#visit.bet(this.#chips, sideBets);
    });
    this.replaceChildren(form, this.#hint);
  }

  update() {
    const { view, canAct, mySeat } = this.#visit;
    for (const { chips, badge } of this.#sideBets) {
      setText(badge, chips ? String(chips) : "+");
      badge.classList.toggle("placed", chips > 0);
    }
    const problem = this.#problem();
    setText(this.#hint, problem);
    setText(this.#deal, mySeat?.bet && view?.phase === "betting" ? "Change bet" : "Deal");
    this.#deal.disabled = Boolean(problem) || !canAct || view?.phase !== "betting";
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

  /** @param {number} value */
  #add(value) {
    this.#amount.valueAsNumber = Math.min(Math.max(this.#chips, 0) + value, this.#table.max_bet);
    this.update();
  }

  #clear() {
    this.#amount.valueAsNumber = 0;
    for (const spot of this.#sideBets) spot.chips = 0;
    this.update();
  }
}
customElements.define("charlie-bet-slip", BetSlip);
