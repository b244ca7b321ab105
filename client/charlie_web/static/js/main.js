/**
 * Starts the client and shows the page that the address names.
 * @import { Arrival } from "./ui/router.js"
 */
import { BasePage } from "./base-table/base-page.js";
import { coachSettings } from "./coach/settings.js";
import { holdsProgress } from "./drill/held.js";
import { LobbyPage } from "./lobby/lobby-page.js";
import { SESSION_ENDED, session } from "./net/session.js";
import { TablePage } from "./table/table-page.js";
import { BLACKJACK } from "./table/visit.js";
import { AccountBar } from "./ui/account-bar.js";
import { el } from "./ui/dom.js";
import { Notice } from "./ui/notice.js";
import { decoded, navigate, startRouter } from "./ui/router.js";

/** Pages that are loaded only when they are opened. @type {Record<string, () => Promise<HTMLElement>>} */
const LATER = {
  "/drill": async () => new (await import("./drill/drill-page.js")).DrillPage(),
  "/history": async () => new (await import("./history/history-page.js")).HistoryPage(),
};

/** @param {string} path @param {string | null} tableId @param {Arrival} arrival */
async function pageAt(path, tableId, arrival) {
  if (path in LATER) return LATER[path]().catch(unreachable);
  const [, tournament, watches] = path.match(/^\/tournaments\/([^/]+)(\/watch)?/) ?? [];
  if (tournament) return tournamentPage(decoded(tournament), !!watches, arrival).catch(unreachable);
  if (tableId === null) return new LobbyPage();
  if ((arrival.game ?? BLACKJACK) === BLACKJACK) return new TablePage(tableId, arrival);
  return import("./match/match-page.js").then(
    ({ MatchPage }) => new MatchPage(tableId, arrival),
    unreachable,
  );
}

/** @param {string} id @param {boolean} watches @param {Arrival} arrival */
async function tournamentPage(id, watches, arrival) {
  if (watches) return new (await import("./tournament/watch-page.js")).WatchPage(id, arrival);
  return new (await import("./tournament/join-page.js")).JoinPage(id);
}

const unreachable = () =>
  el("p", { class: "problem", role: "alert" }, "This page could not be loaded. Try a refresh.");

const sessionNotice = new Notice(() => session.acknowledgeEnd());
session.addEventListener("change", () => sessionNotice.show(session.ended ? SESSION_ENDED : ""));
document.querySelector("main")?.before(sessionNotice);

/** The account that was last offered what this browser holds. @type {string | undefined} */
let heir;
session.addEventListener("change", async () => {
  const id = session.player?.player_id;
  if (id === heir) return;
  heir = id;
  if (!id || !holdsProgress(id)) return;
  // What cannot be handed over now stays here for the next visit.
  const drills = import("./drill/progress.js").then(({ progress }) => progress.sync());
  await Promise.allSettled([drills, coachSettings.load()]);
});

await session.resume();
document.querySelector(".masthead")?.append(new AccountBar());

const showAgain = startRouter(async (tableId, arrival) => {
  const path = location.pathname;
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.getAttribute("href") === path ? "page" : null;
  }
  const page = await pageAt(path, tableId, arrival);
  if (path !== location.pathname) return;
  document.querySelector("main")?.replaceChildren(page);
});
session.addEventListener("switched", showAgain);
session.addEventListener("followed", (event) => {
  const atTable = document.querySelector("main > *") instanceof BasePage;
  // A table that connected again as the new account would take its seat from the tab in use.
  if (!atTable || !session.token) showAgain();
  else if (event instanceof CustomEvent && event.detail) navigate("/");
});
