/** What the drills have in common. */
import { preferences } from "../net/preferences.js";
import { el } from "../ui/dom.js";

/** A select that is remembered. @param {string} key @param {[string, string][]} options @param {string} usual */
export function rememberedSelect(key, options, usual) {
  const select = el("select", {}, ...options.map(([value, name]) => el("option", { value }, name)));
  select.value = preferences.get(key, usual);
  if (select.selectedIndex < 0) select.value = usual;
  select.addEventListener("change", () => preferences.set(key, select.value));
  return select;
}

/** Streak and accuracy since the page opened. The best streak is remembered. */
export class Score {
  node = el("dl", { class: "score" });
  #key;
  #streak = 0;
  #right = 0;
  #asked = 0;

  /** @param {string} drill */
  constructor(drill) {
    this.#key = `drill.${drill}.best`;
    this.#render();
  }

  /** @param {boolean} right */
  record(right) {
    this.#asked += 1;
    this.#right += Number(right);
    this.#streak = right ? this.#streak + 1 : 0;
    if (this.#streak > preferences.get(this.#key, 0)) preferences.set(this.#key, this.#streak);
    this.#render();
  }

  #render() {
    const figures = {
      Streak: this.#streak,
      Best: preferences.get(this.#key, 0),
      Right: `${this.#right}/${this.#asked}`,
      Accuracy: this.#asked ? `${Math.round((100 * this.#right) / this.#asked)}%` : "–",
    };
    this.node.replaceChildren(
      ...Object.entries(figures).map(([name, figure]) =>
        el("div", {}, el("dt", {}, name), el("dd", {}, String(figure))),
      ),
    );
  }
}

/** @param {boolean} right @param {string} text */
export const verdict = (right, text) =>
  el("p", { class: `drill-verdict ${right ? "won" : "lost"}` }, `${right ? "✓" : "✗"} ${text}`);
