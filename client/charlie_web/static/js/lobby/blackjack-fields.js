/** @import { Catalog } from "#protocol" */
import { headlineRules, otherRules, titled } from "../game/words.js";
import { el, field } from "../ui/dom.js";
import { RulesForm } from "../ui/rules-form.js";

/**
 * A form's fields for blackjack's rules and limits, within what the house allows.
 * @param {Catalog} catalog @param {string} firstPreset
 */
export function blackjackFields(catalog, firstPreset) {
  const minBet = betInput("min_bet", 5, catalog.max_bet);
  const maxBet = betInput("max_bet", 500, catalog.max_bet);
  const preset = presetMenu(catalog.private_presets, firstPreset);
  const presetField = field("Rules", preset);
  presetField.hidden = !catalog.private_presets.length;
  const summary = el("p", { class: "muted" });
  const form = new RulesForm(catalog.rule_choices);
  const describe = () => {
    const { rules } = form;
    summary.textContent = [...headlineRules(rules), ...otherRules(rules)].join(" · ");
  };
  const startFromPreset = () => {
    if (preset.value) form.rules = catalog.presets[preset.value];
    describe();
  };
  preset.addEventListener("change", startFromPreset);
  form.addEventListener("change", describe);
  // Where no preset is allowed whole, the form starts as near to the classic rules as it may.
  form.rules = catalog.presets.classic;
  startFromPreset();
  const single = el("details", {}, el("summary", {}, "Change single rules"), form);
  return {
    rules: [presetField, summary, single],
    limits: el(
      "div",
      { class: "pair" },
      field("Minimum bet", minBet),
      field("Maximum bet", maxBet),
    ),
    /** The table keys that the fields now give. */
    settings: () => ({
      rules: { ...form.rules },
      min_bet: minBet.valueAsNumber,
      max_bet: maxBet.valueAsNumber,
    }),
  };
}

/** @param {string} name @param {number} usual @param {number | null} most */
function betInput(name, usual, most) {
  const value = Math.min(usual, most ?? usual);
  return el("input", { name, type: "number", min: 1, max: most ?? false, value, required: true });
}

/** @param {string[]} presets @param {string} chosen */
function presetMenu(presets, chosen) {
  const options = presets.map((value) =>
    el("option", { value, selected: value === chosen }, titled(value).replaceAll("-", " ")),
  );
  return el("select", { name: "preset" }, ...options);
}
