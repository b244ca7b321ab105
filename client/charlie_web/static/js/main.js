/** Starts the client and shows the page that the address names. */
import { LobbyPage } from "./lobby/lobby-page.js";
import { SESSION_ENDED, session } from "./net/session.js";
import { TablePage } from "./table/table-page.js";
import { AccountBar } from "./ui/account-bar.js";
import { el } from "./ui/dom.js";
import { Notice } from "./ui/notice.js";
import { navigate, startRouter } from "./ui/router.js";

/** Pages that a first visit does not pay for. @type {Record<string, () => Promise<HTMLElement>>} */
const LATER = {
  "/drill": async () => new (await import("./drill/drill-page.js")).DrillPage(),
  "/history": async () => new (await import("./history/history-page.js")).HistoryPage(),
};

const unreachable = () =>
  el("p", { class: "problem", role: "alert" }, "This page could not be loaded. Try a refresh.");

const sessionNotice = new Notice(() => session.acknowledgeEnd());
session.addEventListener("change", () => sessionNotice.show(session.ended ? SESSION_ENDED : ""));
document.querySelector("main")?.before(sessionNotice);

await session.resume();
document.querySelector(".masthead")?.append(new AccountBar());

const showAgain = startRouter(async (tableId, arrival) => {
  const path = location.pathname;
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.getAttribute("href") === path ? "page" : null;
  }
  const later = path in LATER ? await LATER[path]().catch(unreachable) : null;
  if (path !== location.pathname) return;
  const page = later ?? (tableId === null ? new LobbyPage() : new TablePage(tableId, arrival));
  document.querySelector("main")?.replaceChildren(page);
});
session.addEventListener("switched", showAgain);
session.addEventListener("followed", (event) => {
  const atTable = document.querySelector("main > *") instanceof TablePage;
  // A table that connected again as the new account would take its seat from the tab in use.
  if (!atTable || !session.token) showAgain();
  else if (event instanceof CustomEvent && event.detail) navigate("/");
});
