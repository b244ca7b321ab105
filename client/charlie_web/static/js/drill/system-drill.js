/**
 * @import { Bests, Catalog, CountingSystem, Rules } from "#protocol"
 */
import "../coach/styles.js";
import { NumberForm } from "../coach/number-form.js";
import { coachSettings } from "../coach/settings.js";
import { openCoachSettings } from "../coach/settings-dialog.js";
import { fetchSystem } from "../coach/system.js";
import { messageOf } from "../net/api.js";
import { button, el, field, setText } from "../ui/dom.js";
import { presetMenu, Score, verdict } from "./controls.js";

/** A drill by the player's counting system. A subclass writes `begin`, and may write `halt`. */
export class SystemDrill extends HTMLElement {
  felt = el("div", { class: "drill-felt counting" });
  feedback = el("div", { class: "drill-feedback", role: "status" });
  /** What the player answers with, where that is no number. */
  choices = el("div", { class: "row drill-plays", hidden: true });
  recap = el("div");
  #form = new NumberForm();
  #go = button("Start", () => this.#onGo(), { class: "primary", hidden: true });
  #onGo = () => {};
  #systemButton = button("Change system", () =>
    this.#attempt(() => openCoachSettings(this.#terms)),
  );
  #title = el("b");
  #presets = el("select");
  /** @type {Catalog["presets"]} */
  #rules = {};
  #loads = 0;
  #reload = () => this.#load();

  /** @param {keyof Bests} name @param {Node[]} options the drill's own controls */
  constructor(name, ...options) {
    super();
    this.score = new Score(name);
    this.className = "system-drill";
    const stage = [this.felt, this.feedback, this.choices, this.#form.node, this.#go, this.recap];
    this.side = el(
      "div",
      { class: "panel drill-side" },
      this.score,
      el("div", { class: "drill-system" }, this.#title, this.#systemButton),
      field("Rules", this.#presets),
      ...options,
    );
    this.append(el("div", { class: "drill-stage", tabindex: -1 }, ...stage), this.side);
  }

  connectedCallback() {
    this.#attempt(async () => {
      await coachSettings.load();
      if (!this.isConnected) return;
      coachSettings.addEventListener("change", this.#reload);
      await this.#load();
    });
  }

  disconnectedCallback() {
    coachSettings.removeEventListener("change", this.#reload);
    this.#loads += 1;
    this.halt();
  }

  /** Shows the drill's first screen. @param {CountingSystem} _system */
  begin(_system) {
    throw new Error("a subclass begins its drill");
  }

  /** Stops whatever runs by the clock. */
  halt() {}

  /** Leaves one button to go on with. @param {string} label @param {() => void} action */
  offer(label, action) {
    const hadFocus = this.#stageHasFocus;
    setText(this.#go, label);
    this.#onGo = action;
    this.#show(this.#go);
    if (hadFocus) this.#go.focus();
  }

  /** Leaves buttons to answer with. @param {HTMLButtonElement[]} buttons */
  choose(buttons) {
    if (this.#stageHasFocus) this.felt.parentElement?.focus({ preventScroll: true });
    this.choices.replaceChildren(...buttons);
    this.#show(this.choices);
  }

  /**
   * Asks for a number, with the question on the felt under any `pictures`.
   * @param {Parameters<NumberForm["ask"]>[0]} question @param {(answer: number) => void} onAnswer
   * @param {Node[]} pictures
   */
  ask(question, onAnswer, ...pictures) {
    const hadFocus = this.#stageHasFocus;
    const words = el("p", { class: "drill-question" }, question.description);
    this.felt.replaceChildren(...pictures, words);
    this.#form.ask(question, onAnswer);
    this.#show(this.#form.node);
    if (hadFocus) this.#form.focus();
  }

  /** @param {boolean} right @param {string} truth @param {string} working */
  judge(right, truth, working = "") {
    this.score.record(right);
    const line = verdict(right, `${right ? "Right" : "No"}. ${truth}`);
    this.feedback.replaceChildren(line, working ? el("p", {}, working) : "");
  }

  clear() {
    this.feedback.replaceChildren();
    this.recap.replaceChildren();
  }

  /** Some browsers leave the focus on the page when a button is tapped. */
  get #stageHasFocus() {
    const focused = document.activeElement;
    return focused === document.body || Boolean(this.felt.parentElement?.contains(focused));
  }

  /** @returns {{rules?: Rules}} */
  get #terms() {
    return { rules: this.#rules[this.#presets.value] };
  }

  /** @param {HTMLElement | null} control the one way to answer that stays */
  #show(control) {
    for (const each of [this.#go, this.#form.node, this.choices]) each.hidden = each !== control;
  }

  async #load() {
    const load = ++this.#loads;
    this.halt();
    this.clear();
    this.#show(null);
    this.felt.replaceChildren(el("p", {}, "Shuffling…"));
    await this.#attempt(async () => {
      if (!this.#presets.length) {
        const { select, presets } = await presetMenu(this.#reload);
        this.#presets.replaceWith(select);
        [this.#presets, this.#rules] = [select, presets];
      }
      const system = await fetchSystem(coachSettings.current, this.#terms);
      if (load !== this.#loads) return;
      setText(this.#title, system.title);
      this.begin(system);
    });
  }

  /** @param {() => Promise<unknown>} work */
  async #attempt(work) {
    try {
      await work();
    } catch (error) {
      this.halt();
      this.feedback.replaceChildren(el("p", { class: "problem" }, messageOf(error)));
      this.offer("Try again", () => this.connectedCallback());
    }
  }
}
