/** @import { Scene } from "./seat.js" */
import { el, setText } from "../ui/dom.js";
import { sheet } from "../ui/sheet.js";
import { Seat } from "./seat.js";

/** One seat at full size, which follows the game while it is open. */
export class SeatSheet {
  #title = el("h2");
  #cloth = el("div", { class: "close-up" });
  #seat = new Seat();
  /** @type {string | null} */
  #playerId = null;
  node = sheet("Seat", this.#title, this.#cloth);

  constructor() {
    this.node.addEventListener("close", () => this.node.open || this.#seat.remove());
  }

  /** @param {string} playerId */
  open(playerId) {
    this.#playerId = playerId;
    this.#cloth.append(this.#seat);
    this.node.showModal();
  }

  /** @param {Scene} scene */
  update(scene) {
    if (!this.node.open) return;
    const seat = scene.view.seats.find((each) => each.player_id === this.#playerId);
    if (!seat) return this.node.close();
    setText(this.#title, seat.name);
    this.#seat.update(seat, scene);
  }
}
