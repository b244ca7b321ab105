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
 * @typedef {JobStatus & {rules: Rules, bots: string[], rounds: number, played: number,
 *   has_report: boolean}} Status
 */

/** @param {Catalog} catalog */
export function simulatePage(catalog) {
  const picker = new RulesPicker(catalog);
  const seats = botFields(catalog, "basic");
  const rounds = numberInput("rounds", 1_000_000);
  const seed = seedInput();
  const state = el("p", { role: "status" }, "Seat some bots and press Start.");
  const bar = el("progress", { value: 0, "aria-label": "Rounds played", hidden: true });
  const played = el("p", { class: "played" });
  const report = el("div", { class: "stack" });
  let reported = "";

  /** @param {Status} status */
  function show(status) {
    setText(state, `${inWords(status)} · seed ${status.seed}`);
    Object.assign(bar, { hidden: false, max: status.rounds, value: status.played });
    setText(played, `${count(status.played)} of ${count(status.rounds)} rounds`);
    const wanted = status.has_report ? status.id : "";
    if (wanted !== reported) report.replaceChildren(...(wanted ? reportOf(wanted) : []));
    reported = wanted;
  }

  const job = new JobControls("/simulation", {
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
      rounds.value = String(status.rounds);
      seats.seat(status.bots);
    },
  });
  const start = () =>
    job.start({
      rules: picker.rules,
      bots: seats.specs(),
      rounds: rounds.valueAsNumber,
      seed: seedOf(seed),
    });
  const form = settingsForm(
    "Simulate",
    "Seat bots at one table, and measure what each of them wins.",
    start,
    seats.node,
    picker.node,
    el("div", { class: "pair" }, field("Rounds", rounds), field("Seed", seed)),
    job.node,
  );
  const felt = el("div", { class: "baize stack" }, state, bar, played);
  return [form, el("div", { class: "stack" }, felt, report)];
}

/** @param {Status} status */
function inWords(status) {
  if (isActive(status) && status.played === status.rounds) return "Drawing the report";
  if (status.state === "running") return status.played ? "Playing" : "Getting ready";
  return titled(status.state);
}

/** @param {string} id */
function reportOf(id) {
  return [
    downloadLink("Download the report", `${API}/simulation/report.html`),
    reportFrame(`${API}/simulation/report?job=${id}`),
  ];
}
