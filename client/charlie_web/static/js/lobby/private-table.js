/** @import { Catalog, NewTable, TableInfo } from "#protocol" */
import { botTitle, headlineRules, otherRules, titled } from "../game/words.js";
import { request } from "../net/api.js";
import { session } from "../net/session.js";
import { botMenu } from "../ui/bot-menu.js";
import { el, field } from "../ui/dom.js";
import { openFormDialog } from "../ui/form-dialog.js";
import { navigate, tablePath } from "../ui/router.js";
import { RulesForm } from "../ui/rules-form.js";

const BOXES = ["1", "2", "3"];

/**
 * Asks what the table should be like, within what the house allows, opens it and sits down.
 * @param {string} guestName
 */
export async function askForPrivateTable(guestName) {
  /** @type {Catalog} */
  const catalog = await request("GET", "/catalog");
  const name = el("input", { name: "name", value: "Private table", required: true });
  const minBet = betInput("min_bet", 5, catalog.max_bet);
  const maxBet = betInput("max_bet", 500, catalog.max_bet);
  const boxes = el("select", { name: "boxes" }, ...BOXES.map((most) => el("option", {}, most)));
  const preset = presetMenu(catalog.private_presets);
  const presetField = field("Rules", preset);
  presetField.hidden = !catalog.private_presets.length;
  const advisor = botMenu(["", ...catalog.advisors], catalog.advisor_summaries, "basic");
  advisor.menu.name = "advisor";
  const bots = checklist(
    "bots",
    "Bots",
    catalog.bots.map((bot) => ({
      name: bot,
      label: botTitle(bot),
      description: catalog.bot_summaries[bot],
    })),
  );
  bots.append(el("p", { class: "muted" }, "A bot gives up its seat when a friend needs it."));
  const sideBets = checklist("side_bets", "Side bets", catalog.side_bets);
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

  openFormDialog({
    title: "Private table",
    action: "Open table",
    fields: [
      field("Table name", name),
      presetField,
      summary,
      el("details", {}, el("summary", {}, "Change single rules"), form),
      el("p", { class: "muted", hidden: catalog.max_edge === null }, edgeNote(catalog.max_edge)),
      el("div", { class: "pair" }, field("Minimum bet", minBet), field("Maximum bet", maxBet)),
      field("Boxes for each player", boxes),
      field("Advisor", advisor.menu),
      advisor.note,
      bots,
      sideBets,
    ],
    async submit() {
      /** @type {NewTable} */
      const body = {
        name: name.value,
        rules: { ...form.rules },
        min_bet: minBet.valueAsNumber,
        max_bet: maxBet.valueAsNumber,
        boxes: Number(boxes.value),
        advisor: advisor.menu.value || null,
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

/** @param {string} name @param {number} usual @param {number | null} most */
function betInput(name, usual, most) {
  const value = Math.min(usual, most ?? usual);
  return el("input", { name, type: "number", min: 1, max: most ?? false, value, required: true });
}

/** @param {string[]} presets */
function presetMenu(presets) {
  const options = presets.map((value) =>
    el("option", { value, selected: value === "charlie" }, titled(value).replaceAll("-", " ")),
  );
  return el("select", { name: "preset" }, ...options);
}

/** @param {number | null} most the player's edge that the house allows */
const edgeNote = (most) =>
  most === null
    ? ""
    : `The rules may give the player an edge of ${(most * 100).toFixed(2)}% at most.`;

/**
 * @param {string} name @param {string} legend
 * @param {{name: string, label: string, description: string}[]} choices
 */
function checklist(name, legend, choices) {
  const boxes = choices.map(({ name: value, label, description }) =>
    el("label", { title: description }, el("input", { type: "checkbox", value }), label),
  );
  return el("fieldset", { name, hidden: !boxes.length }, el("legend", {}, legend), ...boxes);
}

/** @param {HTMLFieldSetElement} list */
const ticked = (list) =>
  [...list.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
