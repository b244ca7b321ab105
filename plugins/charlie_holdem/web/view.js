/**
 * The hold'em table. What it shows depends on the view alone.
 * @import { MatchSeat, MatchView, OpenDecision } from "#protocol"
 * @import { HoldemEvent } from "./hand.js"
 */
import { Controls } from "./controls.js";
import { button, group, make, showCards } from "./drawing.js";
import { Hand } from "./hand.js";
import { equity, handName } from "./ranking.js";
import { Seat } from "./seat.js";
import { chips, potName, sentenceCase, winInWords } from "./words.js";

export { describe, howToPlay } from "./words.js";
export const drawsActions = true;
export const fillsPage = true;
export const pausesMs = { cards: 220, bets_gathered: 450, pot_won: 600, round_ended: 1800 };

/** @typedef {MatchView & {seat: number | null, my_turn: OpenDecision | null, advice: string | null, last_round: MatchView | null}} View */

/** The answer is then within about a point and a half. */
const EQUITY_SAMPLES = 4000;
/** Further winners are in the log, and on their seats. */
const MOST_WINS_SHOWN = 3;

/** @param {HTMLElement} element @param {{id?: string, move: (action: string, cents?: number) => void}} table */
export default async function start(element, table) {
  const [left, top, right, near] = ["left", "top", "right", "near"].map((side) =>
    make("div", `side ${side}`),
  );
  const board = group("board", "Board");
  const pots = group("pots", "Pots");
  const ownHand = new OwnHand();
  const controls = new Controls(table.move);
  /** @type {Seat[]} */
  const seats = [];
  const ring = make("div", "ring", left, top, right);
  const own = make("div", "own", near, ownHand.node);
  const felt = make("div", "holdem", ring, make("div", "middle", board, pots), own, controls.node);
  await styleSheet();
  element.append(felt);

  /** @param {View} view @param {unknown} _event @param {number} tempo */
  return (view, _event, tempo) => {
    const { hand, sitting, dealtIn } = onShow(view);
    const first = Math.max(
      sitting.findIndex(({ seat }) => seat === view.seat),
      0,
    );
    const clockwise = [...sitting.slice(first), ...sitting.slice(0, first)];
    if (seats.length !== clockwise.length) {
      seats.splice(0, Infinity, ...clockwise.map(() => new Seat()));
      const others = seats.slice(1).map(({ node }) => node);
      const each = others.length > 6 ? 2 : others.length > 2 ? 1 : 0;
      near.replaceChildren(...seats.slice(0, 1).map(({ node }) => node));
      left.replaceChildren(...others.splice(0, each));
      right.replaceChildren(...others.splice(others.length - each));
      top.replaceChildren(...others);
      felt.dataset.sides = String(each);
    }
    /** @param {MatchSeat} seat */
    const playerIn = (seat) =>
      dealtIn.has(seat.player_id) ? hand.players.get(seat.seat) : undefined;
    for (const [index, seat] of clockwise.entries()) {
      const how = { mine: seat.seat === view.seat, isActing: seat.seat === view.turn?.seat };
      seats[index].update(seat, playerIn(seat), hand, how);
    }
    if (tempo) felt.style.setProperty("--tempo", String(tempo));
    showCards(board, hand.board, hand.winningCards);
    pots.replaceChildren(...middleLines(view, hand, sitting));
    const me = clockwise.find(({ seat }) => seat === view.seat);
    ownHand.update(hand, me && playerIn(me) ? me.seat : null);
    // A replay has no table to play at.
    controls.node.hidden = !me || !table.id;
    controls.update(view.my_turn, hand, view.round, view.advice);
  };
}

/** Resolves once the style sheet has loaded, so that nothing is drawn without it. */
function styleSheet() {
  const { href } = new URL("view.css", import.meta.url);
  const link = Object.assign(make("link", "holdem-styles"), { rel: "stylesheet", href });
  if (document.querySelector("link.holdem-styles")) return null;
  return new Promise((onload, onerror) =>
    document.head.append(Object.assign(link, { onload, onerror })),
  );
}

/** The hand in play or the one just finished, who sits now, and who was dealt in. @param {View} view */
function onShow(view) {
  const shown = view.last_round ?? view;
  const players = shown.seats.filter((seat) => seat.stack_cents !== null);
  // Once a hand is cleared away, the seats in its log may belong to other players.
  const hand = new Hand(players.length ? /** @type {HoldemEvent[]} */ (shown.log) : []);
  return { hand, sitting: view.seats, dealtIn: new Set(players.map(({ player_id }) => player_id)) };
}

/** The pots while a hand is played, and then who won them. @param {View} view @param {Hand} hand @param {MatchSeat[]} sitting */
function middleLines(view, hand, sitting) {
  if (hand.wins.length) {
    return hand.wins.slice(0, MOST_WINS_SHOWN).map((win) => {
      const winner = (view.last_round ?? view).seats.find(({ seat }) => seat === win.seat);
      const mine = sitting.some(
        (each) => each.seat === view.seat && each.player_id === winner?.player_id,
      );
      return make(
        "p",
        "verdict",
        winInWords(win, { name: winner?.name ?? "A player", mine }, hand),
      );
    });
  }
  if (!hand.players.size) {
    const isAlone = sitting.filter(({ away }) => !away).length < 2;
    return [make("p", "welcome", isAlone ? "Waiting for a second player" : "No-limit hold'em")];
  }
  /** @param {string} name @param {number} cents */
  const pot = (name, cents) => make("span", "pot", `${name} `, make("b", "", chips(cents)));
  const { pots, total } = hand;
  const parts = pots.length > 1 ? pots : [];
  return [
    pot(parts.length ? "Total" : "Pot", total),
    ...parts.map((cents, index) => pot(sentenceCase(potName(index, 2).replace(" pot", "")), cents)),
  ];
}

/** The name of the player's hand, and its equity once that is asked for. */
class OwnHand {
  #name = make("p", "made");
  #odds = Object.assign(make("p", "odds"), { role: "status" });
  #ask = button("quiet ask", "Equity", () => this.#showEquity(), "E");
  node = make("div", "own-hand", make("div", "", this.#name, this.#odds), this.#ask);
  /** @type {string[]} */
  #cards = [];
  #opponents = 0;

  /** @param {Hand} hand @param {number | null} seat null unless the player was dealt in */
  update(hand, seat) {
    const cards = (seat !== null && hand.cardsOf(seat)) || [];
    const isOver = hand.wins.length || hand.players.get(seat ?? -1)?.isOut;
    const opponents = isOver ? 0 : hand.stillIn - 1;
    if (String(cards) !== String(this.#cards) || opponents !== this.#opponents) {
      this.#odds.textContent = "";
    }
    [this.#cards, this.#opponents] = [cards, opponents];
    this.#name.textContent = cards.length ? sentenceCase(handName(cards)) : "";
    this.#ask.disabled = !cards.length || opponents < 1;
  }

  #showEquity() {
    const [cards, count] = [this.#cards, this.#opponents];
    const share = equity(cards.slice(0, 2), cards.slice(2), count, EQUITY_SAMPLES);
    const rivals = count > 1 ? `${count} random hands` : "a random hand";
    this.#odds.textContent = `${Math.round(100 * share)}% against ${rivals}`;
  }
}
