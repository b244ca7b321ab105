/** @import { Catalog, NewTable, TableInfo } from "#protocol" */
import { headlineRules, otherRules } from "../game/words.js";
import { request } from "../net/api.js";
import { session } from "../net/session.js";
import { el, field } from "../ui/dom.js";
import { openFormDialog } from "../ui/form-dialog.js";
import { navigate, tablePath } from "../ui/router.js";
import { RulesForm } from "../ui/rules-form.js";

/** Asks what the table should be like, opens it and sits down. @param {string} guestName */
export async function askForPrivateTable(guestName) {
  /** @type {Catalog} */
  const catalog = await request("GET", "/catalog");
  const name = el("input", { value: "Private table", required: true });
  const minBet = el("input", { type: "number", min: 1, value: 5, required: true });
  const maxBet = el("input", { type: "number", min: 1, value: 500, required: true });
  const preset = menu(Object.keys(catalog.presets), "charlie");
  const advisor = menu(["", ...catalog.advisors], "basic");
  const bots = checklist(
    "Bots",
    catalog.bots.map((bot) => ({ name: bot, label: bot })),
  );
  const sideBets = checklist("Side bets", catalog.side_bets);
  const summary = el("p", { class: "muted" });
  const form = new RulesForm(catalog.rule_choices);
  const describe = () => {
    const { rules } = form;
    summary.textContent = [...headlineRules(rules), ...otherRules(rules)].join(" · ");
  };
  const startFromPreset = () => {
    form.rules = catalog.presets[preset.value];
    describe();
  };
  preset.addEventListener("change", startFromPreset);
  form.addEventListener("change", describe);
  startFromPreset();

  openFormDialog({
    title: "Private table",
    action: "Open table",
    fields: [
      field("Table name", name),
      el("div", { class: "pair" }, field("Rules", preset), field("Advisor", advisor)),
      summary,
      el("details", {}, el("summary", {}, "Change single rules"), form),
      el("div", { class: "pair" }, field("Minimum bet", minBet), field("Maximum bet", maxBet)),
      bots,
      sideBets,
    ],
    async submit() {
      /** @type {NewTable} */
      const body = {
        name: name.value,
        preset: preset.value,
        rules: { ...form.rules },
        min_bet: minBet.valueAsNumber,
        max_bet: maxBet.valueAsNumber,
        advisor: advisor.value || null,
        bots: ticked(bots),
        side_bets: ticked(sideBets),
      };
      await session.ensurePlayer(guestName);
      /** @type {TableInfo} */
      const table = await session.request("POST", "/tables", body);
      navigate(tablePath(table.id), { sit: true });
    },
  });
}

/** @param {string[]} values @param {string} chosen */
function menu(values, chosen) {
  const options = values.map((value) =>
    el("option", { value, selected: value === chosen }, value || "none"),
  );
  return el("select", {}, ...options);
}

/** @param {string} legend @param {{name: string, label: string}[]} choices */
function checklist(legend, choices) {
  const boxes = choices.map(({ name, label }) =>
    el("label", {}, el("input", { type: "checkbox", value: name }), label),
  );
  return el("fieldset", {}, el("legend", {}, legend), ...boxes);
}

/** @param {HTMLFieldSetElement} list */
const ticked = (list) =>
  [...list.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
