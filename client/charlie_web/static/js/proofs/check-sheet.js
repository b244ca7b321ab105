/**
 * The sheet that shows a shoe's or a deal's commitment, and how earlier ones kept to theirs.
 * @import { Audit } from "../game/audit.js"
 */
import { toolButton } from "../base-table/base-bar.js";
import { canHash } from "../game/fairness.js";
import { counted } from "../game/words.js";
import { sentence } from "../net/api.js";
import { button, el, setText, svg } from "../ui/dom.js";
import { saveFile } from "../ui/save-file.js";

/**
 * What is said of one kind of proof.
 * @template Proof
 * @typedef {object} CheckWords
 * @property {string} noun "shoe" or "deal"
 * @property {string} how
 * @property {string} scope
 * @property {string} waiting
 * @property {(proof: Proof) => boolean} isRevealed
 * @property {(proof: Proof) => number} cardsSeen
 */

const SHIELD = "M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5z";
const TICK = "M8 12l3 3 5-6";
const ALARM = "M12 7v6M12 15v2";
const NO_HASH =
  "The cards follow the order, but a browser cannot check the hash over plain HTTP. Download " +
  "the proof and run “charlie verify” on it.";

/**
 * @template {{commitment: string}} Proof
 * @param {Audit<Proof>} audit @param {CheckWords<Proof>} words
 * @returns {[tone: string, headline: string, detail: string]}
 */
function verdictOf({ finding, passed }, { noun, waiting, isRevealed, cardsSeen }) {
  if (!finding) return ["", "Nothing to check yet", waiting];
  if (!isRevealed(finding.proof)) return ["failed", "✗ Not revealed", sentence(finding.flaw)];
  if (finding.flaw) return ["failed", "✗ Mismatch", sentence(finding.flaw)];
  if (!canHash()) return ["", "Partly checked", NO_HASH];
  const length = cardsSeen(finding.proof);
  const seen = length ? ` and the ${counted(length, "card")} you saw dealt` : "";
  const earlier = passed > 1 ? ` ${counted(passed - 1, `earlier ${noun}`)} matched too.` : "";
  return ["passed", "✓ Verified", `The last ${noun} matches its commitment${seen}.${earlier}`];
}

/** @param {{commitment: string}} proof @param {string} noun */
function download(proof, noun) {
  const file = new Blob([`${JSON.stringify(proof)}\n`], { type: "application/json" });
  saveFile(file, `charlie-${noun}-${proof.commitment.slice(0, 12)}.json`);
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

/**
 * @template {{commitment: string}} Proof
 * @param {HTMLElement} page the sheet goes when this does
 * @param {Audit<Proof>} audit @param {CheckWords<Proof>} words
 */
function openSheet(page, audit, words) {
  const { noun } = words;
  const [headline, detail] = [el("h3"), el("p")];
  const verdict = el("div", { class: "shoe-verdict", role: "status" }, headline, detail);
  const checked = commitmentLine(`The checked ${noun}'s commitment`);
  const current = commitmentLine(`This ${noun}'s commitment`);
  const save = button("Download proof", () => audit.finding && download(audit.finding.proof, noun));
  function update() {
    const [tone, title, text] = verdictOf(audit, words);
    verdict.dataset.tone = tone;
    setText(headline, title);
    setText(detail, text);
    checked.show(audit.finding?.proof.commitment);
    current.show(audit.commitment);
    save.hidden = !audit.finding || !words.isRevealed(audit.finding.proof);
  }
  const form = el(
    "form",
    { method: "dialog" },
    el("h2", {}, `Verify ${noun}`),
    el("p", { class: "muted" }, words.how),
    verdict,
    el("dl", {}, checked.node, current.node),
    el("p", { class: "muted" }, words.scope),
    el("footer", { class: "row" }, el("button", { class: "primary" }, "Done"), save),
  );
  const sheet = el("dialog", { class: "shoe-check", "aria-label": `Verify ${noun}` }, form);
  audit.addEventListener("change", update);
  sheet.addEventListener("close", () => {
    audit.removeEventListener("change", update);
    sheet.remove();
  });
  update();
  page.append(sheet);
  sheet.showModal();
}

/**
 * The shield in a table's bar, which opens the sheet. It follows the audit by itself.
 * @template {{commitment: string}} Proof
 * @param {HTMLElement} page @param {Audit<Proof>} audit @param {CheckWords<Proof>} words
 */
export function checkButton(page, audit, words) {
  const shield = svg("path");
  const tool = toolButton(`Verify ${words.noun}`, shield, () => openSheet(page, audit, words));
  tool.classList.add("verify-shoe");
  function update() {
    const hasFailed = Boolean(audit.finding?.flaw);
    tool.hidden = !audit.commitment && !audit.finding;
    tool.classList.toggle("failed", hasFailed);
    shield.setAttribute("d", SHIELD + (hasFailed ? ALARM : TICK));
  }
  audit.addEventListener("change", update);
  update();
  return tool;
}
