/** Makes elements. A plugin uses nothing of the page's own code, and never parses markup. */

/** The colours of the cards. */
export const PAINT = {
  ink: "#2a1d14",
  paper: "#fffaf0",
  red: "#c42b2b",
  blue: "#27569b",
  green: "#2c7a3a",
  gold: "#efb92f",
  amber: "#a8650a",
  steel: "#c4d8ee",
  wood: "#8a5526",
  skin: "#f8d7b0",
};

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {string} className @param {(Node | string)[]} children */
export function html(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) node.setAttribute(name, String(attributes[name]));
  node.append(...children);
  return node;
}

/** An outline, filled with a colour if it has one. @param {string} d @param {string} fill */
export const path = (d, fill = "none") => shape("path", { d, fill });

/** @param {number} cx @param {number} cy @param {number} r @param {string} fill */
export const disc = (cx, cy, r, fill) => shape("circle", { cx, cy, r, fill });

/** Moves a drawing from the origin. @param {Node[]} parts @param {number} x @param {number} y */
export const placed = (parts, x, y, scale = 1, degrees = 0) =>
  shape("g", { transform: `translate(${x} ${y}) rotate(${degrees}) scale(${scale})` }, ...parts);
