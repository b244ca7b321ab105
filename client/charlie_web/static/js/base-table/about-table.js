import { button, el, field } from "../ui/dom.js";
import { tablePath } from "../ui/router.js";
import { sheet } from "../ui/sheet.js";

/**
 * The sheet with a table's rules, and the invitation to a private one.
 * @param {{id: string, name: string, private: boolean}} table @param {Node[]} rules
 */
export function aboutTable(table, ...rules) {
  const invitation = table.private ? [inviteRow(table.id)] : [];
  return sheet("About this table", el("h2", {}, table.name), ...invitation, ...rules);
}

/** @param {string} tableId */
function inviteRow(tableId) {
  const link = el("input", { readonly: true, value: location.origin + tablePath(tableId) });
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
  return el("div", { class: "invite" }, field("Invite link", link), copy);
}
