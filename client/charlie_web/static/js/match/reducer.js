/**
 * Builds a guest game's table from its events, as `charlie.core.match_view` does.
 * @import { GameEvent, MatchView } from "#protocol"
 */
import { seatAt, tableHandlers } from "../game/table-reducer.js";

const COMMON = tableHandlers(
  () => ({ bet: 0, cards: [], stack_cents: null, net_cents: null }),
  () => ({ board: [] }),
);

/** @type {{[E in GameEvent as E["type"]]: (view: MatchView, event: E) => void}} */
const HANDLERS = {
  ...COMMON,
  seated(view, event) {
    COMMON.seated(view, event);
    seatAt(view, event.seat).left_cents = null;
  },
  match_started(view, { round, seats, stacks_cents }) {
    Object.assign(view, { phase: "playing", round, log: [] });
    for (const [index, seat] of seats.entries()) {
      seatAt(view, seat).stack_cents = stacks_cents[index];
    }
  },
  cards(view, { seat, cards }) {
    if (seat === null) view.board = cards;
    else seatAt(view, seat).cards = cards;
  },
  remark() {},
  deal_committed() {},
  cards_opened() {},
  deal_opened() {},
  decision(view, { seat, turn, actions, amounts, silence, seconds_left }) {
    view.turn = { seat, turn, actions, amounts, silence, seconds_left };
  },
  moved(view) {
    view.turn = null;
  },
  settled(view, event) {
    const seat = seatAt(view, event.seat);
    seat.net_cents = event.net_cents;
    seat.left_cents = (seat.stack_cents ?? 0) + event.net_cents;
    seat.balance_cents += event.net_cents;
  },
};

/** Whether the game itself defines an event's type. @param {{type: string}} event */
export const isGamesOwn = ({ type }) => !Object.hasOwn(HANDLERS, type);

/** The events since the latest round began. @param {MatchView} view */
export const logOf = (view) => /** @type {GameEvent[]} */ (view.log);

/** Changes `view` in place. A game's own events are only logged. @param {MatchView} view @param {GameEvent} event */
export function applyEvent(view, event) {
  if (!isGamesOwn(event)) HANDLERS[event.type](view, /** @type {never} */ (event));
  const { seq: _, ...logged } = event;
  if (!Object.hasOwn(COMMON, event.type)) view.log.push(logged);
}
