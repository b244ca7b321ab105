/** @import { Action } from "#protocol" */
import { ACTION_NAMES } from "../game/words.js";
import { el } from "../ui/dom.js";
import { signed } from "./counting.js";

/** @typedef {Record<string, number | undefined>} Prices EVs by action, in initial bets. */

const DIGITS = 3;

/** Each action's EV, highest first. @param {Prices} evs @param {Action | null} advised */
export function priceList(evs, advised) {
  const ranked = /** @type {[Action, number][]} */ (Object.entries(evs));
  ranked.sort((a, b) => b[1] - a[1]);
  return el(
    "ul",
    { class: "prices", "aria-label": "Expected value of each play, in bets" },
    ...ranked.map(([action, ev]) =>
      el(
        "li",
        { class: action === advised && "best" },
        `${action === advised ? "✓ " : ""}${ACTION_NAMES[action]} `,
        el("b", {}, signed(ev, DIGITS)),
      ),
    ),
  );
}

/** What `played` gives up beside `advised`, in initial bets. @param {Prices} evs @param {Action} advised @param {Action} played */
export const costOf = (evs, advised, played) => (evs[advised] ?? NaN) - (evs[played] ?? NaN);

/** Whether `priceList` shows `played` as worth less than `advised`. @param {Prices} evs @param {Action} advised @param {Action} played */
export const isShownWorse = (evs, advised, played) =>
  Number(evs[played]?.toFixed(DIGITS)) < Number(evs[advised]?.toFixed(DIGITS));
