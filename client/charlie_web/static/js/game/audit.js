/**
 * What an audit follows: the proof that is awaited, the last one, and those that never came.
 * @template Proof
 * @typedef {EventTarget & {current: Proof | null, proof: Proof | null, withheld: Proof[]}} Witness
 */

/**
 * Checks each shoe or deal as it is revealed, so that none fails unseen. Fires "change" for any
 * news, and "mismatch" for the first that fails.
 * @template {{commitment: string}} Proof
 */
export class Audit extends EventTarget {
  /** The first that failed, or else the last one. @type {{proof: Proof, flaw: string} | null} */
  finding = null;
  passed = 0;
  #witness;
  /** @type {Proof | null} */
  #taken = null;
  #checks = Promise.resolve();

  /**
   * @param {Witness<Proof>} witness @param {(proof: Proof) => Promise<string>} flawIn
   * @param {string} ifWithheld the flaw of a proof that never came
   */
  constructor(witness, flawIn, ifWithheld) {
    super();
    this.#witness = witness;
    witness.addEventListener("change", () => {
      const { proof, withheld } = witness;
      if (withheld.length) this.#check(withheld[0], () => ifWithheld);
      else if (proof && proof !== this.#taken) this.#check(proof, flawIn);
      this.#taken = proof;
      this.dispatchEvent(new Event("change"));
    });
  }

  /** That of the shoe or deal in use. */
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
      else this.passed += 1;
      this.dispatchEvent(new Event("change"));
    });
  }
}
