import { el } from "./dom.js";

const KEEP_FILE_MS = 60_000;

/** Hands a file to the browser's downloads. @param {Blob} file @param {string} name */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
