/** @import { GuestGame } from "#protocol" */
import { capitalized, spaced } from "../base-table/game-words.js";
import { botMenu } from "../ui/bot-menu.js";
import { el, field } from "../ui/dom.js";

/** A form's fields for a guest game's settings and opponents. @param {GuestGame} game */
export function guestGameFields({ settings, bots, opponents }) {
  const controls = Object.entries(settings).map(([key, usual]) => settingField(key, usual));
  const { menu } = botMenu(bots, {}, bots[0]);
  menu.name = "bots";
  const opponent = field("Opponent", menu);
  opponent.hidden = !opponents || !bots.length;
  return {
    fields: [el("div", { class: "pair" }, ...controls.map(({ node }) => node), opponent)],
    settings: () => Object.fromEntries(controls.map(({ key, read }) => [key, read()])),
    /** @returns {string[]} */
    bots: () => (opponent.hidden ? [] : Array(opponents).fill(menu.value)),
  };
}

/** A control that suits the setting's default. @param {string} key @param {unknown} usual */
function settingField(key, usual) {
  const label = capitalized(spaced(key));
  const input = el("input", { name: key });
  /** @type {() => unknown} */
  let read = () => input.value;
  if (typeof usual === "boolean") {
    Object.assign(input, { type: "checkbox", checked: usual });
    return { key, node: el("label", { class: "switch" }, input, label), read: () => input.checked };
  }
  input.value = typeof usual === "string" ? usual : JSON.stringify(usual);
  if (typeof usual === "number") {
    Object.assign(input, { type: "number", step: "any", required: true });
    read = () => input.valueAsNumber;
  } else if (typeof usual !== "string") read = () => parsed(input.value);
  return { key, node: field(label, input), read };
}

/** Text that is no JSON goes as it is, and the game says what is wrong with it. @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text.trim() || "null");
  } catch {
    return text;
  }
}
