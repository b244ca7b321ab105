import { el } from "./dom.js";

/**
 * A dialog that only shows something. Its button, Escape or a tap beside it closes it.
 * @param {string} label @param {Node[]} content
 */
export function sheet(label, ...content) {
  const footer = el("footer", { class: "row" }, el("button", { class: "primary" }, "Done"));
  const form = el("form", { method: "dialog" }, ...content, footer);
  const dialog = el("dialog", { class: "sheet", "aria-label": label }, form);
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  return dialog;
}
