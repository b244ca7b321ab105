/**
 * What the table says when something goes wrong.
 * @import { Error as Refusal, MatchSeat, RoundsPage, SeatView } from "#protocol"
 * @import { Bet } from "../game/bets.js"
 * @import { AnyVisit, UnplacedBet } from "./base-visit.js"
 */
import { areSameBets } from "../game/bets.js";
import { formatChips } from "../game/words.js";
import { sentence } from "../net/api.js";
import { session } from "../net/session.js";

const NOTHING_CHANGED = "The connection was down. Your bankroll is unchanged, and you have no bet.";

const ENTRY_GOES_ON = "The connection was down. A round that did not finish is dealt again.";

/** Refusals whose messages are meant for programs, in a player's words. @type {Record<string, string>} */
const PLAIN_REFUSALS = {
  stale_turn: "That play came too late.",
  not_your_turn: "That play came too late.",
};

/** @param {Refusal} refusal */
export const refusalText = ({ code, message }) => PLAIN_REFUSALS[code] ?? sentence(message);

/** The trouble that lasts until its cause is gone, or "". @param {AnyVisit} visit */
export function standingTrouble({ link, obstacle, view, superseded, heldBecause }) {
  if (link === "gone") {
    const explained = /^(this table is closed|only its entrant)/.test(obstacle);
    return `${explained ? sentence(obstacle) : "There is no table at this address."} The lobby has others.`;
  }
  if (link === "lost") {
    // After a semicolon the house advises trying again, which the page does for the player.
    if (obstacle) return `${sentence(obstacle.split(";")[0])} Trying again…`;
    return view ? "Connection lost. Reconnecting…" : "The house cannot be reached. Trying again…";
  }
  if (view?.paused && !heldBecause) {
    return `The table is paused: ${view.paused}. Play resumes by itself.`;
  }
  return superseded ? "You are playing in another tab." : "";
}

/**
 * What became of a seat's bet and autoplay while the connection was down, or "".
 * @param {object} cut
 * @param {SeatView | MatchSeat} cut.before
 * @param {(SeatView | MatchSeat)[]} cut.boxesBefore
 * @param {SeatView | MatchSeat | null} cut.now
 * @param {Bet[]} cut.placed the bets that are down now
 * @param {number} cut.balanceCents
 * @param {boolean} cut.isEntrant whether the chips are a tournament's, of which the account knows nothing
 * @param {UnplacedBet | null} cut.unplaced
 * @param {number} cut.betAt when the last bet was made, by `Date.now()`
 */
export async function missedNews(cut) {
  const { before, boxesBefore, now, placed, balanceCents, unplaced, betAt } = cut;
  /** @type {{net_cents: number | null}[]} */
  const stakes = [];
  for (const box of boxesBefore) stakes.push(...("hands" in box ? box.hands : [box]));
  const undecided = before.bet && stakes.every((stake) => stake.net_cents === null);
  const betIsGone = (undecided || unplaced?.sent) && !now?.bet;
  if (betIsGone && cut.isEntrant) return ENTRY_GOES_ON;
  const betIsLost = unplaced && !(unplaced.sent && areSameBets(placed, unplaced.bets));
  const autoplay = before.autoplay && !now?.autoplay ? "Autoplay has stopped." : "";
  let news = betIsGone ? await missedResult(before, balanceCents, betAt) : "";
  if (betIsLost) news ||= "The connection was down, so the bet that you made was not placed.";
  if (betIsGone) news ||= "Your round was interrupted. Your bankroll is unchanged.";
  return `${news} ${autoplay}`.trim();
}

/**
 * The result of a round that ended unseen, or "" if none did.
 * @param {SeatView | MatchSeat} before @param {number} balanceCents @param {number} betAt
 */
async function missedResult(before, balanceCents, betAt) {
  const netCents = balanceCents - before.balance_cents;
  if (netCents) {
    const result = `${netCents > 0 ? "won" : "lost"} ${formatChips(Math.abs(netCents))}`;
    return `While the connection was down, you ${result}.`;
  }
  // Only the history can tell a push from a round that did not count, and it has only blackjack.
  if (!("hands" in before)) return NOTHING_CHANGED;
  try {
    const withinMs = Math.max(Date.now() - betAt, 0);
    /** @type {RoundsPage} */
    const { rounds } = await session.request("GET", `/me/rounds?limit=1&within_ms=${withinMs}`);
    return rounds.length ? "While the connection was down, you broke even." : "";
  } catch {
    return NOTHING_CHANGED;
  }
}
