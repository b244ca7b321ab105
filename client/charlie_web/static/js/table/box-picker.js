/**
 * @import { Seat } from "./seat.js"
 * @import { BetSlip } from "./bet-slip.js"
 */
import { button } from "../ui/dom.js";

/** Buttons on the player's bet circles that choose the box to bet on, and one that adds a box. */
export class BoxPicker {
  #slip;
  #add;
  #choices;

  /** @param {BetSlip} slip @param {number} most the boxes that the table allows */
  constructor(slip, most) {
    this.#slip = slip;
    this.#add = button("+", () => slip.addBox(), {
      class: "add-box",
      title: "Add a box (+)",
      "aria-label": "Add a box",
      "aria-keyshortcuts": "+",
    });
    this.#choices = Array.from({ length: most }, (_, index) =>
      button("", () => slip.choose(index), {
        class: "choose-box",
        "aria-label": `Box ${index + 1}`,
      }),
    );
  }

  /** @param {Seat | undefined} seat the player's own */
  update(seat) {
    const { drafts, chosen, mayAddBox } = this.#slip;
    this.#choices.forEach((choice, index) => {
      const offered = drafts.length > 1 && index < drafts.length;
      place(choice, offered ? seat?.boxes[index]?.circle : undefined);
      choice.ariaPressed = String(index === chosen);
      choice.ariaKeyShortcuts = index === (chosen + 1) % drafts.length ? "V" : null;
    });
    place(this.#add, mayAddBox ? seat : undefined);
    seat?.classList.toggle("picking", drafts.length > 1 || mayAddBox);
  }
}

/** Moving a button, even to where it is, would take the focus from it. @param {Element} node @param {Element} [parent] */
function place(node, parent) {
  if (!parent) node.remove();
  else if (node.parentElement !== parent) parent.append(node);
}
