/** @import { Catalog, GameMenus, NewTournament, TournamentStatus } from "#protocol" */
import { blackjackFields } from "../lobby/blackjack-fields.js";
import { request } from "../net/api.js";
import { session } from "../net/session.js";
import { BLACKJACK } from "../table/visit.js";
import { el, field } from "../ui/dom.js";
import { openFormDialog } from "../ui/form-dialog.js";
import { navigate, watchPath } from "../ui/router.js";
import { guestGameFields } from "./guest-game-fields.js";
import { reachWarning } from "./links.js";
import "./styles.js";

const MOST_ROUNDS = 10_000;
const MOST_SECONDS = 600;
const SHOES_MEAN =
  "On common shoes everyone gets the same cards, so someone with a second entry could look ahead. " +
  "Separate shoes stop that, but put more luck in the ranking.";

/** Asks for a tournament's terms, makes it and opens its watch page. @param {string} guestName */
export async function askForTournament(guestName) {
  /** @type {[Catalog, GameMenus]} */
  const [catalog, { games }] = await Promise.all([
    request("GET", "/catalog"),
    request("GET", "/games"),
  ]);
  const { rules, limits, settings } = blackjackFields(catalog, "classic");
  const choices = [
    { name: BLACKJACK, title: "Blackjack", fields: [...rules, limits], settings, bots: () => [] },
    ...games.map((each) => ({ ...each, ...guestGameFields(each) })),
  ];
  const options = choices.map(({ name, title }) => el("option", { value: name }, title));
  const game = el("select", { name: "game" }, ...options);
  const gameFields = el("div", { class: "game-fields" }, ...choices[0].fields);
  game.addEventListener("change", () =>
    gameFields.replaceChildren(...choices[game.selectedIndex].fields),
  );
  const name = el("input", { name: "name", value: "Tournament", required: true });
  const rounds = wholeNumber("rounds", 100, MOST_ROUNDS);
  const chips = wholeNumber("chips", 1000, false);
  const seconds = wholeNumber("turn_seconds", 30, MOST_SECONDS);
  const separate = el("input", { name: "separate_shoes", type: "checkbox" });

  openFormDialog({
    title: "New tournament",
    action: "Create",
    fields: [
      reachWarning(location.href),
      el("div", { class: "pair" }, field("Name", name), field("Game", game)),
      gameFields,
      el("div", { class: "pair" }, field("Rounds", rounds), field("Chips (for each)", chips)),
      field("Seconds for a decision", seconds),
      el("label", { class: "switch" }, separate, "Separate shoes"),
      el("p", { class: "muted" }, SHOES_MEAN),
    ],
    async submit() {
      const chosen = choices[game.selectedIndex];
      /** @type {NewTournament} */
      const body = {
        name: name.value,
        game: chosen.name,
        settings: chosen.settings(),
        bots: chosen.bots(),
        rounds: rounds.valueAsNumber,
        chips: chips.valueAsNumber,
        turn_seconds: seconds.valueAsNumber,
        separate_shoes: separate.checked,
      };
      await session.ensurePlayer(guestName);
      /** @type {TournamentStatus} */
      const made = await session.request("POST", "/tournaments", body);
      navigate(watchPath(made.id), { isNew: true });
    },
  });
}

/** @param {string} name @param {number} value @param {number | false} max */
const wholeNumber = (name, value, max) =>
  el("input", { name, type: "number", min: 1, max, value, required: true });
