/**
 * The game in English.
 * @import { Action, Outcome, Rules } from "#protocol"
 */
import { totalOf } from "./hands.js";
import { CENTS } from "./reducer.js";

/** @type {Record<Action, string>} */
export const ACTION_NAMES = {
  hit: "Hit",
  stand: "Stand",
  double: "Double",
  split: "Split",
  surrender: "Surrender",
  insure: "Insurance",
  decline: "No insurance",
};

/** @type {Record<Outcome, string>} */
export const OUTCOME_NAMES = {
  blackjack: "Blackjack",
  charlie: "Charlie",
  win: "Win",
  push: "Push",
  lose: "Lose",
  bust: "Bust",
  surrender: "Surrendered",
};

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };

/** @param {string | null} card */
export const cardName = (card) =>
  card ? `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}` : "face-down card";

/** @param {number} cents */
export const formatChips = (cents) =>
  (cents / CENTS).toLocaleString("en-US", { minimumFractionDigits: cents % CENTS ? 2 : 0 });

/** @param {number} cents */
export const formatNet = (cents) =>
  (cents > 0 ? "+" : cents < 0 ? "−" : "") + formatChips(Math.abs(cents));

/** @param {(string | null)[]} cards */
export function totalName(cards) {
  const { total, soft } = totalOf(cards);
  return soft && total < 21 && cards[1] ? `Soft ${total}` : `${total || ""}`;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {(string | false | 0)[]} phrases */
const present = (phrases) => phrases.filter((phrase) => typeof phrase === "string");

/** What a felt would say in large print. @param {Rules} rules */
export const headlineRules = (rules) =>
  present([
    `Blackjack pays ${rules.blackjack_pays}`,
    rules.charlie_cards && `${rules.charlie_cards}-card Charlie pays ${rules.charlie_pays}`,
    `Dealer ${rules.hit_soft_17 ? "hits" : "stands on"} soft 17`,
    rules.dealer_22 === "push" && "Dealer 22 pushes",
  ]);

const SURRENDERS = {
  late: "Late surrender",
  early: "Early surrender",
  "early-ten": "Early surrender except against an ace",
};

/** @param {Rules} rules */
export function otherRules(rules) {
  const splits = rules.max_hands > 1;
  return present([
    counted(rules.decks, "deck"),
    rules.hole_card === "none" && "No hole card",
    rules.hole_card === "none" &&
      rules.dealer_blackjack_takes === "original" &&
      "Dealer blackjack takes original bets only",
    rules.double_on === "any" ? "Double on any two" : `Double on ${rules.double_on}`,
    splits && (rules.double_after_split ? "Double after split" : "No double after split"),
    splits ? `Split to ${rules.max_hands} hands` : "No splitting",
    splits && rules.resplit_aces && "Resplit aces",
    splits && rules.hit_split_aces && "Hit split aces",
    rules.surrender !== "none" && SURRENDERS[rules.surrender],
    !rules.insurance && "No insurance",
  ]);
}

/** @param {{boxes: number}} table */
export const boxRules = ({ boxes }) => present([boxes > 1 && `Up to ${boxes} boxes each`]);

/** @param {string} name */
export const titled = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

/** The bundled bots and advisors. */
const BOT_TITLES = new Map([
  ["b9", "B9 (short chart)"],
  ["basic", "Basic strategy"],
  ["dealer", "Mimic the dealer"],
  ["evolved", "Evolved chart"],
  ["exact", "Exact solver"],
  ["gerty", "Gerty (gentle counter)"],
  ["gru", "Recurrent network"],
  ["halves", "Wong Halves counter"],
  ["hi-lo", "Hi-Lo counter"],
  ["hi-opt-1", "Hi-Opt I counter"],
  ["hi-opt-2", "Hi-Opt II counter"],
  ["ko", "Knock-Out counter"],
  ["mlp", "Q-learning network"],
  ["n6", "N6 (full chart)"],
  ["omega-2", "Omega II counter"],
  ["random", "Random play"],
  ["red-7", "Red Seven counter"],
  ["zen", "Zen counter"],
]);

/** What people call a bot or an advisor. @param {string} name as it is installed */
export const botTitle = (name) => BOT_TITLES.get(name) ?? titled(name);
