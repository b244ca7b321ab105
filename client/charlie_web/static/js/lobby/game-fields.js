/**
 * A form's fields for a guest game.
 * @import { GameMenu } from "#protocol"
 */
import { capitalized, guestBotTitle, spaced } from "../base-table/game-words.js";
import { el, field } from "../ui/dom.js";

/** A field for each of the game's settings, and the way to read them all. @param {GameMenu} game */
export function settingFields({ settings }) {
  const controls = Object.entries(settings).map(([key, usual]) => settingField(key, usual));
  return {
    fields: controls.map(({ node }) => node),
    read: () => Object.fromEntries(controls.map(({ key, read }) => [key, read()])),
  };
}

/** A menu of the game's bots. @param {GameMenu} game @param {string} [noBot] names a first choice, of value "" */
export function opponentMenu({ bots }, noBot) {
  const options = Object.entries(bots).map(([value, title]) =>
    el("option", { value, title }, guestBotTitle(value)),
  );
  if (noBot) options.unshift(el("option", { value: "" }, noBot));
  return el("select", { name: "bots" }, ...options);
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
