/** @import { AnyVisit } from "./base-visit.js" */
import { button, el, setText, svg } from "../ui/dom.js";
import { isMuted, toggleMute } from "../ui/sound.js";

const SPEAKER = "M3 9h4l5-4v14l-5-4H3z";
const WAVES = "M15.500 9q2.500 3 0 6M18.500 6q5 6 0 12";
const CROSS = "M16 9l6 6M22 9l-6 6";
const INFO = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v6M12 7.500v.2";
const FRIEND = "M9 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M2 21q0-6 7-6t7 6M19 8v6M16 11h6";

/**
 * A button with an icon, and a label that only a wide screen shows.
 * @param {string} label @param {Element} art @param {() => void} onClick
 */
export function toolButton(label, art, onClick) {
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, art);
  const node = button(icon, onClick, { class: "tool", title: label });
  node.append(el("span", {}, label));
  return node;
}

/** @param {string} label @param {string} key @param {Element} art @param {() => void} onClick */
export const iconButton = (label, key, art, onClick) =>
  button(svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, art), onClick, {
    class: "icon",
    title: `${label} (${key})`,
    "aria-label": label,
    "aria-keyshortcuts": key,
  });

/** The bar above any table: its name, its rules, the sound's switch and the way out. */
export class BaseBar extends HTMLElement {
  #visit;
  #title = el("h1");
  #speaker = svg("path");
  mute = iconButton("Mute", "M", this.#speaker, toggleMute);
  #leave = button("Lobby", () => this.#visit.leave());

  /** @param {AnyVisit} visit */
  constructor(visit) {
    super();
    this.#visit = visit;
    this.className = "table-bar";
    this.append(this.#title, this.mute, this.#leave);
  }

  /** Adds the button that opens the table's rules. @param {HTMLDialogElement} sheet @param {boolean} invites */
  offer(sheet, invites) {
    const art = svg("path", { d: invites ? FRIEND : INFO });
    this.#title.after(toolButton(invites ? "Invite" : "Rules", art, () => sheet.showModal()));
  }

  /** @param {HTMLElement} tool from `toolButton` */
  addTool(tool) {
    this.mute.before(tool);
  }

  update() {
    const { table, mySeat, canAct, link, tournament } = this.#visit;
    setText(this.#title, link === "gone" ? "No such table" : (table?.name ?? "Table"));
    setText(this.#leave, tournament || (mySeat && canAct) ? "Leave" : "Lobby");
    this.mute.ariaPressed = String(isMuted());
    this.#speaker.setAttribute("d", SPEAKER + (isMuted() ? CROSS : WAVES));
  }
}
customElements.define("charlie-base-bar", BaseBar);
