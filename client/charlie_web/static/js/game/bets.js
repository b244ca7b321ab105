/**
 * A player's bets on one round: one for each box, in dealing order.
 * @import { MatchSeat, PlaceBet, SeatView } from "#protocol"
 */
import { boxesOf } from "./table-reducer.js";

/** @typedef {{chips: number, side_bets: Record<string, number>}} Bet */
/** @typedef {{seats: (SeatView | MatchSeat)[]}} Seating */

/** @param {SeatView | MatchSeat} box @returns {Bet} */
function betOf(box) {
  const side_bets = "side_bets" in box ? box.side_bets : {};
  const placed = Object.entries(side_bets).map(([name, { chips }]) => [name, chips]);
  return { chips: box.bet, side_bets: Object.fromEntries(placed) };
}

/** The bets that are down on some boxes. @param {(SeatView | MatchSeat)[]} boxes */
export const betsOn = (boxes) => boxes.filter((box) => box.bet).map(betOf);

/** The chips of a bet and its side bets. @param {Bet} bet */
export const chipsIn = ({ chips, side_bets }) =>
  Object.values(side_bets).reduce((sum, each) => sum + each, chips);

/**
 * The order does not count, because the house chooses the places.
 * @param {Bet[]} one @param {Bet[]} other
 */
export const areSameBets = (one, other) => spelled(one) === spelled(other);

/** @param {Bet[]} bets */
const spelled = (bets) =>
  bets
    .map(({ chips, side_bets }) => JSON.stringify([chips, Object.entries(side_bets).sort()]))
    .sort()
    .join();

/**
 * The places that a seat's boxes would take, in the order in which the house gives them out.
 * @param {Seating} view @param {number} places how many the table has @param {number} seat
 */
export function placesFor(view, places, seat) {
  /** @param {number} a @param {number} b */
  const nearest = (a, b) => Math.abs(a - seat) - Math.abs(b - seat) || b - a;
  const held = boxesOf(view, seat).map((box) => box.seat);
  const free = [...Array(places).keys()].filter((n) => view.seats.every((s) => s.seat !== n));
  return [...held.sort(nearest), ...free.sort(nearest)];
}

/**
 * The message that has these bets dealt to in their order.
 * @param {Bet[]} bets @param {number[]} places from `placesFor` @returns {PlaceBet}
 */
export function betMessage(bets, places) {
  const taken = places.slice(0, bets.length);
  const dealt = taken.toSorted((a, b) => a - b);
  // With too few places the bets go as they are, and the house says why it refuses them.
  const [own, ...more_boxes] =
    taken.length < bets.length ? bets : taken.map((place) => bets[dealt.indexOf(place)]);
  return { type: "bet", ...own, ...(more_boxes.length ? { more_boxes } : {}) };
}
