/** The decision graph as nested disclosures. A branch is built when it is first opened. */
import { titled } from "../js/game/words.js";
import { signed } from "../js/trainer/counting.js";
import { el } from "../js/ui/dom.js";

/**
 * @typedef {{label: string, probability: number, to: string}} Edge
 * @typedef {{action: string, ev: number, edges: Edge[]}} Move
 * @typedef {{label: string, cards: string, ev: number, best: string | null, moves: Move[]}} State
 * @typedef {{upcard: string, root: string, nodes: Record<string, State>}} Graph
 */

/** @param {Graph} graph */
export function decisionGraph({ root, nodes }) {
  /** @param {State} state @param {Edge} [edge] @returns {HTMLElement} */
  function stateBranch(state, edge) {
    const words = [
      ...(edge ? [el("b", { class: "draw" }, edge.label), note(chance(edge.probability))] : []),
      el("span", {}, titled(state.label)),
      note([state.cards, state.best].filter(Boolean).join(" · ")),
    ];
    const moves = (/** @type {Move} */ move) => moveBranch(move, move.action === state.best);
    return branch(words, state.ev, state.moves, moves, !edge);
  }

  /** @param {Move} move @param {boolean} best */
  function moveBranch(move, best) {
    const words = [
      el("b", {}, titled(move.action)),
      ...(best ? [el("span", { class: "best" }, "best")] : []),
    ];
    return branch(words, move.ev, move.edges, (edge) => stateBranch(nodes[edge.to], edge));
  }

  return el("div", { class: "graph" }, stateBranch(nodes[root]));
}

/** @param {string} text */
const note = (text) => el("span", { class: "muted" }, text);

/** @param {number} probability */
const chance = (probability) => `${(probability * 100).toFixed(2)}%`;

/** @param {number} ev */
export const evText = (ev) => el("span", { class: ev < 0 ? "ev losing" : "ev" }, signed(ev, 4));

/**
 * @template Child
 * @param {HTMLElement[]} words @param {number} ev @param {Child[]} children
 * @param {(child: Child) => HTMLElement} draw
 */
function branch(words, ev, children, draw, open = false) {
  const line = [...words, evText(ev)].flatMap((word) => [word, " "]);
  if (!children.length) return el("p", { class: "line" }, ...line);
  const details = el("details", { open }, el("summary", { class: "line" }, ...line));
  const unfold = () => details.append(el("div", { class: "branches" }, ...children.map(draw)));
  details.addEventListener("toggle", unfold, { once: true });
  return details;
}
