/** @import { Catalog, Rules } from "#protocol" */
import { el, field } from "./dom.js";

/** @type {Record<keyof Rules, string>} */
const LABELS = {
  decks: "Decks",
  penetration: "Share of the shoe dealt",
  hit_soft_17: "Dealer hits soft 17",
  blackjack_pays: "Blackjack pays",
  hole_card: "Hole card",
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
const HOLE_CARD_FOR = { late: "peek", early: "none" };

/** A menu for every rule. It fires "change", and never holds rules that contradict each other. */
export class RulesForm extends HTMLElement {
  /** @type {Map<string, HTMLSelectElement>} */
  #menus = new Map();

  /** @param {Catalog["rule_choices"]} choices */
  constructor(choices) {
    super();
    /** @type {Record<string, (boolean | number | string)[]>} */
    const values = { ...choices, ...OPEN_ENDED };
    for (const [key, label] of Object.entries(LABELS)) {
      const options = values[key].map((value) =>
        el("option", { value: JSON.stringify(value) }, inWords(key, value)),
      );
      const menu = el("select", {}, ...options);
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

  set rules(rules) {
    for (const [key, value] of Object.entries(rules)) {
      const menu = this.#menus.get(key);
      if (menu) menu.value = JSON.stringify(value);
    }
  }

  /** @param {string} changed */
  #reconcile(changed) {
    const { rules } = this;
    if (rules.surrender === "none") return;
    if (changed === "hole_card") rules.surrender = rules.hole_card === "peek" ? "late" : "early";
    else Object.assign(rules, { hole_card: HOLE_CARD_FOR[rules.surrender] });
    this.rules = rules;
  }
}
customElements.define("charlie-rules-form", RulesForm);

/** @param {string} key @param {boolean | number | string} value */
function inWords(key, value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (key === "penetration") return value ? `${Math.round(Number(value) * 100)}%` : "one round";
  return value === 0 ? "off" : String(value);
}
