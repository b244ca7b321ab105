/**
 * The controls and words that the lab's pages share.
 * @import { Catalog as HouseCatalog, Rules } from "#protocol"
 * @import { Tags } from "./tag-fields.js"
 */
import { headlineRules, otherRules, titled } from "../js/game/words.js";
import { ApiError, messageOf } from "../js/net/api.js";
import { signed } from "../js/trainer/counting.js";
import { el, field } from "../js/ui/dom.js";
import { inFormWords } from "../js/ui/form-words.js";
import { RulesForm } from "../js/ui/rules-form.js";

/**
 * @typedef {{name: string, default: number | string, help: string, choices: string[] | null,
 *   range: [number, number] | null}} Setting
 * @typedef {Pick<HouseCatalog, "presets" | "rule_choices" | "bots" | "bot_summaries">
 *   & {settings: Setting[], seats: number, systems: Record<string, Tags>}} Catalog
 */

/** @param {number} value */
export const count = (value) => value.toLocaleString("en-US");

/** @param {number} value */
export const percent = (value, digits = 3) => `${signed(value * 100, digits)}%`;

/** @param {unknown} error */
export const problemText = (error) =>
  error instanceof ApiError && error.code === "unreachable"
    ? "The lab cannot be reached. Is “charlie lab” still running?"
    : messageOf(error);

/** A refusal in the words of the form that `node` is in. @param {unknown} error @param {Element} node */
export const refusalText = (error, node) =>
  inFormWords(problemText(error), node.closest("form") ?? node);

/** @param {string} name @param {string[]} values @param {string} chosen */
export const menu = (name, values, chosen) =>
  el(
    "select",
    { name },
    ...values.map((value) => el("option", { value, selected: value === chosen }, titled(value))),
  );

/** Only the lab checks the range, so only its limits are quoted. @param {string} name @param {number | string} value */
export const numberInput = (name, value) =>
  el("input", { type: "number", step: "any", required: true, name, value });

export const seedInput = () =>
  el("input", { type: "number", name: "seed", min: 0, placeholder: "random" });

/** @param {HTMLInputElement} input */
export const seedOf = (input) => (input.value ? input.valueAsNumber : null);

/** @param {string} title @param {(Node | string)[]} children */
export const panel = (title, ...children) =>
  el("section", { class: "panel stack" }, el("h2", {}, title), ...children);

/** @param {string} label @param {string} href */
export const downloadLink = (label, href) =>
  el("a", { class: "download", href, download: true }, label);

/** @param {string} src */
export const reportFrame = (src) =>
  el("iframe", { title: "Report", sandbox: "allow-same-origin", src });

/** @param {string} title @param {string} purpose @param {() => unknown} submit @param {Node[]} fields */
export function settingsForm(title, purpose, submit, ...fields) {
  const heading = [el("h1", {}, title), el("p", { class: "muted" }, purpose)];
  const form = el("form", { class: "panel stack" }, ...heading, ...fields);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  // The browser cannot point at a bad field that is folded away.
  const reveal = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest("details")?.setAttribute("open", "");
  form.addEventListener("invalid", reveal, true);
  return form;
}

/** On a narrow screen the results are below the form, out of sight. */
export function revealResults() {
  const results = document.querySelector(".lab > form + *");
  if (results && results.getBoundingClientRect().top > innerHeight / 2) results.scrollIntoView();
}

/** A preset's menu, with every single rule folded under it. */
export class RulesPicker {
  #form;
  #presets;
  #preset;
  #summary = el("p", { class: "muted" });

  /** @param {Catalog} catalog */
  constructor({ presets, rule_choices }) {
    this.#presets = presets;
    this.#form = new RulesForm(rule_choices);
    this.#preset = menu("preset", Object.keys(presets), "classic");
    this.#preset.append(el("option", { value: "", disabled: true }, "Custom"));
    this.#preset.addEventListener("change", () => {
      this.rules = presets[this.#preset.value];
    });
    this.#form.addEventListener("change", () => this.#describe());
    this.rules = presets.classic;
    const single = el("details", {}, el("summary", {}, "Change single rules"), this.#form);
    this.node = el("div", { class: "rules" }, field("Rules", this.#preset), this.#summary, single);
  }

  /** @returns {Rules} */
  get rules() {
    return this.#form.rules;
  }

  set rules(rules) {
    this.#form.rules = rules;
    this.#describe();
  }

  #describe() {
    const { rules } = this;
    const keys = /** @type {(keyof Rules)[]} */ (Object.keys(rules));
    const same = Object.entries(this.#presets).find(([, preset]) =>
      keys.every((key) => preset[key] === rules[key]),
    );
    this.#preset.value = same?.[0] ?? "";
    this.#summary.textContent = [...headlineRules(rules), ...otherRules(rules)].join(" · ");
  }
}
