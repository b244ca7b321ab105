/**
 * One hand as its events tell it: each player's chips and cards, the board and the pots.
 * @import { GameEvent } from "#protocol"
 */
import { bestHand } from "./ranking.js";

/** @typedef {{type: "pot_won", seat: number, cents: number, pot: number, pots: number, winners: number}} PotWon */
/**
 * @typedef {GameEvent | PotWon
 *   | {type: "posted", seat: number, kind: string, cents: number}
 *   | {type: "bet_returned", seat: number, cents: number}
 *   | {type: "bets_gathered", pots_cents: number[]}
 *   | {type: "mucked", seat: number}} HoldemEvent
 */

/**
 * `stack` is the cents behind, `bet` is this street's, and `did` is the last move on this street.
 * @typedef {{stack: number, bet: number, cards: (string | null)[], did: string, isOut: boolean, net: number | null}} Player
 */

export class Hand {
  /** By seat, in playing order. @type {Map<number, Player>} */
  players = new Map();
  /** @type {string[]} */
  board = [];
  /** The cents that have been gathered, with the main pot first. @type {number[]} */
  pots = [];
  /** @type {PotWon[]} */
  wins = [];

  /** @param {HoldemEvent[]} log */
  constructor(log) {
    for (const event of log) this.#add(event);
  }

  get button() {
    return [...this.players.keys()].at(-1);
  }

  get topBet() {
    return Math.max(0, ...[...this.players.values()].map(({ bet }) => bet));
  }

  /** All that has been put in, with this street's bets. */
  get total() {
    const bets = [...this.players.values()].map(({ bet }) => bet);
    return [...this.pots, ...bets].reduce((sum, cents) => sum + cents, 0);
  }

  get stillIn() {
    return [...this.players.values()].filter(({ isOut }) => !isOut).length;
  }

  /** The cards that won the main pot at a showdown. */
  get winningCards() {
    const winners = this.wins.filter(({ pot }) => pot === 0);
    const shown = winners.map(({ seat }) => this.shownBy(seat)).filter((cards) => cards !== null);
    return new Set(shown.flatMap((cards) => bestHand(cards).five));
  }

  /** @param {Player} player */
  owedBy({ bet, stack }) {
    return Math.min(this.topBet - bet, stack);
  }

  /** A seat's cards and the board, or null if they are unknown. @param {number} seat */
  cardsOf(seat) {
    const hole = this.players.get(seat)?.cards.filter((card) => card !== null) ?? [];
    return hole.length ? [...hole, ...this.board] : null;
  }

  /** The same, but only if the hand came to a showdown. @param {number} seat */
  shownBy(seat) {
    const wasMucked = [...this.players.values()].some(({ did }) => did === "muck");
    return this.stillIn > 1 || wasMucked ? this.cardsOf(seat) : null;
  }

  /** @param {HoldemEvent} event */
  #add(event) {
    if (event.type === "match_started") {
      for (const [place, seat] of event.seats.entries()) {
        const stack = event.stacks_cents[place];
        this.players.set(seat, { stack, bet: 0, cards: [], did: "", isOut: false, net: null });
      }
    } else if (event.type === "bets_gathered") {
      this.pots = event.pots_cents;
      for (const player of this.players.values()) player.bet = 0;
    } else if (event.type === "cards" && event.seat === null) {
      this.board = /** @type {string[]} */ (event.cards);
      for (const player of this.players.values()) if (!player.isOut) player.did = "";
    } else if ("seat" in event) {
      const player = this.players.get(event.seat ?? -1);
      if (player) this.#addFor(player, event);
    }
  }

  /** @param {Player} player @param {HoldemEvent} event */
  #addFor(player, event) {
    /** @param {number} cents */
    const putIn = (cents) => {
      player.stack -= cents;
      player.bet += cents;
    };
    if (event.type === "posted" && event.kind === "ante") {
      player.stack -= event.cents;
      this.pots = [(this.pots[0] ?? 0) + event.cents];
    } else if (event.type === "posted") putIn(event.cents);
    else if (event.type === "bet_returned") putIn(-event.cents);
    else if (event.type === "cards") player.cards = event.cards;
    else if (event.type === "mucked") Object.assign(player, { did: "muck", isOut: true });
    else if (event.type === "settled") player.net = event.net_cents;
    else if (event.type === "pot_won") {
      player.stack += event.cents;
      this.wins.push(event);
    } else if (event.type === "moved") {
      player.did = event.action === "raise" && !this.topBet ? "bet" : event.action;
      player.isOut = event.action === "fold";
      if (event.action === "call") putIn(this.owedBy(player));
      if (event.cents !== null) putIn(event.cents - player.bet);
    }
  }
}
