/**
 * @import { Rules, TableInfo, TableView } from "#protocol"
 * @import { Visit } from "./visit.js"
 */
import { headlineRules } from "../game/words.js";
import { el, reconcile, setText, svg } from "../ui/dom.js";
import { Hand } from "./hand.js";
import { Seat } from "./seat.js";
import { Shoe } from "./shoe.js";

/** The table top: the dealer, the printed rules and the seats in their arc. */
export class Felt extends HTMLElement {
  #dealer = el("div", { class: "dealer", role: "group", "aria-label": "Dealer" });
  #print = el("div", { class: "print" });
  #seats = el("div", { class: "seats" });
  #limits = el("strong");
  #shoe = new Shoe();

  connectedCallback() {
    this.replaceChildren(
      el("div", { class: "placard" }, "Bets", this.#limits),
      this.#shoe,
      this.#dealer,
      this.#print,
      this.#seats,
    );
  }

  /**
   * Draws at once, without movement.
   * @param {Pick<Visit, "lastRound" | "mySeat">} visit @param {TableInfo} table @param {TableView} view
   * @param {number} draft chips set out in the player's circle, but not yet bet
   */
  update({ lastRound, mySeat }, table, view, draft = 0) {
    const { dealer, round, seats } = lastRound ?? view;
    setText(this.#limits, `${table.min_bet}–${table.max_bet}`);
    this.#shoe.update(table.rules, view);
    reconcile(this.#print, [table.rules], (rules) => JSON.stringify(rules), printRules);

    const dealt = reconcile(
      this.#dealer,
      dealer ? [dealer] : [],
      () => `${round}`,
      () => new Hand(),
    );
    for (const [node, hand] of dealt) node.update(hand, false);

    const middle = (view.seats.length - 1) / 2;
    this.#seats.classList.toggle("crowded", view.seats.length > 4);
    const places = reconcile(
      this.#seats,
      view.seats,
      (seat) => `${seat.seat}`,
      () => new Seat(),
    );
    places.forEach(([node, seat], index) => {
      node.style.setProperty("--rise", String(((index - middle) / Math.max(middle, 2)) ** 2));
      const last = seat.bet ? seat : seats.find((each) => each.player_id === seat.player_id);
      node.update(seat, {
        shown: last ?? seat,
        round,
        table,
        mine: seat === mySeat,
        draft: seat === mySeat ? draft : 0,
        activeHand: view.turn?.hand_id,
      });
    });
  }
}
customElements.define("charlie-felt", Felt);

/** @param {Rules} rules */
function printRules(rules) {
  const [headline, ...rest] = headlineRules(rules);
  const lines = [headline, rest.join(" · "), ...(rules.insurance ? ["Insurance pays 2:1"] : [])];
  const arcs = ["M60 0Q320 84 580 0", "M30 22Q320 118 610 22", "M10 52Q320 160 630 52"];
  return svg(
    "svg",
    { viewBox: "0 0 640 124", role: "img", "aria-label": lines.join(". ") },
    svg("path", { class: "band", d: "M112 62Q320 111 528 62l7 27Q320 141 105 89z" }),
    ...lines.flatMap((line, index) => [
      svg("path", { id: `print-arc-${index}`, d: arcs[index], fill: "none" }),
      svg(
        "text",
        { class: `line-${index}` },
        svg("textPath", { href: `#print-arc-${index}`, startOffset: "50%" }, line),
      ),
    ]),
  );
}
