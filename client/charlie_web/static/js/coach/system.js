/**
 * Counting by a system that the house has described.
 * @import { CountingSystem, Rules } from "#protocol"
 * @import { Settings } from "./settings.js"
 */
import { DECK } from "../game/composition.js";
import { request } from "../net/api.js";
import { signed } from "../trainer/counting.js";

/** @typedef {{rules?: Rules, min_bet?: number, max_bet?: number}} Terms */

const ROUNDINGS = {
  floor: { words: "rounded down", apply: Math.floor },
  truncate: { words: "rounded towards zero", apply: Math.trunc },
  round: {
    words: "to the nearest",
    apply: (/** @type {number} */ value) => Math.sign(value) * Math.round(Math.abs(value)),
  },
};
/** @type {Record<number, string>} */
export const DECK_STEPS = { 1: "whole deck", 0.5: "half deck", 0.25: "quarter deck" };

/** @param {Settings} settings @param {Terms} terms @returns {Promise<CountingSystem>} */
export const fetchSystem = (settings, { rules, min_bet, max_bet }) =>
  request("POST", "/coach/system", { body: { settings, rules, min_bet, max_bet } });

/** @param {CountingSystem} system @param {string[]} cards */
export const tagSum = ({ tags }, cards) => cards.reduce((sum, card) => sum + tags[card], 0);

/** What a running count moves by: 0.5 if a tag or the start has a half. @param {CountingSystem} system */
export const countStep = ({ tags, initial }) =>
  [initial, ...Object.values(tags)].every(Number.isInteger) ? 1 : 0.5;

/** The decks in so many cards, as a player judges them. @param {CountingSystem} system @param {number} cards */
export const judgedDecks = ({ deck_estimate: step }, cards) =>
  Math.max(Math.round(cards / DECK.length / step), 1) * step;

/** @param {CountingSystem} system @param {number} running @param {number} cards those left */
export const trueCount = ({ rounding }, running, cards) =>
  ROUNDINGS[rounding].apply((running * DECK.length) / Math.max(cards, 1)) + 0;

/** @param {CountingSystem} system */
export const roundingWords = ({ rounding }) => ROUNDINGS[rounding].words;

/** A count with its sign, and its half if it has one. @param {number} count */
export const countText = (count) => signed(count, Number.isInteger(count) ? 0 : 1);

/** @param {{true_count: boolean}} system */
export const countName = ({ true_count }) => (true_count ? "true count" : "running count");

/** A card of each rank, and more where its suits are tagged apart. @param {CountingSystem} system */
export function sampleCards({ tags }) {
  return [..."23456789TA"].flatMap((rank) => {
    const cards = [..."shdc"].map((suit) => rank + suit);
    const [spade, heart, diamond, club] = cards.map((card) => tags[card]);
    if (spade !== club || heart !== diamond) return cards;
    return cards.slice(0, spade === heart ? 1 : 2);
  });
}
