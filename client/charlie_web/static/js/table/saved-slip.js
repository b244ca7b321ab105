/**
 * The bet slip as the browser remembers it. There is one, because an account holds one seat.
 * @import { TableInfo } from "#protocol"
 * @import { Bet } from "../game/bets.js"
 */
import { preferences } from "../net/preferences.js";
import { session } from "../net/session.js";

/** @typedef {{draft: Bet[] | null, last: Bet[] | null}} Slip */

/** Version 1, which has no number, holds one bet in place of each list. */
const VERSION = 2;

/** @param {string} tableId */
const ownerAt = (tableId) => `${session.player?.player_id} at ${tableId}`;

const saved = () => preferences.get("slip", /** @type {Partial<Slip> & {owner?: string}} */ ({}));

/** @param {TableInfo} table @returns {Slip} */
export function recallSlip(table) {
  const { owner, draft, last } = saved();
  if (owner !== ownerAt(table.id)) return { draft: null, last: null };
  return { draft: validBets(draft, table), last: validBets(last, table) };
}

/** @param {string} tableId @param {Slip} slip */
export function rememberSlip(tableId, slip) {
  const owned = structuredClone({ version: VERSION, owner: ownerAt(tableId), ...slip });
  if (JSON.stringify(owned) !== JSON.stringify(saved())) preferences.set("slip", owned);
}

/**
 * The stored bets that the table still offers, or `null` if they are corrupt.
 * @param {Bet[] | Bet | null | undefined} stored @param {TableInfo} table
 */
function validBets(stored, { boxes, side_bets: offered }) {
  const bets = [stored ?? []].flat().slice(0, boxes);
  /** @param {Bet} bet */
  const isValid = (bet) =>
    bet?.side_bets && [bet.chips, ...Object.values(bet.side_bets)].every(Number.isFinite);
  if (!bets.length || !bets.every(isValid)) return null;
  return bets.map(({ chips, side_bets }) => {
    const placed = offered.filter(({ name }) => side_bets[name] > 0);
    return {
      chips,
      side_bets: Object.fromEntries(placed.map(({ name }) => [name, side_bets[name]])),
    };
  });
}
