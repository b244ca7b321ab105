/**
 * What the table says: the prompt above the controls, and the running account for screen readers.
 * @import { AdviceGiven, TableEvent, TableView } from "#protocol"
 * @import { Visit } from "./visit.js"
 */
import { netCents } from "../game/hands.js";
import { handWithId, seatAt } from "../game/reducer.js";
import { ACTION_NAMES, cardName, formatChips, totalName } from "../game/words.js";

/** @param {Visit} visit @param {TableView} view */
export function promptFor(visit, view) {
  const seat = visit.mySeat;
  if (visit.leaving) return "Leaving once your hand is settled…";
  if (view.turn) {
    const { hand_id, actions } = view.turn;
    if (view.turn.seat !== seat?.seat) return `${seatAt(view, view.turn.seat).name} is deciding…`;
    if (actions.includes("insure")) return `Insure for ${formatChips(seat.bet * 50)}?`;
    const index = seat.hands.findIndex((hand) => hand.hand_id === hand_id);
    const which = seat.hands.length > 1 ? `Hand ${index + 1} of ${seat.hands.length}` : "Your turn";
    return `${which}: ${totalName(seat.hands[index].cards)}`;
  }
  if (!seat) return "You are watching.";
  if (view.phase === "playing") return seat.hands.length ? "Dealing…" : "You join the next round.";
  if (view.phase === "settled") return resultFor(view, seat.player_id) || "Next round shortly…";
  if (seat.bet) return `${seat.bet} placed. Waiting for the others…`;
  const next = visit.belowMinimum ? "You are short of the minimum bet." : "Place your bet.";
  return `${resultFor(visit.lastRound, seat.player_id)} ${next}`.trim();
}

/** @param {TableView | null} round @param {string} playerId */
function resultFor(round, playerId) {
  const seat = round?.seats.find((each) => each.player_id === playerId);
  if (!seat?.hands.length) return "";
  const net = netCents(seat);
  return net ? `You ${net > 0 ? "win" : "lose"} ${formatChips(Math.abs(net))}.` : "You break even.";
}

/** @param {AdviceGiven} advice */
export function adviceText({ action, reason }) {
  if (!action) return "The advisor has no advice here.";
  return `Advice: ${ACTION_NAMES[action]}. ${reason ?? ""}`.trim();
}

/** The player's and the dealer's cards, as they fall. @param {Visit} visit @param {TableEvent} event */
export function announcement({ view, mySeat }, event) {
  if (event.type === "shuffled") return "The shoe is shuffled.";
  if (!view || (event.type !== "card_dealt" && event.type !== "hole_revealed")) return null;
  const hand = handWithId(view, event.hand_id);
  const who = hand === view.dealer ? "Dealer" : mySeat?.hands.includes(hand) && "You";
  return who && event.card ? `${who}: ${cardName(event.card)}, ${totalName(hand.cards)}.` : null;
}
