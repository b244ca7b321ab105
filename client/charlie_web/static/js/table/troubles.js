/**
 * What the table says when something goes wrong.
 * @import { Error as Refusal, RoundsPage, SeatView } from "#protocol"
 * @import { UnplacedBet, Visit } from "./visit.js"
 */
import { betOf, isSameBet } from "../game/hands.js";
import { formatChips } from "../game/words.js";
import { sentence } from "../net/api.js";
import { session } from "../net/session.js";

/** The house words these for programs. @type {Record<string, string>} */
const PLAIN_REFUSALS = {
  stale_turn: "That play came too late.",
  not_your_turn: "That play came too late.",
};

/** @param {Refusal} refusal */
export const refusalText = ({ code, message }) => PLAIN_REFUSALS[code] ?? sentence(message);

/** The trouble that lasts until its cause is gone, or "". @param {Visit} visit */
export function standingTrouble({ link, obstacle, view, superseded }) {
  if (link === "gone") {
    const closed = obstacle.startsWith("this table is closed");
    return `${closed ? sentence(obstacle) : "There is no table at this address."} The lobby has others.`;
  }
  if (link === "lost") {
    // After a semicolon the house advises trying again, which the page does for the player.
    if (obstacle) return `${sentence(obstacle.split(";")[0])} Trying again…`;
    return view ? "Connection lost. Reconnecting…" : "The house cannot be reached. Trying again…";
  }
  if (view?.paused) return `The table is paused: ${view.paused}. Play resumes by itself.`;
  return superseded ? "You are playing in another tab." : "";
}

/**
 * What became of a seat's bet and autoplay while the connection was down, or "".
 * @param {object} cut
 * @param {SeatView} cut.before
 * @param {SeatView | null} cut.now
 * @param {number} cut.balanceCents
 * @param {UnplacedBet | null} cut.unplaced
 * @param {number} cut.betAt when the last bet was made, by the house's clock
 */
export async function missedNews({ before, now, balanceCents, unplaced, betAt }) {
  const undecided = before.bet && before.hands.every((hand) => hand.net_cents === null);
  const betIsGone = (undecided || unplaced?.sent) && !now?.bet;
  const betIsLost = unplaced && !(unplaced.sent && now && isSameBet(betOf(now), unplaced));
  const autoplay = before.autoplay && !now?.autoplay ? "Autoplay has stopped." : "";
  let news = betIsGone ? await missedResult(balanceCents - before.balance_cents, betAt) : "";
  if (betIsLost) news ||= "The connection was down, so the bet that you made was not placed.";
  if (betIsGone) news ||= "Your round was interrupted. Your bankroll is unchanged.";
  return `${news} ${autoplay}`.trim();
}

/**
 * The result of a round that ended unseen, or "" if none did.
 * @param {number} netCents @param {number} betAt
 */
async function missedResult(netCents, betAt) {
  if (netCents) {
    const result = `${netCents > 0 ? "won" : "lost"} ${formatChips(Math.abs(netCents))}`;
    return `While the connection was down, you ${result}.`;
  }
  // Only the ledger can tell a push from a round that did not count.
  try {
    /** @type {RoundsPage} */
    const { rounds } = await session.request("GET", "/me/rounds?limit=1");
    return rounds[0]?.played_at >= betAt ? "While the connection was down, you broke even." : "";
  } catch {
    return "The connection was down. Your bankroll is unchanged, and you have no bet.";
  }
}
