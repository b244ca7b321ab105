/** Elements and cards. A plugin uses nothing of the page's own code, and never parses markup. */
import { RANK_NAMES, RANKS } from "./ranking.js";

const SVG = "http://www.w3.org/2000/svg";

/** Each suit's name, and its outline in a square of 24. @type {Record<string, string[]>} */
const SUITS = {
  c: [
    "clubs",
    "M12 1a5.500 5.500 0 0 0-4.700 8.300A5.500 5.500 0 1 0 11 18l-2 6h6l-2-6a5.500 5.500 0 1 0 3.700-8.700A5.500 5.500 0 0 0 12 1",
  ],
  d: ["diamonds", "M12 0l10 12-10 12L2 12z"],
  h: ["hearts", "M12 23L2.700 12.500A6 6 0 1 1 12 5a6 6 0 1 1 9.300 7.500z"],
  s: ["spades", "M12 0L3 10a5.500 5.500 0 1 0 8 7.500L9 24h6l-2-6.500a5.500 5.500 0 1 0 8-7.500z"],
};

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {string} classes @param {(Node | string)[]} children */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.replaceChildren(...children);
  return element;
}

/** A place on the felt that a screen reader can name. @param {string} classes @param {string} label @param {Node[]} children */
export const group = (classes, label, ...children) =>
  Object.assign(make("div", classes, ...children), { role: "group", ariaLabel: label });

/** @param {string} classes @param {string} label @param {() => void} pressed @param {string} [key] */
export function button(classes, label, pressed, key) {
  const element = Object.assign(make("button", classes, label), { type: "button" });
  if (key) element.setAttribute("aria-keyshortcuts", key);
  element.addEventListener("click", pressed);
  return element;
}

/** A card with one large rank and suit, which can be read at any size. @param {string | null} card */
function drawCard(card) {
  const face = Object.assign(make("span", "face back"), {
    role: "img",
    ariaLabel: "Face-down card",
  });
  if (!card) return face;
  const [rank, suit] = card;
  const [suitName, outline] = SUITS[suit];
  const pip = document.createElementNS(SVG, "svg");
  pip.setAttribute("viewBox", "0 0 24 24");
  pip.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
  face.append(rank === "T" ? "10" : rank, pip);
  face.className = `face ${suitName}`;
  face.dataset.card = card;
  face.ariaLabel = `${RANK_NAMES[RANKS.indexOf(rank)]} of ${suitName}`;
  return face;
}

/**
 * Changes only the cards that differ, so that the others do not move again.
 * @param {HTMLElement} row @param {(string | null)[]} cards @param {Set<string>} winning
 */
export function showCards(row, cards, winning) {
  while (row.children.length > cards.length) row.lastElementChild?.remove();
  for (const [index, card] of cards.entries()) {
    let face = /** @type {HTMLElement | undefined} */ (row.children[index]);
    if (!face || (face.dataset.card ?? null) !== card) {
      const fresh = drawCard(card);
      if (face) face.replaceWith(fresh);
      else row.append(fresh);
      face = fresh;
    }
    const wins = card !== null && winning.has(card);
    face.classList.toggle("wins", wins);
    face.classList.toggle("unused", winning.size > 0 && !wins);
    face.ariaLabel = face.ariaLabel?.replace(/(, winning)?$/, wins ? ", winning" : "") ?? "";
  }
}
