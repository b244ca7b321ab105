/** @import { SeatView, SideBetInfo } from "#protocol" */
import { el, reconcile } from "../ui/dom.js";

/** Each side bet as its plugin describes it, with the player's winning line marked. */
export class Paytables extends HTMLElement {
  /** @param {SideBetInfo[]} sideBets @param {SeatView | undefined} seat */
  update(sideBets, seat) {
    const winner = (/** @type {SideBetInfo} */ info) => seat?.side_bets[info.name]?.line;
    reconcile(
      this,
      sideBets,
      (info) => `${info.name}/${winner(info)}`,
      (info) => drawPaytable(info, winner(info)),
    );
  }
}
customElements.define("charlie-paytables", Paytables);

/** @param {SideBetInfo} info @param {string | null | undefined} winner */
function drawPaytable({ label, description, paytable }, winner) {
  const rows = paytable.map(({ line, pays }) =>
    el(
      "tr",
      { "aria-current": line === winner && "true" },
      el("th", { scope: "row" }, line),
      el("td", {}, pays),
    ),
  );
  return el(
    "section",
    { class: "panel" },
    el("h2", {}, label),
    el("p", { class: "muted" }, description),
    el("table", { "aria-label": `${label} paytable` }, el("tbody", {}, ...rows)),
  );
}
