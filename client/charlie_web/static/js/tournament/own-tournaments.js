/** @import { TournamentSummary } from "#protocol" */
import { capitalized, spaced } from "../base-table/game-words.js";
import { button, el } from "../ui/dom.js";
import { navigate, tournamentPath, watchPath } from "../ui/router.js";
import { STATE_NAMES, tally } from "./words.js";

/** The lobby's card for a tournament that one made or entered. @param {TournamentSummary} summary */
export function tournamentListing({ id, name, game, rounds, state, organiser }) {
  const watch = button(
    state === "finished" ? "Results" : "Standings",
    () => navigate(watchPath(id)),
    {
      class: organiser || state === "finished" ? "outlined" : "quiet",
    },
  );
  const play = button("Play", () => navigate(tournamentPath(id)), {
    class: organiser ? "quiet" : "outlined",
    hidden: state === "finished",
  });
  return el(
    "article",
    { class: "panel listing", "aria-label": name },
    el("header", {}, el("h3", {}, name), el("span", {}, STATE_NAMES[state])),
    el("p", { class: "muted" }, `${capitalized(spaced(game))} · ${tally(rounds, "round")}`),
    el(
      "footer",
      {},
      el("span", {}, organiser ? "Organiser" : "Entrant"),
      ...(organiser ? [play, watch] : [watch, play]),
    ),
  );
}
