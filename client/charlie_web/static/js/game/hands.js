/** @import { SeatView } from "#protocol" */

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
