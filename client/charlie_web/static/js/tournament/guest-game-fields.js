/** @import { GameMenu } from "#protocol" */
import { opponentMenu, settingFields } from "../lobby/game-fields.js";
import { el, field } from "../ui/dom.js";

/** A tournament's fields for a guest game's settings and opponents. @param {GameMenu} game */
export function guestGameFields(game) {
  const { fields, read } = settingFields(game);
  const opponents = game.min_players - 1;
  const menu = opponentMenu(game);
  const opponent = field("Opponent", menu);
  opponent.hidden = !opponents || !menu.length;
  return {
    fields: [el("div", { class: "pair" }, ...fields, opponent)],
    settings: read,
    /** @returns {string[]} */
    bots: () => (opponent.hidden ? [] : Array(opponents).fill(menu.value)),
  };
}
