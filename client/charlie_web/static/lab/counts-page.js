/**
 * @import { Rules } from "#protocol"
 * @import { Catalog } from "./controls.js"
 * @import { JobStatus } from "./job.js"
 * @import { Tags } from "./tag-fields.js"
 */
import { titled } from "../js/game/words.js";
import { API, request } from "../js/net/api.js";
import { signed } from "../js/trainer/counting.js";
import { el, field, setText } from "../js/ui/dom.js";
import {
  downloadLink,
  panel,
  percent,
  RulesPicker,
  refusalText,
  seedInput,
  seedOf,
  settingsForm,
} from "./controls.js";
import { JobControls } from "./job.js";
import { RANKS, tagFields } from "./tag-fields.js";

/**
 * @typedef {{bc: number, pe: number, ic: number, effects: Record<string, number>,
 *   true_count: boolean, initial: number}} Rating
 * @typedef {{hand: string, upcard: string, play: string, from?: number, below?: number,
 *   gain: number}} Index
 * @typedef {{insure_at: number | null, insurance_gain: number, indices: Index[]}} Indices
 * @typedef {JobStatus & Tags & {rules: Rules, solved: number, shoes: number,
 *   found: Indices | null}} Status
 */

/** @param {Catalog} catalog */
export function countsPage(catalog) {
  const picker = new RulesPicker(catalog);
  const tags = tagFields(catalog);
  const seed = seedInput();
  const rating = el("div", { class: "stack", "aria-live": "polite" });
  const state = el("p", { role: "status" }, "Press Start to generate indices for these tags.");
  const bar = el("progress", { value: 0, "aria-label": "Shoes solved", hidden: true });
  const indices = el("div", { class: "stack" });
  let questions = 0;
  let listed = "";

  async function rate() {
    const question = ++questions;
    const body = { rules: picker.rules, ...tags.read() };
    rating.replaceChildren(el("p", { class: "muted" }, "Rating…"));
    const answer = await request("POST", "/rating", { body }).then(
      (/** @type {Rating} */ found) => ratingOf(found, body),
      (error) => [el("p", { class: "problem" }, refusalText(error, tags.node))],
    );
    if (question === questions) rating.replaceChildren(...answer);
  }

  /** @param {Status} status */
  function show(status) {
    const doing = status.state === "running" ? "Solving shoes" : titled(status.state);
    setText(state, `${doing} · seed ${status.seed}`);
    Object.assign(bar, { hidden: false, max: status.shoes || 1, value: status.solved });
    const wanted = status.found ? status.id : "";
    if (wanted !== listed) indices.replaceChildren(...indicesOf(status));
    listed = wanted;
  }

  const job = new JobControls("/indices", {
    show,
    state,
    clear() {
      bar.hidden = true;
      indices.replaceChildren();
      listed = "";
    },
    restore(status) {
      picker.rules = status.rules;
      tags.fill(status);
      rate();
    },
  });
  const form = settingsForm(
    "Counts",
    "Pick or type tags, see how well they count, and generate their indices.",
    () => job.start({ rules: picker.rules, ...tags.read(), seed: seedOf(seed) }),
    tags.node,
    picker.node,
    field("Seed", seed),
    job.node,
  );
  form.addEventListener("change", ({ target }) => target !== seed && rate());
  rate();
  const felt = el("div", { class: "baize stack" }, state, bar);
  return [form, el("div", { class: "stack" }, panel("Rating", rating), felt, indices)];
}

/** @param {Rating} rating @param {Tags} tags */
function ratingOf({ bc, pe, ic, effects, true_count, initial }, tags) {
  const figures = Object.entries({
    "Betting correlation": bc,
    "Playing efficiency": pe,
    "Insurance correlation": ic,
  }).map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value.toFixed(3))));
  const kind = true_count
    ? "The tags are balanced, so they are played by the true count."
    : `The tags are unbalanced, so they are played by a running count that starts at ${initial}.`;
  const rows = RANKS.map((rank, n) => [rank, tagText(tags, n), percent(effects[rank], 4)]);
  return [
    el("dl", { class: "figures" }, ...figures),
    el("p", { class: "muted" }, kind),
    table(["Rank", "Tag", "Effect of removal"], rows),
  ];
}

/** @param {Tags} tags @param {number} rank */
const tagText = ({ tags, red_sevens }, rank) =>
  `${tags[rank]}${red_sevens && RANKS[rank] === "7" ? " if red" : ""}`;

/** @param {Status} status */
function indicesOf(status) {
  if (!status.found) return [];
  const { indices, insure_at, insurance_gain } = status.found;
  const rows = indices.map(({ hand, upcard, play, from, below, gain }) => [
    `${titled(hand)} v ${upcard}`,
    from === undefined ? `${play} below ${signed(below ?? 0)}` : `${play} from ${signed(from)}`,
    percent(gain, 4),
  ]);
  if (insure_at !== null) {
    rows.unshift(["Insurance", `take from ${signed(insure_at)}`, percent(insurance_gain, 4)]);
  }
  // The form may have moved on, so the list says which tags it is for.
  const tags = RANKS.map((_, rank) => tagText(status, rank)).join(", ");
  const about = `For the tags ${tags}. A gain is a share of the lowest bet, each round.`;
  return [
    downloadLink("Download the count file", `${API}/indices/count.toml`),
    panel("Indices", el("p", { class: "muted" }, about), table(["Hand", "Play", "Gain"], rows)),
  ];
}

/** @param {string[]} head @param {string[][]} rows */
function table(head, rows) {
  const body = rows.map(([name, ...cells]) =>
    el("tr", {}, el("th", { scope: "row" }, name), ...cells.map((cell) => el("td", {}, cell))),
  );
  const names = el("tr", {}, ...head.map((name) => el("th", { scope: "col" }, name)));
  return el("table", { class: "evs" }, el("thead", {}, names), el("tbody", {}, ...body));
}
