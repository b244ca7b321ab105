/**
 * @import { Rules } from "#protocol"
 * @import { Scene } from "./seat.js"
 */
import { headlineRules } from "../game/words.js";
import { el, reconcile, setText, svg } from "../ui/dom.js";
import { Hand } from "./hand.js";
import { Seat } from "./seat.js";
import { Shoe } from "./shoe.js";

/** The table top: the dealer, the printed rules and the seats in their arc. */
export class Felt extends HTMLElement {
  #cloth = el("div", { class: "cloth" });
  #dealer = el("div", { class: "dealer", role: "group", "aria-label": "Dealer" });
  #print = el("div", { class: "print" });
  #seats = el("div", { class: "seats" });
  #limits = el("strong");
  #shoe = new Shoe();
  #open;

  /** @param {(playerId: string) => void} open shows a seat at full size */
  constructor(open) {
    super();
    this.#open = open;
    const placard = el("div", { class: "placard" }, "Bets", this.#limits);
    this.#cloth.append(placard, this.#shoe, this.#dealer, this.#print, this.#seats);
    this.append(this.#cloth);
  }

  /** @returns {Seat | undefined} */
  get ownSeat() {
    return this.querySelector("charlie-seat.mine") ?? undefined;
  }

  /** Draws at once, without movement. @param {Scene} scene */
  update(scene) {
    const { table, view, lastRound, mySeat } = scene;
    const { dealer, round } = lastRound ?? view;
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

    const players = view.seats.filter((seat) => seat.box_of === null);
    const others = players.length - (mySeat ? 1 : 0);
    this.#cloth.classList.toggle("alone", others === 0);
    this.#cloth.classList.toggle("few", others <= 2);
    this.#cloth.classList.toggle("crowded", others > 3);
    this.#cloth.classList.toggle("watched", !mySeat);
    const places = reconcile(
      this.#seats,
      players,
      (seat) => seat.player_id,
      (seat) => this.#newSeat(seat.player_id),
    );
    for (const [node, seat] of places) {
      node.update(seat, scene);
      const name = seat === mySeat ? "your hands" : `the hands of ${seat.name}`;
      node.querySelector(".open-seat")?.setAttribute("aria-label", `Enlarge ${name}`);
    }
    arrange(places.map(([node]) => node));
  }

  /** @param {string} playerId */
  #newSeat(playerId) {
    const seat = new Seat();
    // A tap anywhere on the seat opens it. The button, which lies under the cards, is for keys.
    seat.prepend(el("button", { type: "button", class: "open-seat" }));
    seat.addEventListener("click", () => seat.matches(".picking") || this.#open(playerId), {
      capture: true,
    });
    return seat;
  }
}
customElements.define("charlie-felt", Felt);

/**
 * Gives each seat its share of a wide table's arc, and the height of the arc there.
 * @param {Seat[]} seats
 */
function arrange(seats) {
  const shares = seats.map((seat) =>
    seat.matches(".mine")
      ? 0.7 + Math.min(seat.spread, 7) * 0.9
      : Math.min(seat.spread, 3) * 0.4 + 0.6,
  );
  const whole = shares.reduce((sum, share) => sum + share, 0);
  let start = -whole / 2;
  seats.forEach((seat, index) => {
    const fromMiddle = (start + shares[index] / 2) / (Math.max(whole, 6) / 2);
    start += shares[index];
    seat.style.setProperty("--share", String(shares[index]));
    seat.style.setProperty("--rise", String(fromMiddle ** 2));
  });
}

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
