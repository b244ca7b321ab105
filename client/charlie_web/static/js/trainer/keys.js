import { preferences } from "../net/preferences.js";

const TYPING = "input:not([type=checkbox]), textarea, dialog";

/** The letter of a shortcut, or "" for a key meant for something else. @param {KeyboardEvent} event */
export function shortcutOf(event) {
  const typing = event.target instanceof Element && event.target.closest(TYPING);
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || chord || event.repeat || !preferences.get("shortcuts", true)) return "";
  return event.key?.toLowerCase() ?? "";
}
