import { button, el } from "../ui/dom.js";
import { progress } from "./progress.js";
import { StrategyDrill } from "./strategy-drill.js";

/** Each drill's name by its address, and how it is made. @type {Record<string, [string, () => Promise<HTMLElement>]>} */
const DRILLS = {
  "": ["Strategy", async () => new StrategyDrill()],
  "#counting": ["Counting", async () => new (await import("./counting-drill.js")).CountingDrill()],
  "#indices": ["Indices", async () => new (await import("./index-drill.js")).IndexDrill()],
  "#decks": ["Decks", async () => new (await import("./decks-drill.js")).DecksDrill()],
  "#true-count": [
    "True count",
    async () => new (await import("./conversion-drill.js")).ConversionDrill(),
  ],
  "#countdown": [
    "Countdown",
    async () => new (await import("./countdown-drill.js")).CountdownDrill(),
  ],
};

/** The page at `/drill`. The drills other than strategy are at `/drill#counting` and so on. */
export class DrillPage extends HTMLElement {
  #tabs = Object.entries(DRILLS).map(([hash, [name]]) => ({
    hash,
    tab: button(name, () => this.#open(hash)),
  }));
  /** Those opened so far, which keep their scores. @type {Map<string, HTMLElement>} */
  #drills = new Map();
  #chosen = "";
  #body = el("div");

  connectedCallback() {
    document.title = "Drill · Charlie";
    const tabs = el("div", { class: "drill-tabs" }, ...this.#tabs.map(({ tab }) => tab));
    this.replaceChildren(
      el("div", { class: "drill-bar" }, el("h1", {}, "Drill"), tabs),
      this.#body,
    );
    progress.sync();
    this.#open(Object.hasOwn(DRILLS, location.hash) ? location.hash : "");
  }

  /** @param {string} hash */
  async #open(hash) {
    this.#chosen = hash;
    for (const each of this.#tabs) each.tab.ariaPressed = String(each.hash === hash);
    history.replaceState(null, "", location.pathname + hash);
    const drill = this.#drills.get(hash) ?? (await DRILLS[hash][1]().catch(() => null));
    if (drill) this.#drills.set(hash, drill);
    if (hash !== this.#chosen || drill?.isConnected) return;
    const failure = "This drill could not be loaded. Try a refresh.";
    this.#body.replaceChildren(drill ?? el("p", { class: "problem", role: "alert" }, failure));
  }
}
customElements.define("charlie-drill", DrillPage);
