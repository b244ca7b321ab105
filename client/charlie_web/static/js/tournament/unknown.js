import { el } from "../ui/dom.js";

/** What a tournament's pages show when the house has none at their address. */
export const unknownTournament = () =>
  el(
    "section",
    { class: "felt-panel ticket" },
    el("h1", {}, "No such tournament"),
    el("p", {}, "Check the link with the organiser. A tournament is deleted after long disuse."),
    el("a", { class: "link-button", href: "/" }, "Lobby"),
  );
