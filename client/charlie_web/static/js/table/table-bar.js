/**
 * @import { Catalog } from "#protocol"
 * @import { Visit } from "./visit.js"
 */
import { messageOf, request } from "../net/api.js";
import { botMenu } from "../ui/bot-menu.js";
import { button, el, field, setText, svg } from "../ui/dom.js";
import { openFormDialog } from "../ui/form-dialog.js";
import { isMuted, toggleMute } from "../ui/sound.js";
import { openSettings } from "./settings.js";
import { openShoeCheck } from "./shoe-check.js";

const SPEAKER = "M3 9h4l5-4v14l-5-4H3z";
const WAVES = "M15.500 9q2.500 3 0 6M18.500 6q5 6 0 12";
const CROSS = "M16 9l6 6M22 9l-6 6";
const SHIELD = "M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5z";
const TICK = "M8 12l3 3 5-6";
const ALARM = "M12 7v6M12 15v2";
const SLIDERS = "M3 6h18M3 12h18M3 18h18M8 3.500v5M16 9.500v5M10 15.500v5";

/** @param {string} label @param {string} key @param {Element} art @param {() => void} onClick */
const iconButton = (label, key, art, onClick) =>
  button(svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, art), onClick, {
    class: "icon",
    title: `${label} (${key})`,
    "aria-label": label,
    "aria-keyshortcuts": key,
  });

/** The table's name, and the controls that are not part of a round. */
export class TableBar extends HTMLElement {
  #visit;
  #title = el("h1");
  #speaker = svg("path");
  #shield = svg("path");
  #mute = iconButton("Mute", "M", this.#speaker, toggleMute);
  #settings = iconButton("Settings", "?", svg("path", { d: SLIDERS }), () => openSettings(this));
  #autoplay = button("Autoplay", () => this.#chooseBot(), { "aria-keyshortcuts": "O" });
  #verify = button(
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, this.#shield),
    () => openShoeCheck(this, this.#visit.audit),
    { class: "verify-shoe", title: "Verify shoe" },
  );
  #leave = button("Lobby", () => this.#visit.leave());
  #choosing = false;

  /** @param {Visit} visit */
  constructor(visit) {
    super();
    this.#visit = visit;
    this.#verify.append(el("span", { class: "wide-only" }, "Verify shoe"));
  }

  connectedCallback() {
    this.className = "table-bar";
    this.replaceChildren(
      this.#title,
      this.#autoplay,
      this.#verify,
      this.#mute,
      this.#settings,
      this.#leave,
    );
    this.update();
  }

  update() {
    const { table, mySeat, canAct, audit, link } = this.#visit;
    setText(this.#title, link === "gone" ? "No such table" : (table?.name ?? "Table"));
    setText(this.#leave, mySeat && canAct ? "Leave" : "Lobby");
    this.#autoplay.hidden = !mySeat || Boolean(mySeat.autoplay);
    this.#autoplay.disabled = !canAct;
    this.#verify.hidden = !audit.commitment && !audit.finding;
    this.#verify.classList.toggle("failed", Boolean(audit.finding?.flaw));
    this.#shield.setAttribute("d", SHIELD + (audit.finding?.flaw ? ALARM : TICK));
    this.#mute.ariaPressed = String(isMuted());
    this.#speaker.setAttribute("d", SPEAKER + (isMuted() ? CROSS : WAVES));
  }

  async #chooseBot() {
    if (this.#choosing) return;
    this.#choosing = true;
    try {
      const catalog = /** @type {Catalog} */ (await request("GET", "/catalog"));
      const { menu, note } = botMenu(catalog.bots, catalog.bot_summaries, "basic");
      const terms =
        "The bot bets and plays with your bankroll until you stop it or leave the page.";
      openFormDialog({
        title: "Autoplay",
        action: "Start autoplay",
        fields: [el("p", { class: "muted" }, terms), field("Bot", menu), note],
        submit: async () => this.#visit.autoplay(menu.value),
      });
    } catch (error) {
      this.#visit.tell(messageOf(error));
    } finally {
      this.#choosing = false;
    }
  }
}
customElements.define("charlie-table-bar", TableBar);
