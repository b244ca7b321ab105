/**
 * @import { Proof } from "./fairness.js"
 * @import { Witness } from "./witness.js"
 */
import { flawIn } from "./fairness.js";

const WITHHELD = "the table played on without revealing this shoe's order";

/**
 * Checks each shoe as it is revealed, so that none fails unseen. Fires "change" for any news, and
 * "mismatch" for the first shoe that fails.
 */
export class Audit extends EventTarget {
  /** The first shoe that failed, or else the last one. @type {{proof: Proof, flaw: string} | null} */
  finding = null;
  shoesPassed = 0;
  #witness;
  /** @type {Proof | null} */
  #taken = null;
  #checks = Promise.resolve();

  /** @param {Witness} witness */
  constructor(witness) {
    super();
    this.#witness = witness;
    witness.addEventListener("change", () => {
      const { proof, withheld } = witness;
      if (withheld.length) this.#check(withheld[0], () => WITHHELD);
      else if (proof && proof !== this.#taken) this.#check(proof, flawIn);
      this.#taken = proof;
      this.dispatchEvent(new Event("change"));
    });
  }

  /** That of the shoe in use. */
  get commitment() {
    return this.#witness.current?.commitment ?? null;
  }

  /** @param {Proof} proof @param {(proof: Proof) => string | Promise<string>} findFlaw */
  #check(proof, findFlaw) {
    this.#checks = this.#checks.then(async () => {
      if (this.finding?.flaw) return;
      const flaw = await findFlaw(proof);
      this.finding = { proof, flaw };
      if (flaw) this.dispatchEvent(new Event("mismatch"));
      else this.shoesPassed += 1;
      this.dispatchEvent(new Event("change"));
    });
  }
}
