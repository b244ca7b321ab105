/** The speed of play, and the sheet that sets it and lists the keys. */
import { preferences } from "../net/preferences.js";
import { el, field } from "../ui/dom.js";
import { shortcutHelp, shortcutsOn } from "./shortcuts.js";

/** What each speed multiplies pauses by. */
const TEMPOS = new Map([
  ["Relaxed", 1.4],
  ["Normal", 1],
  ["Fast", 0.5],
  ["Instant", 0],
]);
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function speed() {
  const chosen = preferences.get("speed", "Normal");
  return TEMPOS.has(chosen) ? chosen : "Normal";
}

/** For pauses that give time to read, which someone who asks for less motion needs too. */
export const readingTempo = () => (document.hidden ? 0 : (TEMPOS.get(speed()) ?? 1));

/** 0 when nothing should move. */
export const chosenTempo = () => (calm.matches ? 0 : readingTempo());

/**
 * @param {HTMLElement} page the sheet goes when this does
 * @param {boolean} hasAids whether the table has the trainer and autoplay
 */
export function openSettings(page, hasAids) {
  const speeds = el("select", {}, ...[...TEMPOS.keys()].map((name) => el("option", {}, name)));
  speeds.value = speed();
  speeds.addEventListener("change", () => preferences.set("speed", speeds.value));
  const keysOn = el("input", { type: "checkbox", checked: shortcutsOn() });
  keysOn.addEventListener("change", () => preferences.set("shortcuts", keysOn.checked));
  const keys = shortcutHelp(hasAids).map(([key, effect]) =>
    el("div", {}, el("dt", {}, el("kbd", {}, key)), el("dd", {}, effect)),
  );
  const form = el(
    "form",
    { method: "dialog" },
    el("h2", {}, "Settings"),
    field("Speed", speeds),
    el("label", { class: "switch" }, keysOn, "Keyboard shortcuts"),
    el("dl", { class: "keys" }, ...keys),
    el("footer", { class: "row" }, el("button", { class: "primary" }, "Done")),
  );
  const sheet = el("dialog", { "aria-label": "Settings" }, form);
  sheet.addEventListener("close", () => sheet.remove());
  page.append(sheet);
  sheet.showModal();
}
