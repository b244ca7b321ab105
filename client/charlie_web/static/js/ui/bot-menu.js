import { botTitle } from "../game/words.js";
import { el } from "./dom.js";

/**
 * A menu of bots or advisors by title, and a note that says what the chosen one does.
 * @param {string[]} names as they are installed; "" stands for none
 * @param {Record<string, string>} summaries
 * @param {string} chosen
 */
export function botMenu(names, summaries, chosen) {
  const options = names.map((name) =>
    el("option", { value: name, selected: name === chosen }, name ? botTitle(name) : "None"),
  );
  const menu = el("select", {}, ...options);
  const note = el("p", { class: "muted" });
  const describe = () => {
    note.textContent = summaries[menu.value] ?? "";
  };
  menu.addEventListener("change", describe);
  describe();
  return { menu, note };
}
