/** @import { SeatView, TableInfo } from "#protocol" */
import { CENTS } from "../game/reducer.js";
import { formatChips, formatNet } from "../game/words.js";
import { drawStack } from "../ui/chips.js";
import { el, reconcile, setText } from "../ui/dom.js";
import { Hand, toneOf } from "./hand.js";

/** One place at the table: hands, bet circle, side bets and name plate. */
export class Seat extends HTMLElement {
  #hands = el("div", { class: "hands" });
  #circle = el("div", { class: "bet-circle" });
  #extras = el("div", { class: "extras" });
  #name = el("bdi", { class: "name" });
  #balance = el("span", { class: "balance" });
  #role = el("span", { class: "role" });

  connectedCallback() {
    this.role = "group";
    const detail = el("span", {}, this.#role, this.#balance);
    const plate = el("div", { class: "plate" }, this.#name, detail);
    this.replaceChildren(this.#hands, this.#extras, this.#circle, plate);
  }

  /**
   * @param {SeatView} seat
   * @param {object} context
   * @param {SeatView} context.shown the seat in the round on show, which may be the last one
   * @param {number} context.round
   * @param {TableInfo} context.table
   * @param {boolean} context.mine
   * @param {number | undefined} context.activeHand
   * @param {number} context.draft chips set out for the next round, but not yet bet
   */
  update(seat, { shown, round, table, mine, activeHand, draft }) {
    this.ariaLabel = mine ? "Your seat" : seat.name;
    this.dataset.seat = String(seat.seat);
    this.classList.toggle("mine", mine);
    this.classList.toggle("split", shown.hands.length > 1);
    this.classList.toggle(
      "acting",
      seat.hands.some((hand) => hand.hand_id === activeHand),
    );
    setText(this.#name, seat.name);
    setText(this.#role, roleOf(seat, mine));
    setText(this.#balance, formatChips(seat.balance_cents));

    const hands = reconcile(
      this.#hands,
      shown.hands,
      (hand) => `${round}/${hand.hand_id}`,
      () => new Hand(),
    );
    for (const [node, hand] of hands) node.update(hand, hand.hand_id === activeHand);

    const open = seat.hands.filter((hand) => hand.net_cents === null);
    const inPlay = open.reduce((sum, hand) => sum + hand.stake_cents / CENTS, 0);
    const staked = seat.hands.length ? inPlay : seat.bet || draft;
    this.#circle.classList.toggle("draft", !seat.bet);
    reconcile(this.#circle, staked ? [staked] : [], String, drawStack);
    reconcile(
      this.#extras,
      extraBets(shown, table),
      ({ text }) => text,
      ({ text, net }) => el("span", { class: `extra ${toneOf(net)}` }, text),
    );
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

/** @param {SeatView} seat @param {TableInfo} table */
function extraBets(seat, table) {
  const bets = Object.entries(seat.side_bets).map(([name, { chips, line, net_cents }]) => {
    const label = table.side_bets.find((info) => info.name === name)?.label ?? name;
    return { label: line ? `${label}: ${line}` : label, cents: chips * CENTS, net: net_cents };
  });
  if (seat.insurance_cents) {
    bets.push({ label: "Insurance", cents: seat.insurance_cents, net: seat.insurance_net_cents });
  }
  return bets.map(({ label, cents, net }) => ({
    net,
    text: `${label} ${net === null ? formatChips(cents) : net ? formatNet(net) : "returned"}`,
  }));
}
