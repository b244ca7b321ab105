/** @import { Catalog } from "./controls.js" */
import { request } from "../js/net/api.js";
import { el } from "../js/ui/dom.js";
import { problemText } from "./controls.js";
import { countsPage } from "./counts-page.js";
import { evolvePage } from "./evolve-page.js";
import { simulatePage } from "./simulate-page.js";
import { solvePage } from "./solve-page.js";
import { sweepPage } from "./sweep-page.js";

/** @type {Record<string, (catalog: Catalog) => HTMLElement[]>} */
const PAGES = {
  "/evolve": evolvePage,
  "/solve": solvePage,
  "/simulate": simulatePage,
  "/counts": countsPage,
  "/sweep": sweepPage,
};

const path = location.pathname in PAGES ? location.pathname : "/evolve";
const link = document.querySelector(`nav a[href="${path}"]`);
link?.setAttribute("aria-current", "page");
document.title = `${link?.textContent} · Charlie lab`;

const main = document.querySelector("main");
try {
  main?.replaceChildren(...PAGES[path](await request("GET", "/catalog")));
} catch (error) {
  main?.replaceChildren(el("p", { class: "problem", role: "alert" }, problemText(error)));
}
