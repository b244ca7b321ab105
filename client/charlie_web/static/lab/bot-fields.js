/** @import { Catalog } from "./controls.js" */
import { botMenu } from "../js/ui/bot-menu.js";
import { button, el, field } from "../js/ui/dom.js";

/** A bot and its options for each seat. @param {Catalog} catalog @param {string} usual */
export function botFields({ bots, bot_summaries, seats: most }, usual) {
  /** @type {{bot: HTMLSelectElement, note: HTMLElement, options: HTMLInputElement}[]} */
  let seats = [];
  const list = el("div", { class: "stack" });
  const add = button(
    "Add a bot",
    () => {
      seat([...specs(), usual]);
      seats.at(-1)?.bot.focus();
    },
    { class: "outlined" },
  );

  function specs() {
    return seats.map(({ bot, options }) =>
      [bot.value, options.value.trim()].filter(Boolean).join(":"),
    );
  }

  /** @param {string[]} wanted */
  function seat(wanted) {
    seats = wanted.map((spec) => {
      const [name, ...options] = spec.split(":");
      const { menu, note } = botMenu(bots, bot_summaries, name);
      note.classList.add("hint");
      return {
        bot: menu,
        note,
        options: el("input", { value: options.join(":"), maxlength: 150 }),
      };
    });
    const rows = seats.map(({ bot, note, options }, index) => {
      const name = `Bot ${index + 1}`;
      const leave = () => {
        seat(specs().toSpliced(index, 1));
        add.focus();
      };
      options.setAttribute("aria-label", `Options for ${name.toLowerCase()}`);
      const remove = button("×", leave, {
        class: "quiet",
        "aria-label": `Remove ${name.toLowerCase()}`,
        disabled: seats.length === 1,
      });
      const fields = [field(name, bot), field("Options", options), remove];
      return el("div", {}, el("div", { class: "bot" }, ...fields), note);
    });
    list.replaceChildren(...rows);
    add.disabled = seats.length >= most;
  }

  seat([usual]);
  const hint = el(
    "p",
    { class: "muted" },
    "Write options as spread=8,indices=false, or as ramp={1=1,2=4}.",
  );
  return { node: el("div", { class: "stack" }, list, hint, add), specs, seat };
}
