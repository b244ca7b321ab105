import { button, el, setText } from "../ui/dom.js";

/** Asks for a number. Its steppers spare a phone the keyboard, which may have no minus sign. */
export class NumberForm {
  #label = el("span");
  #input = el("input", { type: "number", step: "any", required: true, autocomplete: "off" });
  #check = el("button", { class: "primary" }, "Check");
  #step = 1;
  #start = 0;
  /** @type {(answer: number) => unknown} */
  #onAnswer = () => {};

  /** @param {Node[]} extras further controls at the end of the row */
  constructor(...extras) {
    this.node = el(
      "form",
      { class: "number-form", hidden: true },
      el("label", {}, this.#label, this.#input),
      button("−", () => this.#move(-1), { class: "lower", "aria-label": "Lower" }),
      button("+", () => this.#move(1), { class: "higher", "aria-label": "Higher" }),
      this.#check,
      ...extras,
    );
    this.#input.addEventListener("focus", () => this.#input.select());
    this.node.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#onAnswer(this.#input.valueAsNumber);
    });
  }

  /**
   * @param {{label: string, description: string, step?: number, start?: number}} question
   * @param {(answer: number) => unknown} onAnswer
   */
  ask({ label, description, step = 1, start = 0 }, onAnswer) {
    setText(this.#label, label);
    this.#input.ariaDescription = description;
    this.#input.valueAsNumber = this.#start = start;
    this.#step = step;
    this.#onAnswer = onAnswer;
    this.node.hidden = false;
  }

  /** Takes the focus anew, so that a screen reader says the question. A phone's keyboard stays down. */
  focus() {
    const control = matchMedia("(pointer: coarse)").matches ? this.#check : this.#input;
    control.blur();
    control.focus({ preventScroll: true });
  }

  /** @param {number} steps */
  #move(steps) {
    const now = this.#input.value ? this.#input.valueAsNumber : this.#start;
    this.#input.valueAsNumber = now + steps * this.#step;
  }
}
