/**
 * @import { HandView, Rules, SeatView, TableEvent, TableView } from "#protocol"
 * @import { Visit } from "./visit.js"
 */
import { totalOf } from "../game/hands.js";
import { handWithId } from "../game/reducer.js";
import { cardName, formatNet, OUTCOME_NAMES, totalName } from "../game/words.js";
import { el } from "../ui/dom.js";
import { sideBetLabel } from "./box.js";
import {
  boxName,
  boxWithHand,
  handName,
  insuranceOffer,
  labelled,
  resultFor,
} from "./commentary.js";

const LOG_LINES = 24;

/**
 * What a screen reader hears, once each: one's own cards, the upcard, one's turn and the result.
 * A spectator hears the upcard and every seat's result.
 */
export class Announcer {
  node = el("div", { class: "visually-hidden", role: "log" });
  #visit;
  /** The hand, or the offer of insurance, whose turn was announced last. */
  #turn = "";

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  /** @param {TableView} view @param {TableEvent} [event] */
  update(view, event) {
    const lines = [event ? this.#news(view, event) : "", this.#newTurn(view, !event)];
    this.node.append(...lines.filter(Boolean).map((line) => el("p", {}, line)));
    while (this.node.childElementCount > LOG_LINES) this.node.firstChild?.remove();
  }

  /**
   * A hand's turn is announced when it begins, and not again after each card.
   * @param {TableView} view @param {boolean} joined whether the player has missed the deal
   */
  #newTurn(view, joined) {
    const turn = this.#visit.myTurn;
    if (!turn) return "";
    const insuring = turn.actions.includes("insure");
    const key = `${view.round}/${turn.hand_id}/${insuring}`;
    if (key === this.#turn) return "";
    this.#turn = key;
    const { cards } = handWithId(view, turn.hand_id);
    const which = handName(view, turn.hand_id).toLowerCase();
    const call = insuring
      ? labelled(boxName(view, turn.seat), insuranceOffer(view, turn.seat))
      : `Your turn${which && `, ${which}: ${totalName(cards)}`}.`;
    if (!joined) return call;
    return `You: ${cards.map(cardName).join(", ")}, ${totalName(cards)}. ${upcard(view)} ${call}`;
  }

  /** @param {TableView} view @param {TableEvent} event */
  #news(view, event) {
    const visit = this.#visit;
    if (event.type === "shuffled") return "The shoe is shuffled.";
    if (event.type === "card_dealt") return this.#card(view, event.hand_id);
    if (event.type === "round_ended") return this.#result(view);
    if (!visit.table || !("seat" in event) || !visit.isMine(event.seat)) return "";
    /** @param {string} text */
    const onBox = (text) => labelled(boxName(view, event.seat), text);
    switch (event.type) {
      case "hand_closed":
        return labelled(handName(view, event.hand_id), `${OUTCOME_NAMES[event.outcome]}.`);
      case "insurance_settled":
        return onBox(`Insurance ${formatNet(event.net_cents)}.`);
      case "side_bet_settled": {
        const label = sideBetLabel(visit.table, event.name);
        return onBox(`${label}, ${event.line ?? "no win"} ${formatNet(event.net_cents)}.`);
      }
      case "away":
        return event.away ? "You are sitting out." : "";
      case "autoplay":
        return event.bot ? "" : "You have your seat back.";
      default:
        return "";
    }
  }

  /** @param {TableView} view @param {number} handId */
  #card(view, handId) {
    const { cards } = handWithId(view, handId);
    const box = boxWithHand(view, handId);
    if (!box) return cards.length === 1 ? upcard(view) : "";
    if (!this.#visit.isMine(box.seat)) return "";
    const total = cards.length > 1 ? `, ${totalName(cards)}` : "";
    return `${handName(view, handId) || "You"}: ${cardName(cards[cards.length - 1])}${total}.`;
  }

  /** @param {TableView} view */
  #result(view) {
    const { table, mySeat, myBoxes } = this.#visit;
    const dealer = table && view.dealer ? dealersResult(view.dealer, table.rules) : "";
    /** @param {SeatView} box @param {string} [owner] */
    const handResults = (box, owner) =>
      box.hands.map(({ hand_id, net_cents }) => {
        const name = [owner, handName(view, hand_id)].filter(Boolean).join(", ");
        return `${name}: ${net_cents ? formatNet(net_cents) : "push"}.`;
      });
    if (!mySeat) return [dealer, ...view.seats.flatMap((s) => handResults(s, s.name))].join(" ");
    const hands = myBoxes.flatMap((box) => handResults(box));
    const parts = [dealer, ...(hands.length > 1 ? hands : []), resultFor(view, mySeat.player_id)];
    return parts.join(" ").trim();
  }
}

/** @param {TableView} view */
const upcard = (view) => `Dealer shows ${cardName(view.dealer?.cards[0] ?? null)}.`;

/** @param {HandView} hand @param {Rules} rules */
function dealersResult({ cards }, rules) {
  const { total } = totalOf(cards);
  if (!cards[1]) return "";
  if (total === 21 && cards.length === 2) return "Dealer has blackjack.";
  const pushes = total === 22 && rules.dealer_22 === "push";
  return total > 21 && !pushes ? `Dealer busts with ${total}.` : `Dealer has ${total}.`;
}
