/**
 * Which sound goes with which event.
 * @import { TableEvent } from "#protocol"
 * @import { Sound } from "../ui/sound.js"
 * @import { Visit } from "./visit.js"
 */
import { netCents } from "../game/hands.js";

/** @param {TableEvent} event */
export const isTriumph = (event) =>
  event.type === "hand_closed" && (event.outcome === "blackjack" || event.outcome === "charlie");

/** @param {Visit} visit @param {TableEvent} event @returns {Sound | null} */
export function soundFor(visit, event) {
  if (event.type === "turn") return visit.myTurn && "turn";
  // From a background tab, only the player's own turn is worth a sound.
  if (document.hidden) return null;
  if (isTriumph(event)) return "seat" in event && visit.isMine(event.seat) ? "fanfare" : null;
  switch (event.type) {
    case "card_dealt":
    case "hand_split":
      return "card";
    case "hole_revealed":
      return "flip";
    case "shuffled":
      return "shuffle";
    case "bet_placed":
    case "hand_settled":
      return "chip";
    case "round_ended": {
      const net = netCents(...visit.myBoxes);
      return net ? (net > 0 ? "win" : "lose") : null;
    }
    default:
      return null;
  }
}
