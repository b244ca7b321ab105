import { API } from "../net/api.js";
import { session } from "../net/session.js";
import { button, el } from "../ui/dom.js";

const KEEP_FILE_MS = 60_000;

/** A plain link could carry the token only in its address. @param {string} extension */
async function download(extension) {
  const headers = { Authorization: `Bearer ${session.token}` };
  const file = await fetch(`${API}/me/rounds.${extension}`, { headers })
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);
  if (!file) throw new Error("the download failed; try again shortly");
  const href = URL.createObjectURL(file);
  el("a", { href, download: `charlie-rounds.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

/** @param {(work: () => Promise<void>) => Promise<unknown>} attempt reports a failure */
export function downloadButtons(attempt) {
  /** @param {string} label @param {string} extension */
  function offer(label, extension) {
    const control = button(label, async () => {
      if (control.ariaBusy) return;
      control.ariaBusy = "true";
      await attempt(() => download(extension));
      control.ariaBusy = null;
    });
    return control;
  }
  const buttons = [offer("Download records", "jsonl"), offer("Download CSV", "csv")];
  return el("div", { class: "row" }, ...buttons);
}
