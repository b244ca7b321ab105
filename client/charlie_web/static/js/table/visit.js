/**
 * @import { Action, Snapshot, TableEvent, TableInfo, TableView } from "#protocol"
 * @import { Host } from "../base-table/base-visit.js"
 * @import { Arrival } from "../ui/router.js"
 */
import { BaseVisit } from "../base-table/base-visit.js";
import { Audit } from "../game/audit.js";
import { flawIn } from "../game/fairness.js";
import { applyEvent } from "../game/reducer.js";
import { ownerOf } from "../game/table-reducer.js";
import { Witness } from "../game/witness.js";

export const BLACKJACK = "blackjack";

const WITHHELD = "the table played on without revealing this shoe's order";
const MISMATCH = "A shoe failed its check. “Verify shoe” has the details.";

/** @param {TableView} view @param {number} place */
const isBox = (view, place) => ownerOf(view, place) !== place;

/** One visit to a blackjack table. @extends {BaseVisit<Snapshot>} */
export class Visit extends BaseVisit {
  #witness = new Witness();
  audit = new Audit(this.#witness, flawIn, WITHHELD);

  /** @param {string} tableId @param {Arrival} arrival @param {Host} host */
  constructor(tableId, arrival, host) {
    super(tableId, arrival, host);
    this.audit.addEventListener("mismatch", () => this.tell(MISMATCH));
  }

  /** @param {string} game */
  plays(game) {
    return game === BLACKJACK;
  }

  /** @param {TableInfo} table @param {TableView} view */
  joined(table, view) {
    // A tournament's shoes are never revealed, so there is nothing to check.
    if (!table.tournament) this.#witness.join(table.rules.decks, view);
  }

  /** @param {TableEvent} event */
  heard(event) {
    if (!this.tournament) this.#witness.see(event);
  }

  /** @param {TableView} view @param {TableEvent} event */
  fold(view, event) {
    const myBet = event.type === "bet_placed" && event.seat === this.mySeat?.seat;
    // Further boxes leave before betting opens, and their hands must stay on show too.
    const clears =
      event.type === "betting_opened" || (event.type === "left" && isBox(view, event.seat));
    if (clears && view.dealer) this.lastRound ??= structuredClone(view);
    if (event.type === "round_started" || myBet) this.lastRound = null;
    applyEvent(view, event);
  }

  /** @param {Action} action */
  play(action) {
    const turn = this.myTurn;
    if (turn) this.answer({ type: "play", hand_id: turn.hand_id, turn: turn.turn, action });
  }

  askAdvice() {
    const turn = this.myTurn;
    if (turn) this.send({ type: "advise", hand_id: turn.hand_id, prices: true });
  }
}
