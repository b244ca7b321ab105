/** @import { HandView, SeatView, SideBetInfo } from "#protocol" */
import { el, reconcile } from "../ui/dom.js";

/** @typedef {SeatView & {dealer?: HandView | null}} Box A box, and the hand that it faces. */
/** @typedef {ReturnType<typeof stakeOn>} Stake */

/** A box's side bet, with the cards that decided it once it is settled. @param {Box} box @param {string} name */
function stakeOn({ side_bets, hands = [], dealer }, name) {
  const stake = side_bets[name];
  if (!stake) return null;
  const settled = stake.net_cents !== null;
  const held = settled ? hands : [];
  const dealers = (settled && dealer?.cards) || [];
  // A split leaves the first two cards at the head of the two oldest hands.
  const [first, second] = [...held].sort((a, b) => a.hand_id - b.hand_id);
  const cards = second ? [first.cards[0], second.cards[0]] : (first?.cards.slice(0, 2) ?? []);
  return {
    ...stake,
    cards,
    upcard: dealers[0] ?? null,
    hands: held.map((hand) => hand.cards),
    dealer: dealers,
  };
}

/** Each side bet as its plugin describes it, with the player's winning line marked. */
export class Paytables extends HTMLElement {
  /** @param {SideBetInfo[]} sideBets @param {Box[]} boxes the player's */
  update(sideBets, ...boxes) {
    const panels = reconcile(
      this,
      sideBets,
      (info) => info.name,
      (info) => new SideBetPanel(info),
    );
    for (const [panel, info] of panels) {
      const stakes = boxes.flatMap((box) => stakeOn(box, info.name) ?? []);
      const [best = null] = stakes.sort((a, b) => (b.net_cents ?? 0) - (a.net_cents ?? 0));
      panel.update(best);
    }
  }
}
customElements.define("charlie-paytables", Paytables);

/** One side bet: the plugin's own view while that works, and otherwise the plain paytable. */
class SideBetPanel extends HTMLElement {
  #info;
  #body = el("div");
  /** @type {Stake} */
  #stake = null;
  /** @type {((stake: Stake) => unknown) | null} */
  #custom = null;

  /** @param {SideBetInfo} info */
  constructor(info) {
    super();
    this.#info = info;
    this.#draw();
    if (info.module) this.#load(info.module).catch((error) => this.#fallBack(error));
  }

  connectedCallback() {
    const { label, description } = this.#info;
    this.className = "panel";
    this.replaceChildren(el("h2", {}, label), el("p", { class: "muted" }, description), this.#body);
  }

  /** @param {Stake} stake */
  update(stake) {
    if (JSON.stringify(stake) === JSON.stringify(this.#stake)) return;
    this.#stake = structuredClone(stake);
    this.#draw();
  }

  /** The plugin gets copies, so it cannot change what the table shows. @param {string} url */
  async #load(url) {
    const { default: mount } = await import(url);
    const element = el("div", { class: "plugin-view" });
    this.#body.replaceChildren(element);
    const update = await mount(element, structuredClone(this.#info));
    if (typeof update !== "function") throw new TypeError("it returned no update function");
    this.#custom = update;
    this.#body.replaceChildren(element);
    this.#draw();
  }

  async #draw() {
    if (!this.#custom) {
      this.#body.replaceChildren(drawPaytable(this.#info, this.#stake?.line));
      return;
    }
    try {
      await this.#custom(structuredClone(this.#stake));
    } catch (error) {
      this.#fallBack(error);
    }
  }

  /** @param {unknown} error */
  #fallBack(error) {
    console.warn(`The view of the side bet ${this.#info.name} failed:`, error);
    this.#custom = null;
    this.#draw();
  }
}
customElements.define("charlie-side-bet", SideBetPanel);

/** @param {SideBetInfo} info @param {string | null | undefined} winner */
function drawPaytable({ label, paytable }, winner) {
  const rows = paytable.map(({ line, pays }) =>
    el(
      "tr",
      { "aria-current": line === winner && "true" },
      el("th", { scope: "row" }, line),
      el("td", {}, pays),
    ),
  );
  return el("table", { "aria-label": `${label} paytable` }, el("tbody", {}, ...rows));
}
