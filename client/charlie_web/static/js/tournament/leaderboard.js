/** @import { Standing, TournamentStatus } from "#protocol" */
import { CENTS } from "../game/reducer.js";
import { formatChips } from "../game/words.js";
import { chosenTempo } from "../table/settings.js";
import { el, reconcile, setText } from "../ui/dom.js";
import { coloured } from "./colour.js";
import { grouped } from "./words.js";

/** The most entrants that one column holds on a projector, and the most that two hold. */
const MOST_IN_COLUMNS = [14, 36];
const MOVE_MS = 600;

/** @typedef {{heading: string, text: (standing: Standing) => string}} Figure */

/** @type {Figure} */
const ROUNDS = {
  heading: "Rounds",
  text: ({ status, rounds }) => (status === "broke" ? "Broke" : grouped(rounds)),
};
/** @type {Figure} */
const CHIPS = { heading: "Chips", text: ({ chips_cents }) => formatChips(chips_cents) };
/** @type {Figure[]} */
const SKILL_AND_LUCK = [
  { heading: "Skill", text: ({ skill_cents }) => briefNet(skill_cents) },
  { heading: "Luck", text: ({ luck_cents }) => briefNet(luck_cents) },
];

/** The standings, best first. On a projector they run down as many columns as they need. */
export class Leaderboard extends HTMLElement {
  #headings = el("div", { class: "headings", "aria-hidden": "true" });
  #list = el("ol", { "aria-label": "Standings" });
  #empty = el("p", { class: "empty" });
  #open;

  /** @param {(number: number) => void} open shows more of an entrant */
  constructor(open) {
    super();
    this.#open = open;
    this.append(this.#headings, this.#list, this.#empty);
  }

  /** @param {TournamentStatus} status @param {boolean} showsSkill */
  update(status, showsSkill) {
    const { standings } = status;
    const columns = 1 + MOST_IN_COLUMNS.filter((most) => standings.length > most).length;
    const figures = showsSkill ? [...SKILL_AND_LUCK, CHIPS] : [ROUNDS, CHIPS];
    this.dataset.columns = String(columns);
    this.style.setProperty("--columns", String(columns));
    this.style.setProperty("--rows", String(Math.ceil(standings.length / columns) || 1));
    this.style.setProperty("--figures", figures.map((each) => widthOf(each, standings)).join(" "));
    this.#empty.hidden = standings.length > 0;
    this.#headings.hidden = this.#list.hidden = !standings.length;
    setText(this.#empty, status.finished ? "Nobody entered." : "Nobody has joined yet.");
    reconcile(
      this.#headings,
      Array.from({ length: columns }, (_, index) => index),
      (index) => `${index}/${showsSkill}`,
      () => headingRow(figures),
    );
    this.#moving(() => {
      const rows = reconcile(
        this.#list,
        standings,
        ({ number }) => `${number}/${showsSkill}`,
        (standing) => this.#newRow(standing, figures),
      );
      for (const [row, standing] of rows) fillRow(row, standing, status, figures);
    });
  }

  /** @param {Standing} standing @param {Figure[]} figures */
  #newRow(standing, figures) {
    const kind = standing.bot ? [" ", el("small", {}, "bot")] : [];
    const cells = figures.flatMap(({ heading }) => [
      el("span", { class: "visually-hidden" }, `, ${heading} `),
      el("span", { class: `figure ${heading.toLowerCase()}` }),
    ]);
    const line = el(
      "button",
      { type: "button", class: "line" },
      el("span", { class: "place" }),
      " ",
      el("span", { class: "who" }, el("bdi", {}, standing.name), ...kind),
      ...cells,
    );
    line.addEventListener("click", () => this.#open(standing.number));
    return coloured(el("li", {}, line), standing);
  }

  /** Rows slide to their new places, and keep the focus. @param {() => void} rearrange */
  #moving(rearrange) {
    const focused = document.activeElement;
    const rows = [...this.#list.querySelectorAll("li")];
    const before = rows.map(({ offsetLeft, offsetTop }) => [offsetLeft, offsetTop]);
    rearrange();
    if (focused instanceof HTMLElement && this.contains(focused)) {
      focused.focus({ preventScroll: true });
    }
    if (!chosenTempo()) return;
    const moves = rows.map((row, n) => [
      before[n][0] - row.offsetLeft,
      before[n][1] - row.offsetTop,
    ]);
    for (const [index, [x, y]] of moves.entries()) {
      if (!x && !y) continue;
      // A row that changes columns would cross all the others, so it fades in where it lands.
      const change = x ? { opacity: [0, 1] } : { translate: [`0 ${y}px`, "0 0"] };
      rows[index].animate(change, { duration: MOVE_MS, easing: "ease-in-out" });
    }
  }
}
customElements.define("charlie-leaderboard", Leaderboard);

/** Room for a figure's longest text, so that all rows line up. @param {Figure} figure @param {Standing[]} standings */
function widthOf(figure, standings) {
  const longest = Math.max(4, ...standings.map((standing) => figure.text(standing).length));
  // Chips are in bold, and the other figures in smaller type.
  return `${longest * (figure === CHIPS ? 1 : 0.85) + 0.8}ch`;
}

/** @param {Figure[]} figures */
const headingRow = (figures) =>
  el(
    "div",
    { class: "line" },
    el("span"),
    el("span", { class: "who" }, el("small", {}, "Entrant")),
    ...figures.map(({ heading }) => el("span", { class: "figure" }, el("small", {}, heading))),
  );

/** @param {HTMLElement} row @param {Standing} standing @param {TournamentStatus} status @param {Figure[]} figures */
function fillRow(row, standing, status, figures) {
  const place = row.querySelector(".place");
  // Until an entrant has played, a rank would say nothing.
  if (place) setText(place, standing.rounds ? String(standing.rank) : "–");
  for (const [index, cell] of [...row.querySelectorAll(".figure")].entries()) {
    setText(cell, figures[index].text(standing));
  }
  row.dataset.status = standing.status;
  row.dataset.rank = standing.rounds ? String(standing.rank) : "";
  row.ariaCurrent = standing.number === status.entry?.number ? "true" : null;
  row.style.setProperty("--played", String(standing.rounds / status.rounds));
}

/** Chips won or lost, to three figures at least. @param {number | null} cents */
function briefNet(cents) {
  if (cents === null) return "–";
  const chips = Math.abs(cents) / CENTS;
  const maximumFractionDigits = chips < 10 ? 2 : chips < 100 ? 1 : 0;
  const sign = cents > 0 ? "+" : cents < 0 ? "−" : "";
  return sign + chips.toLocaleString("en-US", { maximumFractionDigits });
}
