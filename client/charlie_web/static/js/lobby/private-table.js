/** @import { Catalog, NewTable, TableInfo } from "#protocol" */
import { botTitle } from "../game/words.js";
import { request } from "../net/api.js";
import { session } from "../net/session.js";
import { botMenu } from "../ui/bot-menu.js";
import { el, field } from "../ui/dom.js";
import { openFormDialog } from "../ui/form-dialog.js";
import { navigate, tablePath } from "../ui/router.js";
import { blackjackFields } from "./blackjack-fields.js";

const BOXES = ["1", "2", "3"];

/**
 * Asks what the table should be like, within what the house allows, opens it and sits down.
 * @param {string} guestName
 */
export async function askForPrivateTable(guestName) {
  /** @type {Catalog} */
  const catalog = await request("GET", "/catalog");
  const name = el("input", { name: "name", value: "Private table", required: true });
  const game = blackjackFields(catalog, "charlie");
  const boxes = el("select", { name: "boxes" }, ...BOXES.map((most) => el("option", {}, most)));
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

  openFormDialog({
    title: "Private table",
    action: "Open table",
    fields: [
      field("Table name", name),
      ...game.rules,
      el("p", { class: "muted", hidden: catalog.max_edge === null }, edgeNote(catalog.max_edge)),
      game.limits,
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
        ...game.settings(),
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
