/** @import { Feed } from "./feed.js" */
import { session } from "../net/session.js";
import { button, el, setText } from "../ui/dom.js";
import { openFormDialog } from "../ui/form-dialog.js";
import { showLinks } from "./links.js";

const END_NOTE = "Nobody can play on or join afterwards, and rounds in play do not count.";

/** The buttons with which the organiser steers. For anyone else there are none. */
export class OrganiserControls extends HTMLElement {
  #feed;
  #links = button("Links", () => this.#feed.status && showLinks(this, this.#feed.status));
  /** Start and Pause are two buttons, so that a double click does not undo itself. */
  #start;
  #pause;
  #end = button("End", () => this.#confirmEnd());

  /** @param {Feed} feed @param {(work: () => Promise<void>) => unknown} attempt reports a failure */
  constructor(feed, attempt) {
    super();
    this.#feed = feed;
    this.#start = button("Start", () => attempt(() => this.#take("start")), { class: "primary" });
    this.#pause = button("Pause", () => attempt(() => this.#take("pause")));
  }

  update() {
    const { status } = this.#feed;
    if (!status?.organiser || status.finished) return this.replaceChildren();
    if (!this.firstChild) this.append(this.#links, this.#start, this.#pause, this.#end);
    setText(this.#start, status.state === "paused" ? "Resume" : "Start");
    this.#start.disabled = status.state === "running";
    this.#pause.disabled = status.state !== "running";
  }

  #confirmEnd() {
    openFormDialog({
      title: "End the tournament?",
      action: "End tournament",
      fields: [el("p", {}, END_NOTE)],
      submit: () => this.#take("end"),
    });
  }

  /** @param {"start" | "pause" | "end"} step */
  async #take(step) {
    await session.request("POST", `${this.#feed.path}/${step}`);
    await this.#feed.refresh();
  }
}
customElements.define("charlie-organiser-controls", OrganiserControls);
