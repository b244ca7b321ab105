/** @import { TournamentStatus } from "#protocol" */
import { el } from "../ui/dom.js";
import { linkRow } from "../ui/link-row.js";
import { sheet } from "../ui/sheet.js";

const OWN_COMPUTER = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost\.?)$/;

/** A warning, which is hidden unless only this computer can open `url`. @param {string} url */
export const reachWarning = (url) =>
  el(
    "p",
    { class: "reach-warning", hidden: !OWN_COMPUTER.test(new URL(url).hostname) },
    "Phones cannot reach this address. Run ",
    el("code", {}, "charlie serve --host 0.0.0.0"),
    " and make the tournament at this computer's network address.",
  );

/** Opens a sheet with the links to pass on. @param {Element} page @param {TournamentStatus} status */
export function showLinks(page, { name, join_url, watch_url }) {
  const dialog = sheet(
    "Links",
    el("h2", {}, name),
    linkRow("Link to join", join_url),
    linkRow("Link to watch", watch_url),
    reachWarning(join_url),
    el("p", { class: "muted" }, "A bot enters from any computer with:"),
    el("code", { class: "command" }, `charlie bot my_bot.py --tournament ${join_url}`),
  );
  dialog.addEventListener("close", () => dialog.remove());
  page.append(dialog);
  dialog.showModal();
}
