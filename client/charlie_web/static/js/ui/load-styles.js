import { el } from "./dom.js";

/** Adds a style sheet that a first visit does without. @param {string} name */
export function loadStyles(name) {
  const link = el("link", { rel: "stylesheet", href: `/static/css/${name}.css` });
  return new Promise((done) => {
    link.onload = link.onerror = done;
    document.head.append(link);
  });
}
