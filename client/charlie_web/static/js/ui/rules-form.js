/** @import { Catalog, Rules } from "#protocol" */
import { el, field } from "./dom.js";

/** @type {Record<keyof Rules, string>} */
const LABELS = {
  decks: "Decks",
  penetration: "Share of the shoe dealt",
  hit_soft_17: "Dealer hits soft 17",
  dealer_22: "A dealer's 22",
  blackjack_pays: "Blackjack pays",
  hole_card: "Hole card",
  dealer_blackjack_takes: "Dealer blackjack takes",
  surrender: "Surrender",
  double_on: "Double on",
  double_after_split: "Double after split",
  max_hands: "Most hands",
  resplit_aces: "Resplit aces",
  hit_split_aces: "Hit split aces",
  insurance: "Insurance",
  charlie_cards: "Cards for a Charlie",
  charlie_pays: "Charlie pays",
};
const ODDS = ["1:1", "6:5", "3:2", "2:1", "3:1"];
const OPEN_ENDED = {
  penetration: [0, 0.5, 0.6, 0.75, 0.85, 0.95],
  blackjack_pays: ODDS,
  charlie_pays: ODDS,
};
/** @type {Partial<Record<Rules["surrender"], Rules["hole_card"]>>} */
const HOLE_CARD_FOR = { early: "none", "early-ten": "none" };

/** A menu for every rule. It fires "change", and never holds rules that contradict each other. */
export class RulesForm extends HTMLElement {
  /** @type {Map<string, HTMLSelectElement>} */
  #menus = new Map();

  /** @param {Catalog["rule_choices"]} choices */
  constructor(choices) {
    super();
    /** @type {Record<string, (boolean | number | string)[]>} */
    const values = { ...OPEN_ENDED, ...choices };
    for (const [key, label] of Object.entries(LABELS)) {
      const options = values[key].map((value) =>
        el("option", { value: JSON.stringify(value) }, inWords(key, value)),
      );
      const menu = el("select", { name: key }, ...options);
      menu.addEventListener("change", () => this.#reconcile(key));
      this.#menus.set(key, menu);
      this.append(field(label, menu));
    }
  }

  /** @returns {Rules} */
  get rules() {
    const entries = [...this.#menus].map(([key, menu]) => [key, JSON.parse(menu.value)]);
    return Object.fromEntries(entries);
  }

  /** A value that is not on offer leaves its menu as it is. */
  set rules(rules) {
    for (const [key, value] of Object.entries(rules)) {
      const option = this.#option(key, value);
      if (option) option.selected = true;
    }
    this.#reconcile("surrender");
  }

  /** @param {string} key @param {unknown} value */
  #option(key, value) {
    const options = [...(this.#menus.get(key)?.options ?? [])];
    return options.find((option) => option.value === JSON.stringify(value));
  }

  /** Fits surrender and the hole card to each other. @param {string} changed */
  #reconcile(changed) {
    const { surrender, hole_card } = this.rules;
    const needed = HOLE_CARD_FOR[surrender];
    if (!needed || needed === hole_card) return;
    const fitting =
      changed === "hole_card"
        ? (this.#option("surrender", "late") ?? this.#option("surrender", "none"))
        : this.#option("hole_card", needed);
    if (fitting) fitting.selected = true;
  }
}
customElements.define("charlie-rules-form", RulesForm);

/** @param {string} key @param {boolean | number | string} value */
function inWords(key, value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (key === "penetration") return value ? `${Math.round(Number(value) * 100)}%` : "one round";
  if (key === "dealer_blackjack_takes") return `${value} bets`;
  if (value === "early-ten") return "early, not on an ace";
  return value === 0 ? "off" : String(value);
}
