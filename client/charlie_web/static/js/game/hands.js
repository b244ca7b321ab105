/** @import { SeatView } from "#protocol" */

/** The total of the face-up cards. @param {(string | null)[]} cards */
export function totalOf(cards) {
  const values = cards.map((card) => (card ? "A23456789".indexOf(card[0]) + 1 || 10 : 0));
  const hard = values.reduce((sum, value) => sum + value, 0);
  const soft = values.includes(1) && hard <= 11;
  return { total: soft ? hard + 10 : hard, soft };
}

/** The result so far on some boxes, with their insurance and side bets. @param {SeatView[]} boxes */
export const netCents = (...boxes) =>
  boxes
    .flatMap((box) => [
      box.insurance_net_cents,
      ...[...box.hands, ...Object.values(box.side_bets)].map((stake) => stake.net_cents),
    ])
    .reduce((/** @type {number} */ sum, cents) => sum + (cents ?? 0), 0);
