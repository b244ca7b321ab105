/**
 * @import { Rules } from "#protocol"
 * @import { ChartData } from "../js/trainer/chart-tables.js"
 * @import { Catalog, Setting } from "./controls.js"
 * @import { Generation } from "./curves.js"
 * @import { JobStatus } from "./job.js"
 */
import { titled } from "../js/game/words.js";
import { API } from "../js/net/api.js";
import { chartTables } from "../js/trainer/chart-tables.js";
import { el, field, setText } from "../js/ui/dom.js";
import {
  count,
  downloadLink,
  menu,
  numberInput,
  panel,
  percent,
  RulesPicker,
  seedInput,
  seedOf,
  settingsForm,
} from "./controls.js";
import { curves } from "./curves.js";
import { JobControls } from "./job.js";

/**
 * @typedef {JobStatus & {rules: Rules, settings: Record<string, number | string>, best_ev: number,
 *   stopped_by: string | null, generations: Generation[], chart: ChartData | null,
 *   wrong_cells: [string, string][]}} Status
 */

/** @type {Record<string, string>} */
const ENDINGS = {
  generations: "Finished its generations",
  stagnation: "Finished, as the chart stopped changing",
  time: "Finished, as its time ran out",
};
const COMPACT = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

/** @param {Catalog} catalog */
export function evolvePage(catalog) {
  const picker = new RulesPicker(catalog);
  const seed = seedInput();
  const settings = catalog.settings.map(settingField);
  const view = new EvolutionView();
  const job = new JobControls("/evolution", {
    query: () => `?job=${view.id}&after=${view.generations.length}`,
    show: (/** @type {Status} */ status) => view.show(status),
    state: view.state,
    clear: () => view.clear(),
    restore(status) {
      picker.rules = status.rules;
      for (const { name, control } of settings) control.value = String(status.settings[name]);
    },
  });
  function start() {
    const values = settings.map(({ name, control }) => [
      name,
      control instanceof HTMLInputElement ? control.valueAsNumber : control.value,
    ]);
    job.start({ rules: picker.rules, seed: seedOf(seed), settings: Object.fromEntries(values) });
  }
  const form = settingsForm(
    "Evolve",
    "Breed a strategy from random charts, on nothing but the chips they win.",
    start,
    job.node,
    picker.node,
    el(
      "div",
      { class: "pair" },
      ...settings.map(({ node }) => node),
      el("div", {}, field("Seed", seed)),
    ),
  );
  return [form, view.node];
}

/** @param {Setting} setting */
function settingField({ name, choices, range, help, default: value }) {
  const control = choices ? menu(name, choices, String(value)) : numberInput(name, value);
  const limits = range ? ` From ${range.map(count).join(" to ")}.` : "";
  control.setAttribute("aria-describedby", `help-${name}`);
  const hint = el("p", { class: "muted hint", id: `help-${name}` }, help + limits);
  return { name, control, node: el("div", {}, field(titled(name), control), hint) };
}

class EvolutionView {
  id = "";
  /** @type {Generation[]} */
  generations = [];
  state = el("p", { role: "status" }, "Press Start to watch a chart take shape.");
  #figures = el("dl", { class: "figures" });
  #tables = el("div");
  #curves = el("div", { class: "plots" });
  #chart = panel(
    "The chart so far",
    this.#tables,
    el(
      "div",
      { class: "row spread" },
      el("p", { class: "muted" }, "White cells lose against the solver's best chart."),
      downloadLink("Download the chart", `${API}/evolution/chart.csv`),
      downloadLink("Download the generations", `${API}/evolution/generations.csv`),
    ),
  );
  node = el(
    "div",
    { class: "stack" },
    el("div", { class: "baize stack" }, this.state, this.#figures),
    this.#curves,
    this.#chart,
  );

  constructor() {
    this.clear();
  }

  clear() {
    this.id = "";
    this.generations = [];
    this.#figures.replaceChildren();
    this.#curves.replaceChildren();
    this.#chart.hidden = true;
  }

  /** @param {Status} status */
  show(status) {
    if (status.id !== this.id) this.clear();
    this.id = status.id;
    this.generations.push(...status.generations);
    setText(this.state, `${inWords(status)} · seed ${status.seed}`);
    this.#chart.hidden = !status.chart;
    const latest = status.generations.at(-1);
    if (!latest || !status.chart) return;
    const figures = {
      Generation: count(latest.number),
      "Exact EV": percent(latest.ev),
      "Best chart": percent(status.best_ev),
      "Wrong cells": count(status.wrong_cells.length),
      "Rounds played": COMPACT.format(latest.rounds),
      Time: `${count(Math.round(latest.seconds))} s`,
    };
    this.#figures.replaceChildren(
      ...Object.entries(figures).map(([name, value]) =>
        el("div", {}, el("dt", {}, name), el("dd", {}, value)),
      ),
    );
    this.#curves.replaceChildren(...curves(this.generations, status.best_ev));
    this.#tables.replaceChildren(gradedTables(status.chart, status.wrong_cells));
  }
}

/** @param {Status} status */
function inWords({ state, chart, stopped_by }) {
  if (state === "running") return chart ? "Evolving" : "Getting ready";
  return state === "finished" ? (ENDINGS[stopped_by ?? ""] ?? "Finished") : titled(state);
}

/** @param {ChartData} chart @param {[string, string][]} wrongCells */
function gradedTables(chart, wrongCells) {
  const tables = chartTables(chart, new Set(wrongCells.map((cell) => cell.join("|"))));
  for (const cell of tables.querySelectorAll("[aria-current]")) {
    cell.removeAttribute("aria-current");
    cell.classList.add("wrong");
    cell.append(el("span", { class: "visually-hidden" }, " (wrong)"));
  }
  return tables;
}
