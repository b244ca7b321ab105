/**
 * A strategy chart as HTML tables. A cell is named by row and upcard: "hard 16|T", "pair A|6",
 * "soft 18 (4 cards)|9".
 */
import { totalOf } from "../game/hands.js";
import { el } from "../ui/dom.js";

/**
 * @typedef {Record<string, Record<string, string>>} Rows
 * @typedef {{hard: Rows, soft: Rows}} Totals
 * @typedef {Totals & {pairs: Rows, by_cards?: Record<string, Totals>}} ChartData
 */

const UPCARDS = [..."23456789TA"];
const KINDS = /** @type {const} */ (["hard", "soft"]);
const TITLES = { hard: "Hard totals", soft: "Soft totals" };

/** @type {Record<string, string>} */
const MEANINGS = {
  H: "Hit",
  S: "Stand",
  P: "Split",
  Dh: "Double, else hit",
  Ds: "Double, else stand",
  Rh: "Surrender, else hit",
  Rs: "Surrender, else stand",
  Rp: "Surrender, else split",
};

/** @param {string} card */
const rankOf = (card) => ("JQK".includes(card[0]) ? "T" : card[0]);
/** @param {string} rank */
const printed = (rank) => (rank === "T" ? "10" : rank);

/**
 * The cell that a hand is played by.
 * @param {ChartData} chart @param {string[]} cards @param {string} upcard @param {boolean} maySplit
 */
export function cellFor(chart, cards, upcard, maySplit) {
  if (maySplit) return `pair ${rankOf(cards[0])}|${rankOf(upcard)}`;
  const { total, soft } = totalOf(cards);
  const kind = soft ? "soft" : "hard";
  const suffix = chart.by_cards?.[cards.length]?.[kind][total] ? ` (${cards.length} cards)` : "";
  return `${kind} ${total}${suffix}|${rankOf(upcard)}`;
}

/**
 * @param {ChartData} chart @param {Set<string>} marked
 * @param {{markedRowsOnly?: boolean}} options
 */
export function chartTables(chart, marked = new Set(), { markedRowsOnly = false } = {}) {
  const markedRows = new Set([...marked].map((cell) => cell.split("|")[0]));
  const codes = new Set();

  /** @param {string} title @param {string} kind @param {Rows} rows */
  function table(title, kind, rows, suffix = "") {
    // Objects list their numeric keys first and in order, which puts tens and aces last.
    const lines = Object.entries(rows).flatMap(([name, cells]) => {
      const label = `${kind} ${name}${suffix}`;
      if (markedRowsOnly && !markedRows.has(label)) return [];
      for (const code of Object.values(cells)) codes.add(code);
      const heading = kind === "pair" ? `${printed(name)},${printed(name)}` : name;
      return el(
        "tr",
        { class: markedRows.has(label) && "marked" },
        el("th", { scope: "row" }, heading),
        ...UPCARDS.map((up) => cell(cells[up], marked.has(`${label}|${up}`))),
      );
    });
    if (!lines.length) return [];
    const corner = el("th", { scope: "col" }, el("span", { class: "visually-hidden" }, "Hand"));
    const upcards = UPCARDS.map((up) => el("th", { scope: "col" }, printed(up)));
    const head = el("thead", {}, el("tr", {}, corner, ...upcards));
    return [el("table", {}, el("caption", {}, title), head, el("tbody", {}, ...lines))];
  }

  const tables = [
    ...KINDS.flatMap((kind) => table(TITLES[kind], kind, withUsualRows(chart, kind, markedRows))),
    ...table("Pairs", "pair", chart.pairs),
    ...Object.entries(rowsByCards(chart, markedRows)).flatMap(([cards, totals]) =>
      KINDS.flatMap((kind) =>
        table(`${TITLES[kind]} of ${cards} cards`, kind, totals[kind], ` (${cards} cards)`),
      ),
    ),
  ];
  const legend = Object.entries(MEANINGS)
    .filter(([code]) => codes.has(code))
    .map(([code, text]) => el("li", {}, el("b", { class: `code-${code[0]}` }, code), ` ${text}`));
  return el("div", { class: "chart-tables" }, ...tables, el("ul", {}, ...legend));
}

/** @param {string} code @param {boolean} marked */
const cell = (code, marked) =>
  el(
    "td",
    { class: `code-${code[0]}`, title: MEANINGS[code], "aria-current": marked && "true" },
    code,
  );

/**
 * Charts leave out the obvious rows at either end, but a marked one has to show.
 * @param {ChartData} chart @param {"hard" | "soft"} kind @param {Set<string>} markedRows
 */
function withUsualRows(chart, kind, markedRows) {
  const rows = { ...chart[kind] };
  for (const [total, code] of Object.entries({ [kind === "hard" ? 4 : 12]: "H", 21: "S" })) {
    if (markedRows.has(`${kind} ${total}`)) {
      rows[total] ??= Object.fromEntries(UPCARDS.map((up) => [up, code]));
    }
  }
  return rows;
}

/**
 * Charts leave out a row by number of cards that equals its total's, but a marked one has to show.
 * @param {ChartData} chart @param {Set<string>} markedRows
 */
function rowsByCards(chart, markedRows) {
  const tables = structuredClone(chart.by_cards ?? {});
  for (const label of markedRows) {
    const [, name, total, cards] = label.match(/^(hard|soft) (\d+) \((\d+) cards\)$/) ?? [];
    const kind = KINDS.find((each) => each === name);
    if (!kind) continue;
    tables[cards] ??= { hard: {}, soft: {} };
    tables[cards][kind][total] ??= withUsualRows(chart, kind, new Set([`${kind} ${total}`]))[total];
  }
  return tables;
}
