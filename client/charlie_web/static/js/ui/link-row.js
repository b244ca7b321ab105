import { button, el, field } from "./dom.js";

/** A link to pass on, beside the button that copies it. @param {string} label @param {string} url */
export function linkRow(label, url) {
  const link = el("input", { readonly: true, value: url });
  const copy = button("Copy", async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      copy.textContent = "Copied";
    } catch {
      // There is no clipboard over plain HTTP, so the selection is left for copying by hand.
      copy.textContent = "Selected";
    }
  });
  return el("div", { class: "invite" }, field(label, link), copy);
}
