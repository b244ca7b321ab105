/** Starts, stops and follows the lab's one job of a kind. */
import { request } from "../js/net/api.js";
import { button, el, setText } from "../js/ui/dom.js";
import { problemText, refusalText, revealResults } from "./controls.js";

/**
 * @typedef {"running" | "stopping" | "stopped" | "finished" | "failed"} State
 * @typedef {{id: string, state: State, error: string | null, seed: number}} JobStatus
 */

const POLL_MS = 250;
const RETRY_MS = 2000;
const OUT_OF_TOUCH = "No news of the run";
const LOST = "The run is gone, as the lab was restarted. Press Start to run it again.";

/** @param {JobStatus | null} status */
export const isActive = (status) => status?.state === "running" || status?.state === "stopping";

/** @template {JobStatus} Status */
export class JobControls {
  #path;
  #page;
  #start = el("button", { class: "primary" }, "Start");
  #stop = button("Stop", () => this.#send("DELETE"), { disabled: true });
  #problem = el("p", { class: "problem", role: "alert" });
  #watches = 0;
  /** The job that the page shows. @type {Status | null} */
  #shown = null;

  /**
   * `restore` fills the form from a job that was there before the page. `state` is the line that
   * says how the job is going, and `clear` takes away all else that `show` drew.
   * @param {string} path
   * @param {{show: (status: Status) => void, restore: (status: Status) => void,
   *   state: Element, clear: () => void, query?: () => string}} page
   */
  constructor(path, page) {
    this.#path = path;
    this.#page = page;
    const buttons = el("div", { class: "pair" }, this.#start, this.#stop);
    this.node = el("div", { class: "job" }, buttons, this.#problem);
    this.#watch(true);
  }

  /** @param {object} body */
  start(body) {
    return this.#send("POST", body);
  }

  /** @param {string} method @param {object} [body] */
  async #send(method, body) {
    setText(this.#problem, "");
    let refusal = "";
    await request(method, this.#path, { body }).catch((error) => {
      refusal = refusalText(error, this.node);
    });
    // Even a refusal is followed by a look, as another tab may have started a job.
    await this.#watch(false);
    if (refusal) setText(this.#problem, refusal);
    else if (method === "POST") revealResults();
  }

  /** @param {boolean} restoring */
  async #watch(restoring, afterFailure = false) {
    const watch = ++this.#watches;
    /** @param {number} delay @param {boolean} failed */
    const again = (delay, failed) =>
      setTimeout(() => watch === this.#watches && this.#watch(false, failed), delay);
    try {
      /** @type {Status | null} */
      const status = await request("GET", this.#path + (this.#page.query?.() ?? ""));
      if (watch !== this.#watches) return;
      if (afterFailure) setText(this.#problem, "");
      this.#enable(isActive(status));
      if (this.#shown && !status) {
        this.#page.clear();
        setText(this.#page.state, LOST);
      }
      this.#shown = status;
      if (!status) return;
      if (restoring) this.#page.restore(status);
      this.#page.show(status);
      if (status.error) setText(this.#problem, refusalText(status.error, this.node));
      if (isActive(status)) again(POLL_MS, false);
    } catch (error) {
      setText(this.#problem, problemText(error));
      if (isActive(this.#shown)) setText(this.#page.state, OUT_OF_TOUCH);
      again(RETRY_MS, true);
    }
  }

  /** @param {boolean} active */
  #enable(active) {
    const [on, off] = active ? [this.#stop, this.#start] : [this.#start, this.#stop];
    on.disabled = false;
    if (document.activeElement === off) on.focus({ preventScroll: true });
    off.disabled = true;
  }
}
