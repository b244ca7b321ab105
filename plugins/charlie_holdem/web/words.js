/**
 * Hold'em in words: the rules, amounts, and the log's lines.
 * @import { HoldemEvent, PotWon } from "./hand.js"
 */
import { Hand } from "./hand.js";
import { handName } from "./ranking.js";

export const howToPlay = [
  "You get two cards of your own. Five more are turned up for everyone: three on the flop, one on the turn and one on the river. Your hand is the best five of the seven.",
  "The two players after the button (D) post the blinds. There is betting before the flop, and after each of those three deals.",
  "Check if nothing is owed, call to match the bet, or fold to give up. A raise names your total for this round of betting. It must add at least the big blind, and at least the last raise.",
  "You can always go all in. You then play for the main pot, and any further bets make a side pot.",
  "From the best: straight flush, four of a kind, full house, flush, straight, three of a kind, two pair, a pair, high card. Equal hands split the pot.",
  "Equity is the share of the pot that your cards would win against random hands. Players who bet usually hold better ones.",
  "F folds, C checks or calls, R raises, E shows your equity, and H asks for a hint.",
];

/** @type {Record<string, string>} */
const SIGNS = { c: "♣", d: "♦", h: "♥", s: "♠" };
/** @type {Record<number, string>} */
const STREETS = { 3: "Flop", 4: "Turn", 5: "River" };

/** @param {number} cents */
export const chips = (cents) =>
  (cents / 100).toLocaleString("en", { minimumFractionDigits: cents % 100 ? 2 : 0 });

/** @param {string} text */
export const sentenceCase = (text) => text.replace(/^./, (letter) => letter.toUpperCase());

/** @param {number} pot @param {number} pots */
export const potName = (pot, pots) => (pot ? `side pot ${pot}` : pots > 1 ? "main pot" : "pot");

/** @param {{name: string, mine: boolean}} who @param {string} verb */
const does = ({ name, mine }, verb) => (mine ? `You ${verb}` : `${name} ${verb}s`);

/** @param {string[]} cards */
const signs = (cards) =>
  cards.map(([rank, suit]) => (rank === "T" ? 10 : rank) + SIGNS[suit]).join(" ");

/** @param {PotWon} win @param {{name: string, mine: boolean}} who @param {Hand} hand */
export function winInWords({ seat, cents, pot, pots, winners }, who, hand) {
  const shown = hand.shownBy(seat);
  const from = pots > 1 ? ` from ${pot ? "" : "the "}${potName(pot, pots)}` : "";
  const taken = `${does(who, winners > 1 ? "split" : "win")}${winners > 1 ? " for" : ""}`;
  return `${taken} ${chips(cents)}${from}${shown ? ` with ${handName(shown)}` : ""}`;
}

/**
 * The log's line for an event, "" for none, or `undefined` for the page's own.
 * @param {HoldemEvent} event @param {{name: string, mine: boolean, log: HoldemEvent[]}} about
 */
export function describe(event, about) {
  switch (event.type) {
    case "match_started":
      return `Hand ${event.round}`;
    case "posted":
      return `${does(about, "post")} the ${event.kind} of ${chips(event.cents)}`;
    case "cards": {
      const cards = event.cards.filter((card) => card !== null);
      if (event.seat === null) return `${STREETS[cards.length]}: ${signs(cards)}`;
      const isShown = new Hand(about.log).players.get(event.seat)?.cards.length;
      return cards.length ? `${does(about, isShown ? "show" : "hold")} ${signs(cards)}` : "";
    }
    case "moved": {
      const player = new Hand([...about.log, event]).players.get(event.seat);
      if (!player) return undefined;
      const amount = { call: " ", bet: " ", raise: " to " }[player.did];
      const allIn = amount && !player.stack ? ", all in" : "";
      const before = player.did === "call" && new Hand(about.log).players.get(event.seat)?.bet;
      const cents = player.bet - (before || 0);
      return does(about, player.did) + (amount ? amount + chips(cents) + allIn : "");
    }
    case "bet_returned":
      return `${does(about, "take")} back ${chips(event.cents)} uncalled`;
    case "mucked":
      return does(about, "muck");
    case "pot_won":
      return winInWords(event, about, new Hand(about.log));
    case "bets_gathered":
    case "settled":
      return "";
    default:
      return undefined;
  }
}
