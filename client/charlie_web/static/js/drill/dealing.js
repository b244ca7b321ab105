/** Random cards for the drills that need no house to deal them. */
import { DECK } from "../game/composition.js";

/** A whole number from 0 up to, but not including, `limit`. @param {number} limit */
export const below = (limit) => Math.floor(Math.random() * limit);

/** @template Item @param {Item[]} items */
export const anyOf = (items) => items[below(items.length)];

/** `count` of the items in random order, or all of them. @template Item @param {Item[]} items */
export function drawn(items, count = items.length) {
  const left = [...items];
  return items.slice(0, count).map(() => left.splice(below(left.length), 1)[0]);
}

/** @param {number} decks */
export const shoeOf = (decks) => Array.from({ length: decks }, () => DECK).flat();
