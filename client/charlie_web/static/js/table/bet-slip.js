/**
 * @import { TableInfo } from "#protocol"
 * @import { Visit } from "./visit.js"
 */
import { CENTS } from "../game/reducer.js";
import { DENOMINATIONS, drawChip } from "../ui/chips.js";
import { button, el, setText } from "../ui/dom.js";
import { playSound } from "../ui/sound.js";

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
  /** The last bet placed. @type {{chips: number, sideBets: Record<string, number>} | null} */
  #last = null;

  /**
   * @param {Visit} visit @param {TableInfo} table
   * @param {(chip?: {from: Element, value: number}) => void} drafted told of each change
   */
  constructor(visit, table, drafted) {
    super();
    this.#drafted = drafted;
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
      const placed = this.#sideBets.filter((spot) => spot.chips);
      const sideBets = Object.fromEntries(placed.map((spot) => [spot.info.name, spot.chips]));
      this.#visit.bet(this.#chips, sideBets);
    });
    this.replaceChildren(form, this.#hint);
  }

  update() {
    const { view, canAct, mySeat } = this.#visit;
    if (mySeat?.bet) {
      const placed = Object.entries(mySeat.side_bets).map(([name, { chips }]) => [name, chips]);
      this.#last = { chips: mySeat.bet, sideBets: Object.fromEntries(placed) };
    }
    this.#rebet.disabled = !this.#last;
    for (const { chips, badge } of this.#sideBets) {
      setText(badge, chips ? String(chips) : "+");
      badge.classList.toggle("placed", chips > 0);
    }
    const problem = this.#problem();
    setText(this.#hint, problem);
    const changing = Boolean(mySeat?.bet) && view?.phase === "betting";
    setText(this.#deal, changing ? "Change bet" : "Deal");
    this.#deal.classList.toggle("changing", changing);
    this.#deal.disabled = Boolean(problem) || !canAct || view?.phase !== "betting";
  }

  /** The main bet, as far as it can be shown in chips. */
  get draft() {
    return Math.min(Math.max(Math.floor(this.#chips), 0), this.#table.max_bet);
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
    if (this.#last) this.#set(this.#last.chips, this.#last.sideBets);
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
