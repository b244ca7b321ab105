/** Builds DOM from nodes and text. Nothing here parses markup, so users' text stays text. */

/** @typedef {Record<string, string | number | boolean>} Attributes */

/** @template {Element} E @param {E} node @param {Attributes} attributes @param {(Node | string)[]} children */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {(Node | string)[]} children
 */
export const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {Node | string} label @param {() => unknown} onClick @param {Attributes} attributes */
export function button(label, onClick, attributes = {}) {
  const node = el("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", onClick);
  return node;
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) =>
  el("label", { class: "field" }, el("span", {}, label), control);

/** Leaves equal text alone, or a live region would say it again. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const keys = new WeakMap();

/**
 * Gives `parent` one child for each item. A child with the same key is kept in place, so only
 * what is new plays its entrance.
 * @template Item
 * @template {Element} Child
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(item: Item, index: number) => string} keyOf
 * @param {(item: Item) => Child} create
 * @returns {[Child, Item][]}
 */
export function reconcile(parent, items, keyOf, create) {
  const wanted = items.map(keyOf);
  for (const child of [...parent.children]) {
    if (!wanted.includes(keys.get(child) ?? "")) child.remove();
  }
  return items.map((item, index) => {
    const kept = [...parent.children].find((child) => keys.get(child) === wanted[index]);
    const child = /** @type {Child | undefined} */ (kept) ?? create(item);
    keys.set(child, wanted[index]);
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
    return [child, item];
  });
}
