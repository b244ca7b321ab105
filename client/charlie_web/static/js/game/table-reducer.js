/**
 * Folds the events that every game's table has, as `charlie.core.view` does.
 * @import { GameEvent, MatchView, TableEvent, TableView } from "#protocol"
 */

/** @typedef {TableEvent | GameEvent} AnyEvent */
/** @typedef {TableView | MatchView} AnyView */
/** @typedef {Extract<TableEvent, { type: GameEvent["type"] }>} CommonEvent */

/** @template {{seat: number}} Seat @param {{seats: Seat[]}} view @param {number} number */
export function seatAt(view, number) {
  const seat = view.seats.find((each) => each.seat === number);
  if (!seat) throw new Error(`seat ${number} is empty`);
  return seat;
}

/**
 * The seat whose player acts and pays for a place: its own, unless it is a further box.
 * @param {{seats: {seat: number, box_of: number | null}[]}} view @param {number} number
 */
export const ownerOf = (view, number) =>
  view.seats.find((each) => each.seat === number)?.box_of ?? number;

/**
 * All the places of the player who holds this one, in dealing order.
 * @template {{seat: number, box_of: number | null}} Seat
 * @param {{seats: Seat[]}} view @param {number} number
 */
export const boxesOf = (view, number) =>
  view.seats.filter((each) => (each.box_of ?? each.seat) === ownerOf(view, number));

/** @typedef {Omit<AnyView, "seats"> & {seats: AnyView["seats"][number][]}} View */

/** @param {View} view */
const onlyBots = (view) => view.seats.every((seat) => seat.bot);

/**
 * @param {() => object} emptySeat a seat's fields that belong to one round, before it begins
 * @param {() => object} emptyTable the same for the view itself
 * @returns {{[E in CommonEvent as E["type"]]: (view: View, event: E) => void}}
 */
export function tableHandlers(emptySeat, emptyTable) {
  /** @param {View} view */
  function clearRound(view) {
    Object.assign(view, emptyTable(), { turn: null });
    for (const seat of view.seats) Object.assign(seat, emptySeat());
  }
  return {
    seated(view, { seat, player_id, name, bot, balance_cents, box_of = null }) {
      const player = { seat, player_id, name, bot, balance_cents, box_of };
      const fresh = { ...player, autoplay: null, away: false, ...emptySeat() };
      view.seats.push(/** @type {View["seats"][number]} */ (fresh));
      view.seats.sort((a, b) => a.seat - b.seat);
    },
    left(view, event) {
      view.seats = view.seats.filter((seat) => seat.seat !== event.seat);
      if (view.phase === "betting" && onlyBots(view)) view.phase = "idle";
    },
    renamed(view, event) {
      seatAt(view, event.seat).name = event.name;
    },
    away(view, event) {
      seatAt(view, event.seat).away = event.away;
    },
    restaked(view, event) {
      seatAt(view, event.seat).balance_cents = event.balance_cents;
    },
    autoplay(view, event) {
      seatAt(view, event.seat).autoplay = event.bot;
    },
    betting_opened(view) {
      clearRound(view);
      view.phase = onlyBots(view) ? "idle" : "betting";
    },
    bet_placed(view, event) {
      seatAt(view, event.seat).bet = event.chips;
    },
    round_ended(view) {
      view.phase = "settled";
    },
    round_voided(view) {
      clearRound(view);
      view.phase = "settled";
    },
    paused(view, event) {
      view.paused = event.reason;
    },
    resumed(view) {
      view.paused = null;
    },
  };
}
