import { el } from "../ui/dom.js";
import { linkRow } from "../ui/link-row.js";
import { tablePath } from "../ui/router.js";
import { sheet } from "../ui/sheet.js";

/**
 * The sheet with a table's rules, and the invitation to it if there is one.
 * @param {{id: string, name: string}} table @param {boolean} invites @param {Node[]} rules
 */
export function aboutTable(table, invites, ...rules) {
  const invitation = invites ? [linkRow("Invite link", location.origin + tablePath(table.id))] : [];
  return sheet("About this table", el("h2", {}, table.name), ...invitation, ...rules);
}
