/**
 * @import { Rules } from "#protocol"
 * @import { Catalog } from "./controls.js"
 * @import { JobStatus } from "./job.js"
 */
import { titled } from "../js/game/words.js";
import { API } from "../js/net/api.js";
import { el, field, setText } from "../js/ui/dom.js";
import { botFields } from "./bot-fields.js";
import {
  count,
  downloadLink,
  numberInput,
  RulesPicker,
  reportFrame,
  seedInput,
  seedOf,
  settingsForm,
} from "./controls.js";
import { isActive, JobControls } from "./job.js";

/**
 * @typedef {JobStatus & {rules: Rules, bots: string[], vary: string, options: string,
 *   rounds: number, done: number, cells: number, has_report: boolean}} Status
 */

/** @param {Catalog} catalog */
export function sweepPage(catalog) {
  const picker = new RulesPicker(catalog);
  const bots = botFields(catalog, "hi-lo");
  const vary = lines("vary", "decks=2,6\npenetration=65%,75%,85%");
  const options = lines("options", "");
  const rounds = numberInput("rounds", 1_000_000);
  const seed = seedInput();
  const state = el("p", { role: "status" }, "List what to compare and press Start.");
  const bar = el("progress", { value: 0, "aria-label": "Cells played", hidden: true });
  const played = el("p", { class: "played" });
  const report = el("div", { class: "stack" });
  let reported = "";

  /** @param {Status} status */
  function show(status) {
    setText(state, `${inWords(status)} · seed ${status.seed}`);
    Object.assign(bar, { hidden: false, max: status.cells || 1, value: status.done });
    setText(played, status.cells ? `${count(status.done)} of ${count(status.cells)} cells` : "");
    const wanted = status.has_report ? status.id : "";
    if (wanted !== reported) report.replaceChildren(...(wanted ? reportOf(wanted) : []));
    reported = wanted;
  }

  const job = new JobControls("/sweep", {
    show,
    state,
    clear() {
      bar.hidden = true;
      played.replaceChildren();
      report.replaceChildren();
      reported = "";
    },
    restore(status) {
      picker.rules = status.rules;
      bots.seat(status.bots);
      vary.value = status.vary;
      options.value = status.options;
      rounds.value = String(status.rounds);
    },
  });
  const start = () =>
    job.start({
      rules: picker.rules,
      bots: bots.specs(),
      vary: vary.value,
      options: options.value,
      rounds: rounds.valueAsNumber,
      seed: seedOf(seed),
    });
  const form = settingsForm(
    "Sweep",
    "Play each bot alone, under every mix of the values that you list.",
    start,
    bots.node,
    picker.node,
    field("Rules to vary", vary),
    field("Options to vary", options),
    el("p", { class: "muted" }, "Write one key on each line, as in spread=8,12,16."),
    el("div", { class: "pair" }, field("Rounds a cell", rounds), field("Seed", seed)),
    job.node,
  );
  const felt = el("div", { class: "baize stack" }, state, bar, played);
  return [form, el("div", { class: "stack" }, felt, report)];
}

/** @param {string} name @param {string} text */
const lines = (name, text) =>
  el("textarea", { name, rows: 2, maxlength: 2000, spellcheck: "false" }, text);

/** @param {Status} status */
function inWords(status) {
  if (isActive(status) && status.cells && status.done === status.cells) return "Drawing the report";
  return status.state === "running" ? "Playing" : titled(status.state);
}

/** @param {string} id */
const reportOf = (id) => [
  el(
    "div",
    { class: "downloads" },
    downloadLink("Download the table", `${API}/sweep/sweep.csv`),
    downloadLink("Download the report", `${API}/sweep/report.html`),
  ),
  reportFrame(`${API}/sweep/report?job=${id}`),
];
