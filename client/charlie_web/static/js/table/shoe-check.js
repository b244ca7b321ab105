/**
 * The sheet that shows the shoe's commitment, and how earlier shoes kept to theirs.
 * @import { Audit } from "../game/audit.js"
 * @import { Proof } from "../game/fairness.js"
 */
import { canHash } from "../game/fairness.js";
import { counted } from "../game/words.js";
import { sentence } from "../net/api.js";
import { button, el, setText } from "../ui/dom.js";
import { saveFile } from "../ui/save-file.js";

const HOW =
  "At each shuffle the house publishes a commitment: a fingerprint of the cards' order. When the " +
  "shoe is finished it reveals the order, and your browser checks it.";
const SCOPE =
  "A match shows that the order was fixed before the deal. It does not show that the shuffle was " +
  "random, or that the house did not look.";
const WAITING = "Stay until the next shuffle, when this shoe's order is revealed.";
const NO_HASH =
  "The cards follow the order, but a browser cannot check the hash over plain HTTP. Download " +
  "the proof and run “charlie verify” on it.";

/** @param {Audit} audit @returns {[tone: string, headline: string, detail: string]} */
function verdictOf({ finding, shoesPassed }) {
  if (!finding) return ["", "Nothing to check yet", WAITING];
  if (!finding.proof.order.length) return ["failed", "✗ Not revealed", sentence(finding.flaw)];
  if (finding.flaw) return ["failed", "✗ Mismatch", sentence(finding.flaw)];
  if (!canHash()) return ["", "Partly checked", NO_HASH];
  const { length } = finding.proof.dealt;
  const seen = length ? ` and the ${counted(length, "card")} you saw dealt` : "";
  const earlier =
    shoesPassed > 1 ? ` ${counted(shoesPassed - 1, "earlier shoe")} matched too.` : "";
  return ["passed", "✓ Verified", `The last shoe matches its commitment${seen}.${earlier}`];
}

/** @param {Proof} proof */
function download(proof) {
  const file = new Blob([`${JSON.stringify(proof)}\n`], { type: "application/json" });
  saveFile(file, `charlie-shoe-${proof.commitment.slice(0, 12)}.json`);
}

/** @param {string} label */
function commitmentLine(label) {
  const hash = el("code");
  const node = el("div", {}, el("dt", {}, label), el("dd", {}, hash));
  /** @param {string | null | undefined} commitment */
  function show(commitment) {
    node.hidden = !commitment;
    setText(hash, commitment ?? "");
  }
  return { node, show };
}

/** @param {HTMLElement} page the sheet goes when this does @param {Audit} audit */
export function openShoeCheck(page, audit) {
  const [headline, detail] = [el("h3"), el("p")];
  const verdict = el("div", { class: "shoe-verdict", role: "status" }, headline, detail);
  const checked = commitmentLine("The checked shoe's commitment");
  const current = commitmentLine("This shoe's commitment");
  const save = button("Download proof", () => audit.finding && download(audit.finding.proof));
  function update() {
    const [tone, title, text] = verdictOf(audit);
    verdict.dataset.tone = tone;
    setText(headline, title);
    setText(detail, text);
    checked.show(audit.finding?.proof.commitment);
    current.show(audit.commitment);
    save.hidden = !audit.finding?.proof.order.length;
  }
  const form = el(
    "form",
    { method: "dialog" },
    el("h2", {}, "Verify shoe"),
    el("p", { class: "muted" }, HOW),
    verdict,
    el("dl", {}, checked.node, current.node),
    el("p", { class: "muted" }, SCOPE),
    el("footer", { class: "row" }, el("button", { class: "primary" }, "Done"), save),
  );
  const sheet = el("dialog", { class: "shoe-check", "aria-label": "Verify shoe" }, form);
  audit.addEventListener("change", update);
  sheet.addEventListener("close", () => {
    audit.removeEventListener("change", update);
    sheet.remove();
  });
  update();
  page.append(sheet);
  sheet.showModal();
}
