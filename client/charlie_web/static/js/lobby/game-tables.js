/**
 * The ways to open a private table of a guest game, and sit down at it.
 * @import { GameMenu, GameTableInfo, NewTable, OwnTables } from "#protocol"
 * @import { Choice } from "./game-listing.js"
 */
import { guestBotTitle } from "../base-table/game-words.js";
import { request } from "../net/api.js";
import { session } from "../net/session.js";
import { el, field } from "../ui/dom.js";
import { openFormDialog } from "../ui/form-dialog.js";
import { navigate, tablePath } from "../ui/router.js";
import { opponentMenu, settingFields } from "./game-fields.js";

/** A game for many is dealt to this many, unless the player chooses otherwise. */
const USUAL_PLAYERS = 6;
/** A bot does not mind waiting. */
const SECONDS_AGAINST_BOTS = 300;
const SECONDS_AMONG_FRIENDS = 60;

/** @param {GameMenu} game */
const usualOpponents = ({ min_players, max_players }) =>
  Math.max(min_players, Math.min(max_players, USUAL_PLAYERS)) - 1;

/** @param {GameMenu} game @param {Choice} choice @param {string} guestName @param {number} nameLength */
export async function openGameTable(game, choice, guestName, nameLength) {
  if (choice === "options") return askForGameTable(game, guestName);
  await session.ensurePlayer(guestName);
  const company = choice === "friends" ? "with friends" : `against ${guestBotTitle(choice.bot)}`;
  const table = { game: game.name, name: `${game.title} ${company}`.slice(0, nameLength).trim() };
  if (choice === "friends") {
    return sitAt(await open({ ...table, turn_seconds: SECONDS_AMONG_FRIENDS }), true);
  }
  const bots = Array(usualOpponents(game)).fill(choice.bot);
  const body = { ...table, bots, turn_seconds: SECONDS_AGAINST_BOTS };
  sitAt((await earlierTable(body)) ?? (await open(body)), false);
}

/** Asks for the game's settings, and who takes each seat. @param {GameMenu} game @param {string} guestName */
function askForGameTable(game, guestName) {
  const name = el("input", { name: "name", value: game.title, required: true });
  const settings = settingFields(game);
  const seats = Array.from({ length: game.max_players - 1 }, () => opponentMenu(game, "A friend"));
  const seconds = el("input", { name: "turn_seconds", type: "number", min: 1, required: true });
  seconds.valueAsNumber = SECONDS_AMONG_FRIENDS;
  const hints = el("input", { name: "advisor", type: "checkbox", checked: true });
  const opponents = seats.map((menu, index) =>
    field(seats.length > 1 ? `Opponent ${index + 1}` : "Opponent", menu),
  );
  openFormDialog({
    title: game.title,
    action: "Open table",
    fields: [
      field("Table name", name),
      el("div", { class: "pair" }, ...opponents, ...settings.fields),
      field("Seconds for a decision", seconds),
      el("label", { class: "switch", hidden: !game.advisor }, hints, "Allow hints"),
    ],
    async submit() {
      const bots = seats.map((menu) => menu.value).filter(Boolean);
      await session.ensurePlayer(guestName);
      const table = await open({
        game: game.name,
        name: name.value,
        settings: settings.read(),
        bots,
        advisor: hints.checked ? game.advisor : null,
        turn_seconds: seconds.valueAsNumber,
      });
      sitAt(table, bots.length < seats.length);
    },
  });
}

/** @param {NewTable} body @returns {Promise<GameTableInfo>} */
const open = (body) => session.request("POST", "/tables", body);

/** @param {GameTableInfo} table @param {boolean} invites whether its link is shown at once */
const sitAt = ({ id, game }, invites) =>
  navigate(tablePath(id), { sit: true, game, isNew: invites });

/**
 * The player's own table against these bots, if it is free, so that each game does not add another.
 * @param {{game: string, name: string, bots: string[]}} wanted
 */
async function earlierTable({ game, name, bots }) {
  /** @type {OwnTables} */
  const { tables } = await session.request("GET", "/me/tables");
  const own = tables.find((each) => each.game === game && each.name === name && !each.closed);
  if (!own) return null;
  /** @type {GameTableInfo | null} */
  const table = await request("GET", tablePath(own.id)).catch(() => null);
  const hasSeat = table?.free_seats || session.player?.table_id === own.id;
  return hasSeat && String(table?.bots) === String(bots) ? table : null;
}
