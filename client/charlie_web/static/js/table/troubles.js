/**
 * What the table says when something goes wrong.
 * @import { Error as Refusal, SeatView } from "#protocol"
 * @import { Visit } from "./visit.js"
 */
import { formatChips } from "../game/words.js";
import { sentence } from "../net/api.js";

/** The house words these for programs. @type {Record<string, string>} */
const PLAIN_REFUSALS = {
  stale_turn: "That play came too late.",
  not_your_turn: "That play came too late.",
};

/** @param {Refusal} refusal */
export const refusalText = ({ code, message }) => PLAIN_REFUSALS[code] ?? sentence(message);

/** The trouble that lasts until its cause is gone, or "". @param {Visit} visit */
export function standingTrouble({ link, obstacle, view, superseded }) {
  if (link === "gone") return "There is no table at this address. The lobby has others.";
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
 * @param {SeatView} before @param {SeatView | null} now @param {number} balanceCents
 */
export function missedNews(before, now, balanceCents) {
  const news = [];
  const undecided = before.bet && before.hands.every((hand) => hand.net_cents === null);
  if (undecided && !now?.bet) {
    const net = balanceCents - before.balance_cents;
    const result = `${net > 0 ? "won" : "lost"} ${formatChips(Math.abs(net))}`;
    news.push(
      net
        ? `While the connection was down, you ${result}.`
        : "Your round was interrupted. Your bankroll is unchanged.",
    );
  }
  if (before.autoplay && !now?.autoplay) news.push("Autoplay has stopped.");
  return news.join(" ");
}
