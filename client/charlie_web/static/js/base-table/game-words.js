/** A guest game's names and values in English. */
import { counted, formatChips } from "../game/words.js";

/** A name from a program, such as `max_bet`, as words. @param {string} name */
export const spaced = (name) => name.replace(/[_-]/g, " ");

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** What people call a guest game's bot. A name of a few letters stands for words. @param {string} name */
export const guestBotTitle = (name) =>
  name.length <= 3 ? name.toUpperCase() : capitalized(spaced(name));

/**
 * Each field as its name and its value. One whose name ends in `cents` is given in chips.
 * @param {object} fields @returns {string[]}
 */
export const fieldsInWords = (fields) =>
  Object.entries(fields).map(([key, value]) => {
    const name = key.replace(/(^|_)cents$/, "");
    return `${spaced(name) || "chips"} ${valueInWords(value, name !== key)}`;
  });

/** @param {unknown} value @param {boolean} isCents @returns {string} */
function valueInWords(value, isCents) {
  if (value === null) return "none";
  if (Array.isArray(value)) return value.map((each) => valueInWords(each, isCents)).join(" ");
  if (typeof value === "object") return `(${fieldsInWords(value).join(", ")})`;
  if (typeof value === "boolean") return value ? "yes" : "no";
  return isCents && typeof value === "number" ? formatChips(value) : String(value);
}

/** @param {{settings: object}} table */
export const settingsInWords = ({ settings }) => fieldsInWords(settings).map(capitalized);

/** @param {{min_players: number, seats: number}} table */
export const playersInWords = ({ min_players, seats }) =>
  (min_players < seats ? `${min_players} to ` : "") + counted(seats, "player");
