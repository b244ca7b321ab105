/** @import { GameMenu } from "#protocol" */
import { guestBotTitle, playersInWords, settingsInWords } from "../base-table/game-words.js";
import { button, el } from "../ui/dom.js";

/** A bot's name, or whether to play friends or to see the options. @typedef {{bot: string} | "friends" | "options"} Choice */

/**
 * A guest game's card in the lobby, from which one click opens a table.
 * @param {GameMenu} game @param {(choice: Choice) => void} choose
 */
export function gameListing(game, choose) {
  const terms = [playersInWords({ ...game, seats: game.max_players }), ...settingsInWords(game)];
  const bots = Object.entries(game.bots).map(([bot, title]) =>
    button(guestBotTitle(bot), () => choose({ bot }), { title }),
  );
  const alone = game.max_players < 2;
  return el(
    "article",
    { class: "panel listing", "aria-label": `Play ${game.title}` },
    el("h3", {}, game.title),
    el("p", {}, game.summary),
    el("p", { class: "muted" }, terms.join(" · ")),
    el(
      "fieldset",
      { class: "opponents", hidden: alone || !bots.length },
      el("legend", {}, "Play a bot"),
      ...bots,
    ),
    el(
      "footer",
      {},
      button("Options", () => choose("options"), { class: "quiet" }),
      button("Play a friend", () => choose("friends"), { class: "outlined", hidden: alone }),
    ),
  );
}
