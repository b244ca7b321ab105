/**
 * @import { Advice, AdviceGiven, ClientMessage, Error as Refusal } from "#protocol"
 * @import { GameSnapshot, Snapshot } from "#protocol"
 * @import { Bet, Seating } from "../game/bets.js"
 * @import { AnyEvent } from "../game/table-reducer.js"
 * @import { Heard } from "../net/connection.js"
 * @import { Arrival } from "../ui/router.js"
 */
import { areSameBets, betMessage, betsOn, placesFor } from "../game/bets.js";
import { Playback } from "../game/playback.js";
import { CENTS } from "../game/reducer.js";
import { boxesOf } from "../game/table-reducer.js";
import { messageOf, sentence } from "../net/api.js";
import { Connection } from "../net/connection.js";
import { session } from "../net/session.js";
import { leaveSeatAt } from "./other-seat.js";
import { missedNews, refusalText } from "./troubles.js";

/**
 * The page that shows a visit.
 * @typedef {object} Host
 * @property {(event?: AnyEvent, tempo?: number) => void} changed
 * @property {(tableId: string | null, arrival?: Arrival) => void} moveTo `null` is the way out
 * @property {() => number} tempo the player's multiplier for pauses
 */

/** @typedef {{bets: Bet[], sent: boolean}} UnplacedBet One made in the pause after a round is sent later. */

/** The most that the playback may lag, and the most of a clock that it may use up. */
const MOST_LAG_MS = 4000;
const MOST_OF_CLOCK = 0.2;
const TRY_AGAIN = ["unavailable", "rate_limited"];
const SIT_AGAIN_MS = 1000;
const WAITING_FOR_SEAT = "The house cannot seat you yet. Trying again…";
const WAITING_FOR_BOT = "A bot gives you its seat after this round.";

/** @typedef {BaseVisit<Snapshot | GameSnapshot>} AnyVisit */

/**
 * One visit to a table of any game: what the page shows and what the player can do, without the
 * DOM. A subclass writes `plays` and `fold`, and answers its game's turns.
 * @template {Snapshot | GameSnapshot} Start
 */
export class BaseVisit {
  /** @type {"connecting" | "live" | "lost" | "gone"} */
  link = "connecting";
  /** Why the house turned the connection away, if it said. */
  obstacle = "";
  /** @type {Start["table"] | null} */
  table = null;
  /** @type {Start["state"] | null} */
  view = null;
  /** The finished round, which stays on show while bets are taken. @type {Start["state"] | null} */
  lastRound = null;
  /** When the running clock ends, by `performance.now()`. @type {number | null} */
  deadline = null;
  /** @type {(Start extends Snapshot ? AdviceGiven : Advice) | null} */
  advice = null;
  /** The bet that the player has made, until the house answers. @type {UnplacedBet | null} */
  unplacedBet = null;
  notice = "";
  /** The table whose seat keeps the player from this one, while the notice says so. @type {string | null} */
  otherTableId = null;
  superseded = false;
  leaving = false;

  /** The one that the connection said hello with. @type {string | null} */
  #token = null;
  /** @type {string | null} */
  #playerId = null;
  /** @type {number | null} */
  #answeredTurn = null;
  /** When the last bet was made. `Date.now()` is used because it runs on while a device sleeps. */
  #betAt = 0;
  #busy = false;
  /** Why the table is paused, as last heard. The view may be behind. @type {string | null} */
  #pauseHeard = null;
  #wantsSeat;
  #sitAgain = 0;
  #host;
  #connection;
  #playback = new Playback(
    (event, arrived, tempo) => this.#show(event, arrived, tempo),
    () => ({ tempo: this.tempo, mostLagMs: this.#mostLagMs }),
  );

  /** @param {string} tableId @param {Arrival} arrival @param {Host} host */
  constructor(tableId, arrival, host) {
    this.#host = host;
    this.#wantsSeat = arrival.sit ?? false;
    this.notice = arrival.notice ?? "";
    this.#connection = new Connection(tableId, {
      token: () => {
        // A superseded tab comes back as a spectator, or two tabs would fight over the seat.
        this.#token = this.superseded ? null : session.token;
        return this.#token;
      },
      received: (message) => this.#receive(message),
      lost: (reason) => {
        this.link = "lost";
        this.obstacle = reason;
        // The next snapshot would wipe out what still waits, such as a result or a void.
        this.#playback.skip();
        host.changed();
      },
    });
  }

  /** Whether this kind of visit is the one for a game. @param {string} _game @returns {boolean} */
  plays(_game) {
    throw new Error("a subclass says which games it plays");
  }

  /** Changes the view by an event, as the event is shown. @param {Start["state"]} _view @param {AnyEvent} _event */
  fold(_view, _event) {
    throw new Error("a subclass folds its game's events");
  }

  /** Called with each snapshot, before it is drawn. @param {Start["table"]} _table @param {Start["state"]} _view */
  joined(_table, _view) {}

  /** Called with each event as it arrives, which may be before it is shown. @param {AnyEvent} _event */
  heard(_event) {}

  /** @returns {Start["state"]["seats"][number] | null} */
  get mySeat() {
    return this.view?.seats.find((seat) => seat.player_id === this.#playerId) ?? null;
  }

  /** The player's seat and further boxes, in dealing order. @returns {Start["state"]["seats"][number][]} */
  get myBoxes() {
    const { view, mySeat } = this;
    return view && mySeat ? boxesOf(/** @type {Seating} */ (view), mySeat.seat) : [];
  }

  /** The places that the player could bet on now. */
  get placesOnOffer() {
    const { view, table, mySeat } = this;
    if (!view || !table || !mySeat) return [];
    // The further boxes of a finished round are about to leave.
    const stays = (/** @type {Seating["seats"][number]} */ seat) =>
      view.phase !== "settled" || seat.box_of === null;
    return placesFor({ seats: [...view.seats].filter(stays) }, table.seats, mySeat.seat);
  }

  /** Whether a place is the player's seat or one of their boxes. @param {number | null} place */
  isMine(place) {
    return this.myBoxes.some((box) => box.seat === place);
  }

  /** The id of the tournament, at an entrant's table. Its chips are not the account's. */
  get tournament() {
    return this.table?.tournament ?? null;
  }

  /** Why a tournament's table deals no round, or "". Only a pause in mid-round is a fault. */
  get heldBecause() {
    return (this.tournament && this.view?.phase !== "playing" && this.view?.paused) || "";
  }

  /** Whether the player needs a fresh stake to play here. */
  get isBroke() {
    return !this.tournament && Boolean(session.player?.broke);
  }

  get canAct() {
    return this.link === "live" && !this.superseded && !this.leaving;
  }

  /** The decision that waits for this player. @returns {Start["state"]["turn"]} */
  get myTurn() {
    // A pause comes after the last play, which is not announced until the round is saved.
    const turn = this.view?.paused ? null : this.view?.turn;
    const mine = turn && this.isMine(turn.seat) && turn.turn !== this.#answeredTurn;
    return mine && this.canAct && !this.mySeat?.autoplay ? turn : null;
  }

  /** What animations' times are multiplied by. */
  get tempo() {
    return this.#host.tempo() * Math.min(this.table?.pace ?? 0, 1);
  }

  get #mostLagMs() {
    const { turn_seconds = 0, bet_seconds = 0 } = this.table ?? {};
    const seconds =
      this.view?.phase === "playing" ? turn_seconds : Math.min(turn_seconds, bet_seconds);
    return Math.min(MOST_LAG_MS, seconds * 1000 * MOST_OF_CLOCK);
  }

  get belowMinimum() {
    const balance = (this.mySeat ?? session.player)?.balance_cents ?? Infinity;
    return balance < (this.table?.min_bet ?? 0) * CENTS;
  }

  /** Whether a full table would still seat the player, here or at another like it. */
  get #hasRoom() {
    const people = this.view?.seats.filter((seat) => !seat.bot && seat.box_of === null) ?? [];
    return !this.table?.private || people.length < this.table.seats;
  }

  /** Connects as this browser's account, which takes the seat over from any other tab. */
  connect() {
    this.superseded = false;
    this.link = "connecting";
    this.#connection.open();
    this.#host.changed();
  }

  end() {
    clearTimeout(this.#sitAgain);
    this.#connection.close();
    this.#playback.clear();
  }

  /** Sets how long the table rests after a type of event. @param {string} type @param {number} ms */
  pauseAfter(type, ms) {
    this.#playback.pausesMs.set(type, ms);
  }

  catchUp() {
    this.#playback.resume();
  }

  /** @param {string} name for a new guest */
  sit(name) {
    return this.#attempt(async () => {
      await session.ensurePlayer(name);
      this.#wantsSeat = true;
      if (this.#playerId) this.#connection.send({ type: "sit" });
      else this.connect();
    });
  }

  /** Gives up the seat at the other table, and sits here. */
  moveHere() {
    const { otherTableId } = this;
    if (otherTableId === null) return;
    return this.#attempt(async () => {
      this.tell("Leaving your other seat. A hand in play there is settled first.");
      await leaveSeatAt(otherTableId);
      this.#wantsSeat = true;
      this.#connection.send({ type: "sit" });
      this.tell("");
    });
  }

  returnToOtherTable() {
    this.#host.moveTo(this.otherTableId);
  }

  restake() {
    return this.#attempt(() => session.restake());
  }

  leave() {
    if (!this.mySeat || !this.canAct) return this.#host.moveTo(null);
    this.leaving = true;
    this.#wantsSeat = false;
    this.unplacedBet = null;
    this.#connection.send({ type: "leave" });
    this.tell("");
  }

  /** @param {Bet[]} bets one for each box */
  bet(bets) {
    this.unplacedBet = { bets, sent: false };
    if (this.view?.phase === "betting") this.#sendBet();
    else if (this.mySeat?.away) this.#connection.send({ type: "away", away: false });
    this.tell("");
  }

  /** Sitting out withdraws the bet, and lasts until the next one. @param {boolean} away */
  sitOut(away) {
    this.unplacedBet = null;
    this.#connection.send({ type: "away", away });
    this.tell("");
  }

  /** Sends the answer to `myTurn`, which is then no longer offered. @param {ClientMessage & {turn: number}} command */
  answer(command) {
    this.#answeredTurn = command.turn;
    this.#connection.send(command);
    this.tell("");
  }

  /** @param {ClientMessage} command */
  send(command) {
    this.#connection.send(command);
  }

  /** @param {string | null} bot `null` takes the seat back */
  autoplay(bot) {
    if (!this.canAct) return this.tell("The connection was down, so autoplay was not changed.");
    this.unplacedBet = null;
    this.#connection.send({ type: "autoplay", bot });
    this.tell("");
  }

  /** @param {string} notice */
  tell(notice) {
    this.notice = notice;
    this.otherTableId = null;
    this.#host.changed();
  }

  /** One thing at a time, so that a double click asks once. @param {() => Promise<void>} work */
  async #attempt(work) {
    if (this.#busy) return;
    this.#busy = true;
    this.tell("");
    await work().catch((error) => this.tell(messageOf(error)));
    this.#busy = false;
  }

  #sendBet() {
    const bet = this.unplacedBet;
    if (!bet || bet.sent || !this.canAct) return;
    bet.sent = true;
    this.#betAt = Date.now();
    this.#connection.send(betMessage(bet.bets, this.placesOnOffer));
  }

  /** @param {Heard} message */
  #receive(message) {
    if (message.type === "snapshot") {
      if (!this.plays(message.table.game)) return this.#handOver(message.table);
      this.#start(message);
    } else if (message.type === "error") this.#refused(message);
    else if (message.type === "advice") this.advice = /** @type {typeof this.advice} */ (message);
    else if (message.type === "superseded") this.superseded = true;
    else if ("seq" in message) return this.#queue(message);
    this.#host.changed();
  }

  /** A link does not say which game its table has, so the wrong page may have opened. @param {Start["table"]} table */
  #handOver({ id, game }) {
    this.end();
    this.#host.moveTo(id, { game, sit: this.#wantsSeat, notice: this.notice });
  }

  /** @param {AnyEvent} event */
  #queue(event) {
    this.heard(event);
    if (event.type === "paused") this.#pauseHeard = event.reason;
    if (event.type === "resumed") this.#pauseHeard = null;
    this.#playback.push(event);
    // Whoever takes the seat back needs the table as it is now.
    if (event.type === "autoplay" && event.seat === this.mySeat?.seat) this.#playback.skip();
  }

  /** @param {Snapshot | GameSnapshot} snapshot */
  #start({ table, state, seconds_left, you, seat }) {
    const before = this.mySeat;
    const boxesBefore = this.myBoxes;
    const unplaced = this.unplacedBet;
    const betAt = this.#betAt;
    const playIsLost = state.round === this.view?.round && state.turn?.turn === this.#answeredTurn;
    this.#playback.clear();
    this.link = "live";
    this.table = table;
    this.view = state;
    this.#pauseHeard = state.paused;
    // An entrant's table has no spectators.
    if (table.tournament) this.#wantsSeat = true;
    this.lastRound = this.advice = this.#answeredTurn = this.unplacedBet = null;
    this.#betAt = Date.now();
    this.#setClock(seconds_left, performance.now());
    if (!this.superseded) this.#playerId = you?.player_id ?? null;
    this.joined(table, state);
    if (this.superseded) return;
    if (before && before.player_id === you?.player_id) {
      const now = this.mySeat;
      const balanceCents = (now ?? you).balance_cents;
      if (playIsLost) this.notice = "The connection was down, so your play was not made.";
      const placed = betsOn(this.myBoxes);
      const isEntrant = Boolean(table.tournament);
      missedNews({
        before,
        boxesBefore,
        now,
        placed,
        balanceCents,
        isEntrant,
        unplaced,
        betAt,
      }).then((news) => news && this.tell(news));
    }
    session.update(you);
    if (this.leaving) this.#host.moveTo(null);
    else if (seat !== null) this.#wantsSeat = true;
    else if (this.#wantsSeat && you) this.#connection.send({ type: "sit" });
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    const { code, message, table_id } = refusal;
    if (code === "too_slow") return this.#connection.tryAgain();
    if (TRY_AGAIN.includes(code) && this.#retries(message)) return;
    this.#answeredTurn = this.otherTableId = null;
    if (this.unplacedBet?.sent) this.unplacedBet = null;
    this.leaving = false;
    if (code === "no_such_table" && this.superseded && this.tournament) {
      // This tab may not watch, so it only offers to take the seat back.
      this.link = "live";
      this.end();
    } else if (code === "no_such_table") {
      this.link = "gone";
      this.obstacle = message;
      this.end();
    } else if (code === "bad_token") {
      this.#wantsSeat = false;
      this.notice = "";
      session.expire(this.#token);
      this.connect();
    } else if (code === "already_seated" && table_id) {
      // A second request for a seat at this very table needs no answer.
      if (table_id !== this.table?.id) this.#offerToMove(table_id, message);
    } else if (table_id) {
      const notice = "That table was full, so here is another like it.";
      this.#host.moveTo(table_id, { game: this.table?.game, sit: true, notice });
    } else if (message !== this.#pauseHeard) this.notice = refusalText(refusal);
  }

  /** @param {string} tableId @param {string} refusal */
  #offerToMove(tableId, refusal) {
    this.#wantsSeat = false;
    this.notice = this.#hasRoom ? sentence(refusal) : "Every seat here is taken.";
    if (this.#hasRoom) this.otherTableId = tableId;
  }

  /**
   * Connecting and sitting are tried again unasked. A bet or a play is left to the player.
   * @param {string} reason
   */
  #retries(reason) {
    const awaitsSeat = () => this.#wantsSeat && this.#playerId !== null && !this.mySeat;
    if (this.link !== "live") this.#connection.tryAgain(reason);
    else if (awaitsSeat()) {
      clearTimeout(this.#sitAgain);
      this.#sitAgain = setTimeout(() => {
        if (this.canAct && awaitsSeat()) this.#connection.send({ type: "sit" });
      }, SIT_AGAIN_MS);
      const botsFillIt = this.table?.private && this.view?.seats.length === this.table.seats;
      const boxGivesWay = this.view?.seats.some((seat) => seat.box_of !== null);
      const forBot = botsFillIt && this.#hasRoom && !boxGivesWay;
      this.notice = forBot ? WAITING_FOR_BOT : WAITING_FOR_SEAT;
    } else return false;
    return true;
  }

  /** @param {AnyEvent} event @param {number} arrived @param {number} tempo */
  #show(event, arrived, tempo) {
    const { view } = this;
    if (!view) return;
    const mine = "seat" in event && event.seat === this.mySeat?.seat;
    this.fold(view, event);
    if (!view.turn) this.advice = this.#answeredTurn = null;
    this.#followClock(event, arrived);
    this.#followBet(event, mine);
    if (this.mySeat && [WAITING_FOR_SEAT, WAITING_FOR_BOT].includes(this.notice)) this.notice = "";
    if (event.type === "round_voided") {
      this.notice = `The round is void: ${event.reason}. Every stake is returned.`;
    }
    if (event.type === "left" && mine) {
      this.#wantsSeat = false;
      if (session.player && !this.tournament) session.update({ ...session.player, table_id: null });
      if (this.leaving) return this.#host.moveTo(null);
    }
    // The event is drawn first: news of the account would draw it too, but without movement.
    this.#host.changed(event, tempo);
    this.#followAccount(event);
  }

  /** @param {AnyEvent} event @param {boolean} mine */
  #followBet(event, mine) {
    if (event.type === "betting_opened") this.#sendBet();
    if (event.type === "paused" && this.heldBecause) this.unplacedBet = null;
    if (event.type !== "bet_placed" || !mine) return;
    if (this.mySeat?.autoplay) this.#betAt = Date.now();
    const waiting = this.unplacedBet;
    if (waiting?.sent && areSameBets(waiting.bets, betsOn(this.myBoxes))) this.unplacedBet = null;
  }

  /** @param {AnyEvent} event @param {number} arrived */
  #followClock(event, arrived) {
    if ("seconds_left" in event) this.#setClock(event.seconds_left, arrived);
    const { phase, turn, seats = [] } = this.view ?? {};
    const runs = turn || (phase === "betting" && seats.some((seat) => seat.bet));
    if (!runs || event.type === "paused") this.#setClock(null, arrived);
  }

  /** @param {number | null} seconds @param {number} from */
  #setClock(seconds, from) {
    this.deadline = seconds === null ? null : from + seconds * 1000;
    this.#connection.expectNewsBy(this.deadline);
  }

  /** @param {AnyEvent} event */
  #followAccount(event) {
    const seat = this.mySeat;
    if (!seat || !session.player || this.tournament) return;
    const { balance_cents } = seat;
    const table_id = this.table?.id ?? null;
    if (balance_cents !== session.player.balance_cents || table_id !== session.player.table_id) {
      session.update({ ...session.player, balance_cents, table_id });
    }
    // Only the house knows whether a short bankroll counts as broke.
    if (event.type === "round_ended" && (this.belowMinimum || session.player.broke)) {
      session.resume();
    }
  }
}
