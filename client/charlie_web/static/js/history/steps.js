/**
 * A past round as a series of pictures, one for each card and decision.
 * @import { RoundReplay, TableEvent, TableView, Verdict } from "#protocol"
 */
import { applyEvent } from "../game/reducer.js";
import { seatAt } from "../game/table-reducer.js";
import { ACTION_NAMES, cardName, formatChips, formatNet } from "../game/words.js";
import { cellName, sideBetTitle, stakesText, verdictText } from "./wording.js";

/** @typedef {{view: TableView, text: string, handId?: number, verdict?: Verdict}} Step */

/** @param {TableEvent} event @param {TableView} view @param {RoundReplay} replay @returns {Omit<Step, "view"> | undefined} */
function tell(event, view, { round }) {
  /** The player's boxes count from 1, and any other seat is 0. @param {number | undefined} seat */
  const boxAt = (seat) => round.boxes.findIndex((box) => box.seat === seat) + 1;
  /** @param {number} seat */
  const onBox = (seat) => (round.boxes.length > 1 ? `Box ${boxAt(seat)}: ` : "");
  switch (event.type) {
    case "round_started":
      return { text: `You bet ${stakesText(round)}.` };
    case "card_dealt": {
      const owner = view.seats.find(({ hands }) => hands.some((h) => h.hand_id === event.hand_id));
      const who =
        owner && boxAt(owner.seat)
          ? `${onBox(owner.seat)}You get`
          : `${owner?.name ?? "The dealer"} gets`;
      return { text: `${who} ${event.card ? "the" : "a"} ${cardName(event.card)}.` };
    }
    case "hole_revealed":
      return { text: `The dealer turns over the ${cardName(event.card)}.` };
    case "played": {
      const verdict = round.verdicts.find(({ turn }) => turn === event.turn);
      const text = verdict
        ? `${onBox(event.seat)}${cellName(verdict)}. ${verdictText(verdict)}`
        : `${seatAt(view, event.seat).name}: ${ACTION_NAMES[event.action]}.`;
      return { text, verdict, handId: event.hand_id };
    }
    case "side_bet_settled": {
      if (!boxAt(event.seat)) return;
      const line = event.line ? ` (${event.line})` : "";
      return {
        text: `${onBox(event.seat)}${sideBetTitle(event.name)}${line}: ${formatNet(event.net_cents)}.`,
      };
    }
    case "round_ended": {
      const chips = `${formatChips(Math.abs(round.net_cents))} chips`;
      const ending = [`lose ${chips}`, "break even", `win ${chips}`];
      return { text: `You ${ending[Math.sign(round.net_cents) + 1]}.` };
    }
  }
}

/** @param {RoundReplay} replay @returns {Step[]} */
export function stepsOf(replay) {
  /** @type {TableView} */
  const view = {
    phase: "idle",
    round: 0,
    seats: [],
    dealer: null,
    turn: null,
    seen: [],
    cards_in_shoe: 0,
    cards_dealt: 0,
    commitment: null,
    composition: null,
    paused: null,
  };
  const events = /** @type {TableEvent[]} */ (/** @type {unknown} */ (replay.events));
  return events.flatMap((event) => {
    applyEvent(view, event);
    const told = tell(event, view, replay);
    return told ? [{ ...told, view: structuredClone(view) }] : [];
  });
}
