/** @import { MatchSeat, SeatView } from "#protocol" */

/** The total of the face-up cards. @param {(string | null)[]} cards */
export function totalOf(cards) {
  const values = cards.map((card) => (card ? "A23456789".indexOf(card[0]) + 1 || 10 : 0));
  const hard = values.reduce((sum, value) => sum + value, 0);
  const soft = values.includes(1) && hard <= 11;
  return { total: soft ? hard + 10 : hard, soft };
}

/** A seat's result so far, with its insurance and side bets. @param {SeatView} seat */
export const netCents = (seat) =>
  [...seat.hands, ...Object.values(seat.side_bets)].reduce(
    (sum, stake) => sum + (stake.net_cents ?? 0),
    seat.insurance_net_cents ?? 0,
  );

/** @typedef {{chips: number, side_bets: Record<string, number>}} Bet */

/** @param {SeatView | MatchSeat} seat @returns {Bet} */
export function betOf(seat) {
  const side_bets = "side_bets" in seat ? seat.side_bets : {};
  const placed = Object.entries(side_bets).map(([name, { chips }]) => [name, chips]);
  return { chips: seat.bet, side_bets: Object.fromEntries(placed) };
}

/** @param {Bet} one @param {Bet} other */
export const isSameBet = (one, other) =>
  one.chips === other.chips &&
  Object.keys({ ...one.side_bets, ...other.side_bets }).every(
    (name) => one.side_bets[name] === other.side_bets[name],
  );
