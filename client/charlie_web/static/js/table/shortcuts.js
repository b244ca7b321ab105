/**
 * A key presses the button that declares it in `aria-keyshortcuts`, so it can do nothing that a
 * click could not.
 * @import { Action } from "#protocol"
 */
import { ACTION_NAMES } from "../game/words.js";
import { preferences } from "../net/preferences.js";

/** @type {Record<Action, string>} */
export const ACTION_KEYS = {
  hit: "H",
  stand: "S",
  double: "D",
  split: "P",
  surrender: "R",
  insure: "I",
  decline: "N",
};

/** The trainer listens for these itself. */
const TRAINER_KEYS = [
  ["A", "Advice"],
  ["C", "Chart"],
  ["K", "Count"],
];

const AID_KEYS = [
  ...TRAINER_KEYS,
  ["G", "Coach"],
  ["Q", "Ask me for the count"],
  ["O", "Autoplay"],
];

/** Each key with its effect. @param {boolean} hasAids */
export const shortcutHelp = (hasAids) => [
  ["Enter", "Deal"],
  ["1 2 3", "Add a chip"],
  ["X", "Clear"],
  ["B", "Rebet"],
  ["+", "Add a box"],
  ["V", "Next box"],
  ...Object.entries(ACTION_KEYS).map(([action, key]) => [
    key,
    ACTION_NAMES[/** @type {Action} */ (action)],
  ]),
  ...(hasAids ? AID_KEYS : []),
  ["M", "Sound"],
  ["?", "This sheet"],
];

export const shortcutsOn = () => preferences.get("shortcuts", /** @type {boolean} */ (true));

/** @param {HTMLElement} page @param {KeyboardEvent} press */
export function pressShortcut(page, press) {
  const { target, key } = press;
  if (!(target instanceof Element) || !key || press.defaultPrevented) return;
  // A held key must not play on into the next decision, or the next round.
  if (press.repeat && target.matches(".play, .deal") && key === "Enter") press.preventDefault();
  if (press.repeat || press.ctrlKey || press.metaKey || press.altKey || !shortcutsOn()) return;
  if (document.querySelector("dialog[open]") || target.closest("input, select, textarea")) return;
  if (key === "Enter" && target.closest("button, a, summary")) return;
  // The trainer hears its own keys. A guest game has no trainer, and may use them.
  const isTrainers = TRAINER_KEYS.some(([taken]) => taken === key.toUpperCase());
  if (isTrainers && !page.matches("charlie-match")) return;
  const match = [...page.querySelectorAll("button")].find(
    (node) =>
      node.getAttribute("aria-keyshortcuts")?.toLowerCase() === key.toLowerCase() &&
      !node.matches(":disabled, [hidden], [hidden] *"),
  );
  if (!match) return;
  press.preventDefault();
  match.click();
}
