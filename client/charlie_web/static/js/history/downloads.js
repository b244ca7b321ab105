import { requestFile } from "../net/api.js";
import { session } from "../net/session.js";
import { BLACKJACK } from "../table/visit.js";
import { button, el } from "../ui/dom.js";
import { saveFile } from "../ui/save-file.js";

/** A plain link could carry the token only in its address. @param {string} game @param {string} extension */
async function download(game, extension) {
  const path = `/me/rounds.${extension}?${new URLSearchParams({ game })}`;
  const file = await session.withToken((token) => requestFile(path, { token }));
  saveFile(file, `charlie-${game === BLACKJACK ? "rounds" : game}.${extension}`);
}

/**
 * @param {string} game @param {string[]} extensions
 * @param {(work: () => Promise<void>) => Promise<unknown>} attempt reports a failure
 */
export function downloadButtons(game, extensions, attempt) {
  /** @param {string} extension */
  function offer(extension) {
    const label = `Download ${extension === "jsonl" ? "records" : extension.toUpperCase()}`;
    const control = button(label, async () => {
      if (control.ariaBusy) return;
      control.ariaBusy = "true";
      await attempt(() => download(game, extension));
      control.ariaBusy = null;
    });
    return control;
  }
  return el("div", { class: "row" }, ...extensions.map(offer));
}
