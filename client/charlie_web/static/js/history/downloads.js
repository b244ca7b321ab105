import { requestFile } from "../net/api.js";
import { session } from "../net/session.js";
import { button, el } from "../ui/dom.js";
import { saveFile } from "../ui/save-file.js";

/** A plain link could carry the token only in its address. @param {string} extension */
async function download(extension) {
  const file = await session.withToken((token) =>
    requestFile(`/me/rounds.${extension}`, { token }),
  );
  saveFile(file, `charlie-rounds.${extension}`);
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
