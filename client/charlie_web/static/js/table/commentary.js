/**
 * What the table says: the prompt above the controls, and the running account for screen readers.
 * @import { SeatView, TableEvent, TableView } from "#protocol"
 * @import { Visit } from "./visit.js"
 */
import { netCents } from "../game/hands.js";
import { handWithId } from "../game/reducer.js";
import { cardName, formatChips, formatNet, OUTCOME_NAMES, totalName } from "../game/words.js";

/** The prompt for a seated player, where `BaseDock` has none. @param {Visit} visit @param {TableView} view @param {SeatView} seat */
export function promptFor(visit, view, seat) {
  if (view.turn) {
    const { hand_id, actions } = view.turn;
    if (actions.includes("insure")) return `Insure for ${formatChips(seat.bet * 50)}?`;
    const index = seat.hands.findIndex((hand) => hand.hand_id === hand_id);
    const which = seat.hands.length > 1 ? `Hand ${index + 1} of ${seat.hands.length}` : "Your turn";
    const against = totalName(view.dealer?.cards ?? []).replace("11", "ace");
    return `${which}: ${totalName(seat.hands[index].cards)} against ${against}`;
  }
  if (seat.away && !seat.hands.length) return "You are sitting out.";
  if (view.phase === "playing") return seat.hands.length ? "Dealing…" : "You join the next round.";
  if (view.phase === "settled") return resultFor(view, seat.player_id) || "Next round shortly…";
  if (seat.bet) return "Waiting for other bets…";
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

/**
 * The dealer's and the player's cards and results, as they come. A spectator hears every seat's.
 * @param {Visit} visit @param {TableEvent} event
 */
export function announcement({ view, mySeat, table }, event) {
  if (event.type === "shuffled") return "The shoe is shuffled.";
  if (!view) return null;
  if (event.type === "card_dealt" || event.type === "hole_revealed") {
    const hand = handWithId(view, event.hand_id);
    const who = hand === view.dealer ? "Dealer" : holder(view, mySeat, event.hand_id);
    return who && event.card ? `${who}: ${cardName(event.card)}, ${totalName(hand.cards)}.` : null;
  }
  if (event.type === "hand_closed" || event.type === "hand_settled") {
    const who = holder(view, mySeat, event.hand_id);
    const net = "net_cents" in event && event.net_cents ? `, ${formatNet(event.net_cents)}` : "";
    return who && `${who}: ${OUTCOME_NAMES[event.outcome]}${net}.`;
  }
  if (!("seat" in event) || event.seat !== mySeat?.seat) return null;
  if (event.type === "autoplay" && !event.bot) return "You have your seat back.";
  if (event.type === "insurance_settled") return `Insurance: ${formatNet(event.net_cents)}.`;
  if (event.type !== "side_bet_settled") return null;
  const label = table?.side_bets.find((info) => info.name === event.name)?.label ?? event.name;
  return `${label}: ${event.line ?? "no win"}, ${formatNet(event.net_cents)}.`;
}

/** Whose hand it is, if it is one to announce. @param {TableView} view @param {SeatView | null} mySeat @param {number} handId */
function holder(view, mySeat, handId) {
  for (const seat of mySeat ? [mySeat] : view.seats) {
    const index = seat.hands.findIndex((hand) => hand.hand_id === handId);
    const name = mySeat ? "You" : seat.name;
    if (index >= 0) return seat.hands.length > 1 ? `${name}, hand ${index + 1}` : name;
  }
  return null;
}
