/**
 * @import { Visit } from "../table/visit.js"
 * @import { ChartData } from "./chart-tables.js"
 */
import { handWithId } from "../game/reducer.js";
import { messageOf, request } from "../net/api.js";
import { button, el } from "../ui/dom.js";
import { cellFor, chartTables } from "./chart-tables.js";

/** The table's chart, with the cell of the player's decision lit. */
export class ChartPanel {
  #visit;
  #body = el("div", { class: "chart-scroll", tabindex: 0, role: "group", "aria-label": "Rows" });
  /** @type {ChartData | null} */
  #chart = null;
  /** @type {string | null} */
  #drawnCell = null;

  /** @param {Visit} visit @param {() => void} close */
  constructor(visit, close) {
    this.#visit = visit;
    const closer = button("Close", close, { class: "quiet", "aria-label": "Close the chart" });
    this.node = el(
      "section",
      { class: "chart-panel", hidden: true, "aria-label": "Strategy chart" },
      el("div", { class: "chart-title" }, el("h2", {}, "Basic strategy"), closer),
      this.#body,
    );
  }

  get open() {
    return !this.node.hidden;
  }

  async toggle() {
    this.node.hidden = this.open;
    this.#drawnCell = null;
    if (this.open && !this.#chart) await this.#load();
    this.update();
  }

  update() {
    if (!this.#chart || !this.open) return;
    const cell = this.#currentCell(this.#chart);
    if (cell === this.#drawnCell) return;
    this.#drawnCell = cell;
    const scrolled = this.#body.scrollTop;
    this.#body.replaceChildren(chartTables(this.#chart, new Set([cell])));
    this.#body.scrollTop = scrolled;
    const lit = this.#body.querySelector("[aria-current]")?.getBoundingClientRect();
    const frame = this.#body.getBoundingClientRect();
    if (lit) this.#body.scrollTop += lit.top - frame.top - frame.height / 2;
  }

  async #load() {
    this.#body.replaceChildren(el("p", { class: "muted", role: "status" }, "Solving this table…"));
    try {
      const id = encodeURIComponent(this.#visit.table?.id ?? "");
      this.#chart = await request("GET", `/tables/${id}/chart`);
    } catch (error) {
      this.#body.replaceChildren(el("p", { class: "problem", role: "alert" }, messageOf(error)));
    }
  }

  /** @param {ChartData} chart */
  #currentCell(chart) {
    const { view, myTurn } = this.#visit;
    const upcard = view?.dealer?.cards[0];
    if (!view || !myTurn || !upcard || myTurn.actions.includes("insure")) return "";
    const cards = handWithId(view, myTurn.hand_id).cards.filter((card) => card !== null);
    return cellFor(chart, cards, upcard, myTurn.actions.includes("split"));
  }
}
