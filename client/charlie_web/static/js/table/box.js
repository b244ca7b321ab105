/**
 * @import { SeatView, TableInfo } from "#protocol"
 * @import { Bet } from "../game/bets.js"
 */
import { CENTS } from "../game/reducer.js";
import { formatChips, formatNet } from "../game/words.js";
import { drawStack } from "../ui/chips.js";
import { el, reconcile } from "../ui/dom.js";
import { Hand, toneOf } from "./hand.js";

/**
 * What lies on one box.
 * @typedef {object} BoxState
 * @property {SeatView} [live] the box as it is now
 * @property {SeatView} [shown] the box in the round on show, which may be the last one
 * @property {Bet} [draft] chips set out for the next round, which may not be bet yet
 */

/** One box of a seat: its hands, its bet circle and its side bets. */
export class Box extends HTMLElement {
  #hands = el("div", { class: "hands" });
  circle = el("div", { class: "bet-circle" });
  #chips = el("div");
  #extras = el("div", { class: "extras" });

  constructor() {
    super();
    this.circle.append(this.#chips);
    this.append(this.#hands, el("div", { class: "stake" }, this.circle, this.#extras));
  }

  /**
   * @param {BoxState} state
   * @param {{round: number, table: TableInfo, activeHand: number | undefined}} context
   */
  update({ live, shown, draft }, { round, table, activeHand }) {
    const hands = shown?.hands ?? [];
    this.dataset.seat = String(live?.seat ?? "");
    this.dataset.hands = String(hands.length);
    this.style.setProperty("--hands", String(Math.max(hands.length, 1)));
    const isActive = hands.some((hand) => hand.hand_id === activeHand);
    this.classList.toggle("in-play", isActive);
    const drawn = reconcile(
      this.#hands,
      hands,
      (hand) => `${round}/${hand.hand_id}`,
      () => new Hand(),
    );
    for (const [node, hand] of drawn) node.update(hand, hand.hand_id === activeHand);

    const staked = draft?.chips || (live ? stakeOn(live) : 0);
    this.circle.classList.toggle("draft", !live?.bet || Boolean(draft && staked !== live.bet));
    reconcile(this.#chips, staked ? [staked] : [], String, drawStack);
    const extras = draft && !hands.length ? draftExtras(draft, table) : extraBets(shown, table);
    reconcile(this.#extras, extras, (extra) => JSON.stringify(extra), drawExtra);
  }
}
customElements.define("charlie-box", Box);

/** The chips that are still at stake on the main bet. @param {SeatView} box */
function stakeOn({ hands, bet }) {
  const open = hands.filter((hand) => hand.net_cents === null);
  return hands.length ? open.reduce((sum, hand) => sum + hand.stake_cents / CENTS, 0) : bet;
}

/** @typedef {{label: string, cents: number, net: number | null}} Extra A side bet or insurance. */

/** @param {TableInfo} table @param {string} name */
export const sideBetLabel = (table, name) =>
  table.side_bets.find((info) => info.name === name)?.label ?? name;

/** @param {Bet} draft @param {TableInfo} table @returns {Extra[]} */
const draftExtras = (draft, table) =>
  Object.entries(draft.side_bets).map(([name, chips]) => ({
    label: sideBetLabel(table, name),
    cents: chips * CENTS,
    net: null,
  }));

/** @param {SeatView | undefined} box @param {TableInfo} table @returns {Extra[]} */
function extraBets(box, table) {
  const bets = Object.entries(box?.side_bets ?? {}).map(([name, { chips, line, net_cents }]) => ({
    label: sideBetLabel(table, name) + (line ? `: ${line}` : ""),
    cents: chips * CENTS,
    net: net_cents,
  }));
  if (box?.insurance_cents) {
    bets.push({ label: "Insurance", cents: box.insurance_cents, net: box.insurance_net_cents });
  }
  return bets;
}

/** @param {Extra} extra */
function drawExtra({ label, cents, net }) {
  const amount = net === null ? formatChips(cents) : net ? formatNet(net) : "returned";
  const parts = [el("span", {}, label), " ", el("b", {}, amount)];
  return el("span", { class: `extra ${toneOf(net)}`, title: `${label} ${amount}` }, ...parts);
}
