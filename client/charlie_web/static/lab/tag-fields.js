/** @import { Catalog } from "./controls.js" */
import { botTitle } from "../js/game/words.js";
import { el, field } from "../js/ui/dom.js";

/** @typedef {{tags: number[], red_sevens: boolean, ace_side_count: boolean}} Tags */

export const RANKS = [..."A23456789T"];

/** A menu of the bundled systems, and the tags that it fills in. @param {Catalog} catalog */
export function tagFields({ systems }) {
  const names = Object.keys(systems);
  const system = el(
    "select",
    {},
    ...names.map((value) => el("option", { value }, botTitle(value).replace(/ counter$/, ""))),
    el("option", { value: "", disabled: true }, "Custom"),
  );
  const inputs = RANKS.map((_, rank) =>
    el("input", { type: "number", name: `tags.${rank}`, step: 0.5, required: true }),
  );
  const redSevens = el("input", { type: "checkbox" });
  const aces = el("input", { type: "checkbox" });

  /** @returns {Tags} */
  const read = () => ({
    tags: inputs.map((input) => input.valueAsNumber),
    red_sevens: redSevens.checked,
    ace_side_count: aces.checked,
  });

  function nameSystem() {
    const { tags, red_sevens } = read();
    const isSame = (/** @type {string} */ name) =>
      String(systems[name].tags) === String(tags) && systems[name].red_sevens === red_sevens;
    system.value = names.find(isSame) ?? "";
  }

  /** @param {Tags} wanted */
  function fill(wanted) {
    for (const [rank, input] of inputs.entries()) input.value = String(wanted.tags[rank]);
    redSevens.checked = wanted.red_sevens;
    aces.checked = wanted.ace_side_count;
    nameSystem();
  }

  const node = el(
    "div",
    { class: "stack" },
    field("System", system),
    el(
      "fieldset",
      { class: "counts" },
      el("legend", {}, "Tags"),
      ...inputs.map((input, rank) => field(RANKS[rank], input)),
    ),
    el("label", { class: "tick" }, redSevens, "Count only the red sevens"),
    el("label", { class: "tick" }, aces, "Side count of aces, for bets"),
  );
  node.addEventListener("change", ({ target }) =>
    target === system ? fill(systems[system.value]) : nameSystem(),
  );
  fill(systems[names[0]]);
  return { node, read, fill };
}
