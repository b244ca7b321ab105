/**
 * @import { Catalog } from "#protocol"
 * @import { Visit } from "./visit.js"
 */
import { BaseBar, iconButton, toolButton } from "../base-table/base-bar.js";
import { messageOf, request } from "../net/api.js";
import { checkButton } from "../proofs/check-sheet.js";
import { botMenu } from "../ui/bot-menu.js";
import { el, field, svg } from "../ui/dom.js";
import { openFormDialog } from "../ui/form-dialog.js";
import { openSettings } from "./settings.js";
import { SHOE_WORDS } from "./shoe-check.js";

const ROBOT = "M5 8h14v11H5zM12 8V4M9 12v1.500M15 12v1.500M10 16.500h4M2 12v3M22 12v3";
const SLIDERS = "M3 6h18M3 12h18M3 18h18M8 3.500v5M16 9.500v5M10 15.500v5";

/** The bar of a blackjack table, which adds autoplay, the shoe's check and the settings. */
export class TableBar extends BaseBar {
  #visit;
  #settings = iconButton("Settings", "?", svg("path", { d: SLIDERS }), () =>
    openSettings(this, !this.#visit.tournament),
  );
  #autoplay = toolButton("Autoplay", svg("path", { d: ROBOT }), () => this.#chooseBot());
  #choosing = false;

  /** @param {Visit} visit */
  constructor(visit) {
    super(visit);
    this.#visit = visit;
    this.#autoplay.ariaKeyShortcuts = "O";
    this.mute.before(this.#autoplay, checkButton(this, visit.audit, SHOE_WORDS));
    this.mute.after(this.#settings);
  }

  update() {
    super.update();
    const { mySeat, canAct, tournament } = this.#visit;
    this.#autoplay.hidden = !mySeat || Boolean(tournament);
    this.#autoplay.disabled = !canAct || Boolean(mySeat?.autoplay);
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
