/**
 * @import { GameEvent, GameSnapshot, GameTableInfo, MatchView } from "#protocol"
 * @import { Describe } from "./transcript.js"
 */
import { BaseVisit } from "../base-table/base-visit.js";
import { watchDeals } from "../proofs/deal-check.js";
import { readingTempo } from "../table/settings.js";
import { BLACKJACK } from "../table/visit.js";
import { applyEvent, logOf } from "./reducer.js";
import { Transcript } from "./transcript.js";

/** One visit to a guest game's table. @extends {BaseVisit<GameSnapshot>} */
export class MatchVisit extends BaseVisit {
  transcript = new Transcript();
  deals = watchDeals((notice) => this.tell(notice));
  /** The chips that the player has asked to top up to, until the next deal. */
  toppingUpTo = 0;

  /** Whether the player has a stake in the round being played. */
  get inRound() {
    return this.view?.phase === "playing" && typeof this.mySeat?.stack_cents === "number";
  }

  /** Cards may leave the table as soon as they reach it, so less motion keeps the pauses. */
  get tempo() {
    return readingTempo() * Math.min(this.table?.pace ?? 0, 1);
  }

  /** The advisor's answer for the decision at hand, once it has come. */
  get currentAdvice() {
    return this.advice?.turn === this.myTurn?.turn ? this.advice : null;
  }

  /** @param {string} game */
  plays(game) {
    return game !== BLACKJACK;
  }

  /** Words the round so far, and all that follows, a game's own way. @param {Describe} describe */
  reword(describe) {
    this.transcript.describe = describe;
    if (this.view) this.#retell(this.view);
  }

  /** @param {GameTableInfo} _table @param {MatchView} view */
  joined(_table, view) {
    this.deals.witness.join(view);
    this.#retell(view);
  }

  /** @param {GameEvent} event */
  heard(event) {
    this.deals.witness.see(event);
  }

  /** Starts the transcript afresh, from the round so far. @param {MatchView} view */
  #retell(view) {
    this.transcript.clear();
    // Once a round is cleared away, the seats in its log may belong to other players.
    const players = view.seats.filter((seat) => seat.stack_cents !== null);
    if (!players.length) return;
    for (const event of logOf(view)) this.transcript.add(event, players, this.mySeat);
  }

  /** @param {MatchView} view @param {GameEvent} event */
  fold(view, event) {
    const settled = view.seats.some((seat) => seat.net_cents !== null);
    if (event.type === "betting_opened" && settled) this.lastRound = structuredClone(view);
    if (event.type === "match_started") this.lastRound = null;
    if (event.type === "bet_placed" && event.seat === this.mySeat?.seat) this.toppingUpTo = 0;
    this.transcript.add(event, view.seats, this.mySeat);
    applyEvent(view, event);
  }

  /** @param {string} action @param {number | null} cents for an action that takes an amount */
  move(action, cents = null) {
    const turn = this.myTurn;
    if (turn) this.answer({ type: "move", turn: turn.turn, action, cents });
  }

  /** @param {number} chips */
  topUp(chips) {
    this.toppingUpTo = chips;
    this.send({ type: "top_up", chips });
    this.tell("");
  }

  askAdvice() {
    if (this.myTurn) this.send({ type: "advise" });
  }
}
