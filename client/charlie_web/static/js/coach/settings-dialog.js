/**
 * The form in which a player chooses a system and a ramp, with a preview of both.
 * @import { CountFileText, CountingSystem } from "#protocol"
 * @import { Settings } from "./settings.js"
 * @import { Terms } from "./system.js"
 */
import "./styles.js";
import { counted } from "../game/words.js";
import { messageOf, request } from "../net/api.js";
import { el, field } from "../ui/dom.js";
import { openFormDialog } from "../ui/form-dialog.js";
import { coachSettings } from "./settings.js";
import { countName, countText, DECK_STEPS, fetchSystem, sampleCards } from "./system.js";
import { taggedCards } from "./tags.js";

const MOST_FILE_KB = 64;
const OWN_FILE = "file";
const OWN_STEPS = "steps";
const RAMPS = {
  "": "Its own",
  "1-1": "Flat",
  "1-4": "1 to 4 units",
  "1-8": "1 to 8 units",
  "1-12": "1 to 12 units",
  "1-16": "1 to 16 units",
  [OWN_STEPS]: "My own steps",
};
const ASKING = { 0: "Only on request", 1: "Every round", 3: "Every 3 rounds", 8: "Every 8 rounds" };

/** @param {Record<string, string>} options @param {string | number} chosen */
function menu(options, chosen) {
  const entries = Object.entries(options);
  const select = el("select", {}, ...entries.map(([value, name]) => el("option", { value }, name)));
  select.value = String(chosen);
  return select;
}

/** Has the house read a count file. @param {File} file @returns {Promise<Settings>} */
async function upload(file) {
  if (file.size > MOST_FILE_KB * 1024)
    throw new Error(`a count file is at most ${MOST_FILE_KB} KB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  /** @type {CountFileText} */
  const { file_text } = await request("POST", "/coach/count-file", { body: { base64 } });
  return { file_name: file.name, file_text };
}

/** @param {CountingSystem} system @param {boolean} inChips */
function preview(system, inChips) {
  const { initial, index_hands } = system;
  const ramp = /** @type {[number, number][]} */ (system.ramp);
  const start = `Starts at ${countText(initial)} and goes by the ${countName(system)}`;
  const steps = ramp.map(([count, bet], index) => {
    const under = ramp.length > 1 ? `Under ${countText(ramp[1][0])}` : "Always";
    const amount = el("dd", {}, bet ? bet.toLocaleString("en-US") : "Sit out");
    return el("div", {}, el("dt", {}, index ? countText(count) : under), amount);
  });
  const plays = counted(index_hands.length, "index play");
  return [
    taggedCards(system, sampleCards(system)),
    el("p", { class: "muted" }, `${start}, with ${plays}. Bets in ${inChips ? "chips" : "units"}:`),
    el("dl", { class: "coach-ramp" }, ...steps),
  ];
}

/** @param {Terms} terms those of the table or the drill that the form is opened from */
export async function openCoachSettings(terms) {
  await coachSettings.load();
  const saved = coachSettings.current;
  // Hi-Lo is asked for, because the form must open even if the saved system cannot be played here.
  const { titles } = await fetchSystem({}, terms);
  if (document.querySelector("dialog.coach-settings")) return;

  const atTable = el("input", { type: "checkbox", checked: saved.at_table ?? false });
  const system = menu({ ...titles, [OWN_FILE]: "My count file" }, saved.system ?? "hi-lo");
  const picker = el("input", { type: "file" });
  const fileName = el("p", { class: "muted" });
  const ramp = menu(RAMPS, Object.hasOwn(RAMPS, saved.ramp ?? "") ? (saved.ramp ?? "") : OWN_STEPS);
  const steps = el("input", {
    value: ramp.value === OWN_STEPS ? `${saved.ramp}` : "2=2, 3=4, 4=8",
  });
  const judging = menu(DECK_STEPS, saved.deck_estimate ?? 0.5);
  const every = saved.ask_every ?? 3;
  const asking = menu({ [every]: `Every ${every} rounds`, ...ASKING }, every);
  const fileField = el(
    "div",
    {},
    field(`Count file (TOML, up to ${MOST_FILE_KB} KB)`, picker),
    fileName,
  );
  const stepsField = field("Steps, as count=units", steps);
  const shown = el("div", { class: "coach-preview" });
  const problem = el("p", { class: "problem", role: "alert" });
  /** @type {Settings} */
  let file = { file_name: saved.file_name ?? "", file_text: saved.file_text ?? "" };
  /** The reading of the file that was last picked. Saving waits for it, and fails with it. */
  let reading = Promise.resolve();
  let previews = 0;

  /** @returns {Settings} */
  const chosen = () => ({
    ...file,
    at_table: atTable.checked,
    system: system.value,
    ramp: ramp.value === OWN_STEPS ? steps.value : ramp.value,
    deck_estimate: Number(judging.value),
    ask_every: Number(asking.value),
  });
  async function check() {
    if (system.value === OWN_FILE) await reading;
    return fetchSystem(chosen(), terms);
  }
  async function refresh() {
    const turn = ++previews;
    fileField.hidden = system.value !== OWN_FILE;
    stepsField.hidden = ramp.value !== OWN_STEPS;
    const awaitsFile = !fileField.hidden && !file.file_text && !picker.value;
    const outcome = awaitsFile ? "" : await check().catch(messageOf);
    if (turn !== previews) return;
    const failed = typeof outcome === "string";
    fileName.textContent = file.file_name ? `In use: ${file.file_name}` : "";
    problem.textContent = failed ? outcome : "";
    if (problem.textContent) problem.scrollIntoView({ block: "nearest" });
    shown.replaceChildren(...(failed ? [] : preview(outcome, "min_bet" in terms)));
  }
  const before = chosen();
  async function submit() {
    problem.textContent = "";
    await check();
    const changes = Object.entries(chosen()).filter(
      ([key, value]) => value !== Reflect.get(before, key),
    );
    await coachSettings.change(Object.fromEntries(changes));
  }

  picker.addEventListener("change", () => {
    const picked = picker.files?.[0];
    if (!picked) return;
    reading = upload(picked).then(
      (read) => {
        file = read;
      },
      (error) =>
        Promise.reject(new Error(`the file ${picked.name} cannot be used: ${error.message}`)),
    );
  });
  // Without this, a browser ignores the same file when it is picked again after a repair.
  picker.addEventListener("click", () => {
    picker.value = "";
  });
  const fields = [
    el("label", { class: "coach-switch" }, atTable, "Coach me at the table"),
    el("div", { class: "pair" }, field("System", system), field("Ramp", ramp)),
    fileField,
    stepsField,
    problem,
    shown,
    el(
      "div",
      { class: "pair" },
      field("Ask for the count", asking),
      field("Judge to the nearest", judging),
    ),
  ];
  const dialog = openFormDialog({ title: "Counting coach", action: "Save", fields, submit });
  dialog.classList.add("coach-settings");
  dialog.addEventListener("change", refresh);
  await refresh();
}
