/**
 * The prompt above a blackjack player's controls.
 * @import { SeatView, TableView } from "#protocol"
 * @import { Visit } from "./visit.js"
 */
import { netCents } from "../game/hands.js";
import { CENTS, handWithId } from "../game/reducer.js";
import { boxesOf, seatAt } from "../game/table-reducer.js";
import { formatChips, totalName } from "../game/words.js";

/** The prompt for a seated player, where `BaseDock` has none. @param {Visit} visit @param {TableView} view @param {SeatView} seat */
export function promptFor(visit, view, seat) {
  if (view.turn) {
    const { hand_id, actions } = view.turn;
    const which = handName(view, hand_id);
    if (actions.includes("insure")) return labelled(which, insuranceOffer(view, view.turn.seat));
    const against = totalName(view.dealer?.cards ?? []).replace("11", "ace");
    const total = totalName(handWithId(view, hand_id).cards);
    // A narrow dock breaks the line there, and a wide one shows a space.
    return `${which || "Your turn"}:\n${total} against ${against}`;
  }
  if (seat.away && !seat.hands.length) return "You are sitting out.";
  if (view.phase === "playing") return seat.hands.length ? "Dealing…" : "You join the next round.";
  if (view.phase === "settled") {
    return resultFor(visit.lastRound ?? view, seat.player_id) || "Next round shortly…";
  }
  if (seat.bet) return "Waiting for other bets…";
  const next = visit.belowMinimum ? "You are short of the minimum bet." : "Place your bet.";
  return `${resultFor(visit.lastRound, seat.player_id)} ${next}`.trim();
}

/** @param {string} label may be empty @param {string} text */
export const labelled = (label, text) => (label ? `${label}: ${text}` : text);

/** @param {TableView} view @param {number} place */
export const insuranceOffer = (view, place) =>
  `Insure for ${formatChips((seatAt(view, place).bet * CENTS) / 2)}?`;

/** Such as "Box 2", or "" for a player's only box. @param {TableView} view @param {number} place */
export function boxName(view, place) {
  const boxes = boxesOf(view, place);
  return boxes.length > 1 ? `Box ${boxes.findIndex((box) => box.seat === place) + 1}` : "";
}

/** @param {TableView} view @param {number} handId */
export const boxWithHand = (view, handId) =>
  view.seats.find(({ hands }) => hands.some((hand) => hand.hand_id === handId));

/** Such as "Box 2, hand 1 of 3", or "" for a player's only hand. @param {TableView} view @param {number} handId */
export function handName(view, handId) {
  const holder = boxWithHand(view, handId);
  if (!holder) return "";
  const { seat, hands } = holder;
  const box = boxName(view, seat);
  if (hands.length === 1) return box;
  const which = `${hands.findIndex((hand) => hand.hand_id === handId) + 1} of ${hands.length}`;
  return box ? `${box}, hand ${which}` : `Hand ${which}`;
}

/** A player's result over all their boxes, or "" if they had none. @param {TableView | null} round @param {string} playerId */
export function resultFor(round, playerId) {
  const seat = round?.seats.find((each) => each.player_id === playerId);
  if (!round || !seat?.hands.length) return "";
  const net = netCents(...boxesOf(round, seat.seat));
  return net ? `You ${net > 0 ? "win" : "lose"} ${formatChips(Math.abs(net))}.` : "You break even.";
}
