import { el } from "./dom.js";

export const DENOMINATIONS = [5, 25, 100];
const TALLEST_STACK = 6;

/** @param {number} value @param {string} label */
export const drawChip = (value, label = String(value)) =>
  el("span", { class: `chip chip-${value}` }, label);

/** A stack worth `chips`, with the amount on top. @param {number} chips */
export function drawStack(chips) {
  const values = [];
  let left = chips;
  for (const value of [...DENOMINATIONS.toReversed(), 1]) {
    for (; left >= value && values.length < TALLEST_STACK; left -= value) values.push(value);
  }
  const stack = values.map((value, height) => {
    const chip = drawChip(value, height === values.length - 1 ? String(chips) : "");
    chip.style.setProperty("--height", String(height));
    return chip;
  });
  return el("span", { class: "stack", role: "img", "aria-label": `Bet of ${chips}` }, ...stack);
}
