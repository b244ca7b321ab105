/**
 * @import { Action, AdviceGiven, TableEvent } from "#protocol"
 * @import { TableCoach } from "../coach/table-coach.js"
 * @import { Visit } from "../table/visit.js"
 */
import { coachSettings } from "../coach/settings.js";
import { seatAt } from "../game/table-reducer.js";
import { ACTION_NAMES } from "../game/words.js";
import { messageOf, sentence } from "../net/api.js";
import { preferences } from "../net/preferences.js";
import { session } from "../net/session.js";
import { recall, remember } from "../net/storage.js";
import { button, el, setText } from "../ui/dom.js";
import { ChartPanel } from "./chart-panel.js";
import { shortcutOf } from "./keys.js";
import { costOf, isShownWorse, priceList } from "./prices.js";

const MODES = { off: "No advice", request: "On request", warn: "Warn me" };
/** How long a play waits for the advisor before it goes ahead unchecked. */
const PATIENCE_MS = 1500;
const COUNTING = "Counting…";

/** Advice, warnings, the chart, the count and the coach, beside a table's play buttons. */
export class Trainer extends HTMLElement {
  #visit;
  #chart;
  #listening = new AbortController();
  #ask = tool("Advice", "A", () => this.#showAdvice());
  #chartButton = tool("Chart", "C", () => this.#toggleChart());
  #countButton = tool("Count", "K", () => this.#toggleCount());
  #coachButton = tool("Coach", "G", () => this.#openCoachSettings());
  /** It is loaded once the count is shown or the coach is on. @type {TableCoach | null} */
  #coach = null;
  #loadingCoach = false;
  /** The account whose coach settings were last read. @type {string | null | undefined} */
  #settingsOwner;
  #modes = el(
    "select",
    { "aria-label": "Advice mode" },
    ...Object.entries(MODES).map(([value, name]) => el("option", { value }, name)),
  );
  #count = el("p", { class: "count", hidden: !preferences.get("trainer.count", false) }, COUNTING);
  #advice = el("div", { class: "trainer-advice", role: "status" });
  /** Says why the last play went ahead with no warning, unless it was the advised one. */
  #remark = el("p", { class: "trainer-remark", role: "status" });
  #warning = el("div", { class: "warning", role: "group", "aria-label": "Warning", hidden: true });

  /** Names the open decision; the fields below last only as long as it does. */
  #decision = "";
  #requested = false;
  #wanted = false;
  /** @type {AdviceGiven | null} */
  #shown = null;
  #shownHint = "";
  /** The play that waits for the coach (`waits`), the advisor or the player. @type {{action: Action, settle: (allowed: boolean) => void, timer: number, waits: boolean} | null} */
  #held = null;

  /** @param {Visit} visit */
  constructor(visit) {
    super();
    this.#visit = visit;
    this.#chart = new ChartPanel(visit, () => this.#toggleChart());
    this.#modes.addEventListener("change", () => preferences.set("advice", this.#modes.value));
  }

  connectedCallback() {
    const tools = [this.#ask, this.#chartButton, this.#countButton, this.#coachButton, this.#modes];
    this.tabIndex = -1;
    this.replaceChildren(
      this.#warning,
      this.#remark,
      this.#advice,
      this.#coach?.node ?? "",
      this.#count,
      el("div", { class: "row tools" }, ...tools),
      this.#chart.node,
    );
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    preferences.addEventListener("change", () => this.update(), { signal });
    coachSettings.addEventListener("change", () => this.update(), { signal });
    document.addEventListener("keydown", (event) => this.#pressed(event), { signal });
    if (preferences.get("trainer.chart", false) !== this.#chart.open) this.#chart.toggle();
    this.update();
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.#release(false);
  }

  /** @param {TableEvent} [event] */
  update(event) {
    const { myTurn, view, table, mySeat } = this.#visit;
    const decision = myTurn ? `${table?.id}:${view?.round}:${myTurn.turn}` : "";
    if (decision !== this.#decision) {
      this.#decision = decision;
      this.#requested = false;
      // Advice that was open before a reload is shown again.
      this.#wanted = decision === recall("trainer.advised");
      this.#release(false);
    }
    const mode = this.#mode;
    if (event?.type === "round_ended") remember("trainer.advised", null);
    if (event?.type === "round_started" || mode !== "warn") setText(this.#remark, "");
    // Asking at once means that the answer is usually here before the player has chosen.
    if (mode === "warn" || (mode === "request" && this.#wanted)) this.#request();
    if (mode !== "warn") this.#release(false);
    this.#judgeHeldPlay();

    if (this.#modes.value !== mode) this.#modes.value = mode;
    this.#modes.hidden = !table?.advisor || !mySeat;
    this.#ask.hidden = mode === "off" || !mySeat;
    if (!myTurn) this.#keepFocusFrom(this.#ask);
    this.#ask.disabled = !myTurn;
    this.#chartButton.ariaExpanded = String(this.#chart.open);
    this.#countButton.ariaExpanded = String(!this.#count.hidden);
    this.#updateCoach(event);
    this.#renderAdvice(this.#wanted && mode !== "off" && !this.#held ? this.#answer : null);
    this.#chart.update();
  }

  /** Whether to go ahead with a play. @param {Action} action @returns {Promise<boolean>} */
  allows(action) {
    this.#release(false);
    if (this.#mode !== "warn" || !this.#visit.myTurn) return Promise.resolve(true);
    this.update();
    setText(this.#remark, "");
    return new Promise((settle) => {
      const giveUp = () => this.#pass(unchecked(action, "did not answer in time"));
      const held = { action, settle, timer: setTimeout(giveUp, PATIENCE_MS), waits: true };
      this.#held = held;
      // The advisor does not know the player's system, so an index play is not held against it.
      Promise.resolve(this.#coach?.callsFor(action)).then((isIndexPlay) => {
        if (held !== this.#held) return;
        held.waits = false;
        if (isIndexPlay) this.#release(true);
        this.update();
      });
    });
  }

  get #mode() {
    const mode = String(preferences.get("advice", "request"));
    if (!this.#visit.table?.advisor) return "off";
    return Object.hasOwn(MODES, mode) ? mode : "request";
  }

  get #answer() {
    const { advice, myTurn } = this.#visit;
    return advice && advice.turn === myTurn?.turn ? advice : null;
  }

  #request() {
    if (this.#requested || !this.#visit.myTurn) return;
    this.#requested = true;
    this.#visit.askAdvice();
  }

  #showAdvice() {
    this.#wanted = true;
    remember("trainer.advised", this.#decision);
    this.#requested = Boolean(this.#answer);
    this.#request();
    this.update();
  }

  #judgeHeldPlay() {
    const answer = this.#answer;
    if (!this.#held || this.#held.waits || !answer || !this.#warning.hidden) return;
    const { action, timer } = this.#held;
    const { action: advised, evs } = answer;
    if (!advised) return this.#pass(unchecked(action, "had no advice"));
    if (advised === action) return this.#release(true);
    const said = `said ${ACTION_NAMES[advised]}`;
    if (!evs || Number.isNaN(costOf(evs, advised, action))) {
      return this.#pass(unchecked(action, `${said}, with no price`));
    }
    if (!isShownWorse(evs, advised, action)) {
      return this.#pass(`The advisor ${said}, but ${ACTION_NAMES[action]} was priced no worse.`);
    }
    clearTimeout(timer);

    const { view, myTurn } = this.#visit;
    const bet = view && myTurn ? seatAt(view, myTurn.seat).bet : 0;
    const chips = costOf(evs, advised, action) * bet;
    const follow = () => {
      this.#release(false);
      this.#visit.play(advised);
    };
    const instead = button(`${ACTION_NAMES[advised]} instead`, follow, { class: "primary" });
    const anyway = button(`${ACTION_NAMES[action]} anyway`, () => this.#release(true));
    const verdict = el("b", {}, `The advisor says ${ACTION_NAMES[advised]}.`);
    this.#warning.replaceChildren(
      el("p", { role: "alert" }, verdict, priceText(action, chips)),
      priceList(evs, advised),
      el("div", { class: "row" }, instead, anyway),
    );
    this.#warning.hidden = false;
    instead.focus({ preventScroll: true });
  }

  /** Lets the held play go ahead, and says why. @param {string} remark */
  #pass(remark) {
    setText(this.#remark, remark);
    this.#release(true);
  }

  /** @param {boolean} allowed */
  #release(allowed) {
    if (!this.#held) return;
    clearTimeout(this.#held.timer);
    this.#held.settle(allowed);
    this.#held = null;
    this.#keepFocusFrom(this.#warning);
    this.#warning.hidden = true;
    this.#warning.replaceChildren();
  }

  /** A control that goes away must not send the keyboard to the top of the page. @param {Element} node */
  #keepFocusFrom(node) {
    if (node.contains(document.activeElement)) this.focus({ preventScroll: true });
  }

  /** @param {AdviceGiven | null} advice */
  #renderAdvice(advice) {
    const hint = this.#coach?.hint ?? "";
    if (advice === this.#shown && (!advice || hint === this.#shownHint)) return;
    this.#shownHint = hint;
    this.#shown = advice;
    if (!advice) return this.#advice.replaceChildren();
    const { action, evs, reason } = advice;
    const verdict = action ? `Advice: ${ACTION_NAMES[action]}.` : "The advisor has no advice.";
    this.#advice.replaceChildren(
      el("p", {}, el("b", {}, verdict), reason ? ` ${sentence(reason)}` : "", hint && ` ${hint}`),
      evs ? priceList(evs, action) : "",
    );
  }

  /** @param {TableEvent} [event] */
  #updateCoach(event) {
    const owner = session.player?.player_id ?? null;
    if (owner !== this.#settingsOwner) {
      this.#settingsOwner = owner;
      // Without its settings the coach stays off, and its button says why when it is pressed.
      coachSettings.load().catch(() => {});
    }
    const coaching = coachSettings.current.at_table ?? false;
    this.#coachButton.classList.toggle("on", coaching);
    if (coaching || !this.#count.hidden) this.#loadCoach();
    this.#coach?.update(!this.#count.hidden, event);
    const line = this.#count.hidden ? "" : this.#coach?.countLine;
    if (!line) return;
    const wasAwaited =
      this.#count.textContent === COUNTING && document.activeElement === this.#count;
    setText(this.#count, line);
    if (!wasAwaited) return;
    // A screen reader says the count when it takes the focus, and it was not here yet the first time.
    this.#count.blur();
    this.#count.focus({ preventScroll: true });
  }

  async #loadCoach() {
    if (this.#loadingCoach) return;
    this.#loadingCoach = true;
    const module = await import("../coach/table-coach.js").catch(() => null);
    if (!module) return setText(this.#count, "The count could not be loaded. Try a refresh.");
    this.#coach = new module.TableCoach(this.#visit, () => this.update());
    this.#count.before(this.#coach.node);
    this.update();
  }

  async #openCoachSettings() {
    try {
      const { openCoachSettings } = await import("../coach/settings-dialog.js");
      await openCoachSettings(this.#visit.table ?? {});
    } catch (error) {
      this.#visit.tell(messageOf(error));
    }
  }

  #toggleChart() {
    if (this.#chart.node.contains(document.activeElement)) this.#chartButton.focus();
    this.#chart.toggle();
    preferences.set("trainer.chart", this.#chart.open);
  }

  #toggleCount() {
    this.#count.hidden = !this.#count.hidden;
    preferences.set("trainer.count", !this.#count.hidden);
    // Said once when asked for; a live count would talk over every card.
    this.#count.tabIndex = -1;
    if (!this.#count.hidden) this.#count.focus({ preventScroll: true });
    else this.#keepFocusFrom(this.#count);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (event.key === "Escape" && this.#held) return this.#release(false);
    if (event.key === "Escape" && this.#chart.open) return this.#toggleChart();
    const key = shortcutOf(event).toUpperCase();
    const tools = [this.#ask, this.#chartButton, this.#countButton];
    tools.find((node) => node.ariaKeyShortcuts === key && !node.hidden)?.click();
  }
}
customElements.define("charlie-trainer", Trainer);

/** @param {string} name @param {string} key @param {() => void} use */
function tool(name, key, use) {
  return button(name, use, { "aria-keyshortcuts": key, title: `${name} (${key})` });
}

/** @param {Action} action @param {string} why what the advisor did */
const unchecked = (action, why) => `${ACTION_NAMES[action]} was not checked: the advisor ${why}.`;

/** @param {Action} action @param {number} chips */
function priceText(action, chips) {
  const price = chips < 0.005 ? "under 0.01" : chips.toFixed(2);
  return ` ${ACTION_NAMES[action]} costs ${price} chips on average.`;
}
