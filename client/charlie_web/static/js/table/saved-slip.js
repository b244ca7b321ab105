/**
 * The bet slip as the browser remembers it. There is one, because an account holds one seat.
 * @import { Bet } from "../game/hands.js"
 */
import { preferences } from "../net/preferences.js";
import { session } from "../net/session.js";

/** @typedef {{draft: Bet | null, last: Bet | null}} Slip */

/** @param {string} tableId */
const ownerAt = (tableId) => `${session.player?.player_id} at ${tableId}`;

const saved = () => preferences.get("slip", /** @type {Partial<Slip> & {owner?: string}} */ ({}));

/** @param {string} tableId @returns {Slip} */
export function recallSlip(tableId) {
  const { owner, draft, last } = saved();
  if (owner !== ownerAt(tableId)) return { draft: null, last: null };
  return { draft: validBet(draft), last: validBet(last) };
}

/** @param {string} tableId @param {Slip} slip */
export function rememberSlip(tableId, slip) {
  const owned = { owner: ownerAt(tableId), ...slip };
  if (JSON.stringify(owned) !== JSON.stringify(saved())) preferences.set("slip", owned);
}

/** The stored bet, or `null` if it is corrupt. @param {Bet | null | undefined} bet */
function validBet(bet) {
  const valid =
    bet?.side_bets && [bet.chips, ...Object.values(bet.side_bets)].every(Number.isFinite);
  return valid ? bet : null;
}
