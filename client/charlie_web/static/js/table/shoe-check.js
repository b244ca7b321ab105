/**
 * The sheet that shows the shoe's commitment, and checks the last shoe against its own.
 * @import { Proof } from "../game/fairness.js"
 * @import { Witness } from "../game/witness.js"
 */
import { canHash, flawIn } from "../game/fairness.js";
import { counted } from "../game/words.js";
import { button, el, setText } from "../ui/dom.js";
import { saveFile } from "../ui/save-file.js";

const SCOPE =
  "This shows that the order was fixed before the cards were dealt. It does not show that the " +
  "shuffle was random, or that the house did not look.";
const WAITING = "None yet. Stay until the next shuffle, when this shoe's order is revealed.";
const NO_HASH =
  "The cards follow the order, but a browser cannot check the hash over plain HTTP. Download " +
  "the proof and run charlie verify on it.";

/** @param {Proof | null} proof @returns {Promise<[style: string, text: string]>} */
async function verdictOn(proof) {
  if (!proof) return ["", WAITING];
  const flaw = await flawIn(proof);
  if (flaw) return ["problem", `Mismatch: ${flaw}.`];
  if (!canHash()) return ["", NO_HASH];
  const seen = counted(proof.dealt.length, "card");
  return ["verified", `Verified. The order matches its commitment and the ${seen} you saw dealt.`];
}

/** @param {Proof} proof */
function download(proof) {
  const file = new Blob([`${JSON.stringify(proof)}\n`], { type: "application/json" });
  saveFile(file, `charlie-shoe-${proof.commitment.slice(0, 12)}.json`);
}

/** @param {HTMLElement} page the sheet goes when this does @param {Witness} witness */
export function openShoeCheck(page, witness) {
  const current = el("code");
  const last = el("code");
  const verdict = el("p", { role: "status" });
  const save = button("Download proof", () => witness.proof && download(witness.proof));
  async function update() {
    const { proof } = witness;
    setText(current, witness.current?.commitment ?? "This shoe commits to no order.");
    const [style, text] = await verdictOn(proof);
    if (proof !== witness.proof) return;
    setText(last, proof?.commitment ?? "");
    setText(verdict, text);
    verdict.className = style;
    last.hidden = save.hidden = !proof;
  }
  const form = el(
    "form",
    { method: "dialog" },
    el("h2", {}, "Verify shoe"),
    el("h3", {}, "This shoe's commitment"),
    current,
    el("h3", {}, "The last shoe"),
    last,
    verdict,
    el("p", { class: "muted" }, SCOPE),
    el("div", { class: "row" }, el("button", { class: "primary" }, "Done"), save),
  );
  const sheet = el("dialog", { class: "shoe-check", "aria-label": "Verify shoe" }, form);
  witness.addEventListener("change", update);
  sheet.addEventListener("close", () => {
    witness.removeEventListener("change", update);
    sheet.remove();
  });
  update();
  page.append(sheet);
  sheet.showModal();
}
