/** Starts the client and shows the page that the address names. */
import { LobbyPage } from "./lobby/lobby-page.js";
import { session } from "./net/session.js";
import { TablePage } from "./table/table-page.js";
import { AccountBar } from "./ui/account-bar.js";
import { startRouter } from "./ui/router.js";

await session.resume();
document.querySelector(".masthead")?.append(new AccountBar());

const showAgain = startRouter((tableId, arrival) => {
  const page = tableId === null ? new LobbyPage() : new TablePage(tableId, arrival);
  document.querySelector("main")?.replaceChildren(page);
});
session.addEventListener("switched", showAgain);
