import { button, el } from "../ui/dom.js";
import { CountingDrill } from "./counting-drill.js";
import { StrategyDrill } from "./strategy-drill.js";

/** The page at `/drill`. The counting drill is `/drill#counting`. */
export class DrillPage extends HTMLElement {
  #drills = [
    { name: "Strategy", hash: "", drill: new StrategyDrill() },
    { name: "Counting", hash: "#counting", drill: new CountingDrill() },
  ].map((each) => ({ ...each, tab: button(each.name, () => this.#open(each.hash)) }));
  #body = el("div");

  connectedCallback() {
    document.title = "Drill · Charlie";
    const tabs = el("div", { class: "drill-tabs" }, ...this.#drills.map(({ tab }) => tab));
    this.replaceChildren(
      el("div", { class: "drill-bar" }, el("h1", {}, "Drill"), tabs),
      this.#body,
    );
    this.#open(location.hash);
  }

  /** @param {string} hash */
  #open(hash) {
    const chosen = this.#drills.find((each) => each.hash === hash) ?? this.#drills[0];
    for (const { tab } of this.#drills) tab.ariaPressed = String(tab === chosen.tab);
    history.replaceState(null, "", location.pathname + chosen.hash);
    if (!chosen.drill.isConnected) this.#body.replaceChildren(chosen.drill);
  }
}
customElements.define("charlie-drill", DrillPage);
