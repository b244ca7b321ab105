/**
 * @import { ChartData } from "../js/trainer/chart-tables.js"
 * @import { Catalog } from "./controls.js"
 * @import { Graph } from "./decision-graph.js"
 */
import { titled } from "../js/game/words.js";
import { request } from "../js/net/api.js";
import { cellFor, chartTables } from "../js/trainer/chart-tables.js";
import { drawCard } from "../js/ui/card.js";
import { button, el, field, setText } from "../js/ui/dom.js";
import {
  menu,
  numberInput,
  panel,
  RulesPicker,
  refusalText,
  revealResults,
  settingsForm,
} from "./controls.js";
import { decisionGraph, evText } from "./decision-graph.js";

/**
 * @typedef {{actions: Record<string, number>, best: string, graph: Graph,
 *   chart: ChartData | null, no_chart: string | null}} Solution
 */

const RANKS = [..."A23456789", "10"];

/** @param {Catalog} catalog */
export function solvePage(catalog) {
  const picker = new RulesPicker(catalog);
  const cards = el("input", {
    name: "cards",
    value: "10 6",
    required: true,
    maxlength: 100,
    autocomplete: "off",
  });
  const upcard = menu("upcard", [...RANKS.slice(1), "A"], "10");
  const shoe = shoeFields(picker);
  const problem = el("p", { class: "problem", role: "alert" });
  const state = el("p", { role: "status" }, "Choose a hand and press Solve.");
  const verdict = el("div", { class: "verdict" });
  const details = el("div", { class: "stack" });
  let questions = 0;

  async function solve() {
    const question = ++questions;
    const body = {
      rules: picker.rules,
      cards: cards.value,
      upcard: upcard.value,
      shoe: shoe.counts(),
    };
    setText(problem, "");
    setText(state, "Solving…");
    verdict.replaceChildren();
    details.replaceChildren();
    try {
      /** @type {Solution} */
      const solution = await request("POST", "/solution", { body });
      if (question !== questions) return;
      const { graph, best } = solution;
      setText(state, `${titled(graph.nodes[graph.root].label)} against ${body.upcard}: ${best}.`);
      verdict.append(...verdictOf(solution));
      details.append(...detailsOf(solution));
      revealResults();
    } catch (error) {
      if (question !== questions) return;
      setText(state, "No answer.");
      setText(problem, refusalText(error, problem));
    }
  }

  const form = settingsForm(
    "Solve",
    "The exact value of every play, for any hand from any shoe.",
    solve,
    el("div", { class: "pair" }, field("Hand", cards), field("Upcard", upcard)),
    picker.node,
    shoe.node,
    el("div", { class: "job" }, el("button", { class: "primary" }, "Solve"), problem),
  );
  const felt = el("div", { class: "baize stack" }, state, verdict);
  return [form, el("div", { class: "stack" }, felt, details)];
}

/** Ten counts, which fill again when the number of decks changes. @param {RulesPicker} picker */
function shoeFields(picker) {
  const inputs = RANKS.map((_, index) => numberInput(`shoe.${index}`, 0));
  for (const [index, input] of inputs.entries()) {
    input.setAttribute("aria-label", `Count of ${RANKS[index]}`);
  }
  let decks = 0;
  function fill() {
    decks = picker.rules.decks;
    for (const [rank, input] of inputs.entries())
      input.value = String(decks * (rank === 9 ? 16 : 4));
  }
  fill();
  picker.node.addEventListener("change", () => picker.rules.decks !== decks && fill());
  const node = el(
    "fieldset",
    { class: "counts" },
    el("legend", {}, "The shoe, before this deal"),
    ...inputs.map((input, rank) => field(RANKS[rank], input)),
    button("Fill the shoe", fill, { class: "quiet" }),
  );
  return { node, counts: () => inputs.map((input) => input.valueAsNumber) };
}

/** The solver knows no suits, so these are for show. @param {string} label @param {string[]} ranks */
function spread(label, ranks) {
  const cards = ranks.map((rank, index) => drawCard(rank + "shcd"[index % 4]));
  return el("div", {}, el("p", {}, label), el("div", { class: "dealt" }, ...cards));
}

/** @param {Solution} solution */
function verdictOf({ actions, best, graph }) {
  const rows = Object.entries(actions)
    .sort(([, one], [, other]) => other - one)
    .map(([action, ev]) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, titled(action)),
        el("td", {}, evText(ev)),
        el(
          "td",
          {},
          action === best ? el("span", { class: "best" }, "best") : (actions[best] - ev).toFixed(4),
        ),
      ),
    );
  const head = ["Action", "EV, in bets", "Cost"].map((name) => el("th", { scope: "col" }, name));
  return [
    spread("Hand", graph.nodes[graph.root].cards.split(" ")),
    spread("Dealer", [graph.upcard]),
    el("table", { class: "evs" }, el("thead", {}, el("tr", {}, ...head)), el("tbody", {}, ...rows)),
  ];
}

/** @param {Solution} solution */
function detailsOf({ actions, graph, chart, no_chart }) {
  const cards = graph.nodes[graph.root].cards.split(" ");
  const tables = chart
    ? chartTables(chart, new Set([cellFor(chart, cards, graph.upcard, "split" in actions)]))
    : el("p", {}, `There is no chart, because ${no_chart}.`);
  const hint = "Open a play to see what can follow, with its odds and its EV under the best play.";
  return [
    panel("The best chart for this shoe", tables),
    panel("Decision graph", el("p", { class: "muted" }, hint), decisionGraph(graph)),
  ];
}
