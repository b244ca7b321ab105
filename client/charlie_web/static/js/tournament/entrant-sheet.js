/**
 * @import { Standing } from "#protocol"
 * @import { Feed } from "./feed.js"
 */
import { CENTS } from "../game/reducer.js";
import { formatChips, formatNet } from "../game/words.js";
import { messageOf, requestFile } from "../net/api.js";
import { session } from "../net/session.js";
import { button, el, setText } from "../ui/dom.js";
import { openFormDialog } from "../ui/form-dialog.js";
import { saveFile } from "../ui/save-file.js";
import { sheet } from "../ui/sheet.js";
import { grouped, placeInWords } from "./words.js";

/** One entrant in full: the exact figures, the rounds once they are public, and Remove. */
export class EntrantSheet {
  #feed;
  /** @type {Standing | undefined} */
  #standing;
  #name = el("h2");
  #figures = el("dl", { class: "entrant-figures" });
  #problem = el("p", { class: "problem", role: "alert" });
  #actions = el("div", { class: "row" });
  #download = button("Download rounds", () => this.#saveRounds());
  #remove = button("Remove", () => this.#confirmRemoval());
  node = sheet("Entrant", this.#name, this.#figures, this.#actions, this.#problem);

  /** @param {Feed} feed */
  constructor(feed) {
    this.#feed = feed;
  }

  /** @param {number} number */
  open(number) {
    setText(this.#problem, "");
    this.#show(number);
    this.node.showModal();
  }

  update() {
    if (this.node.open) this.#show(this.#standing?.number);
  }

  /** @param {number | undefined} number */
  #show(number) {
    const { status } = this.#feed;
    const standing = status?.standings.find((each) => each.number === number);
    this.#standing = standing;
    if (!status || !standing) return this.node.close();
    /** @param {number | null} cents */
    const net = (cents) => cents !== null && formatNet(cents);
    const figures = Object.entries({
      Rank: standing.rounds > 0 && placeInWords(standing, status),
      Rounds: `${grouped(standing.rounds)} of ${grouped(status.rounds)}`,
      Chips: formatChips(standing.chips_cents),
      Net: net(standing.chips_cents - status.chips * CENTS),
      "The game's edge": net(standing.edge_cents),
      Skill: net(standing.skill_cents),
      Luck: net(standing.luck_cents),
    });
    setText(this.#name, standing.name);
    this.#figures.replaceChildren(
      ...figures.flatMap(([name, text]) => (text ? [el("dt", {}, name), el("dd", {}, text)] : [])),
    );
    this.#download.hidden = !status.finished || !standing.rounds;
    if (!this.#download.parentNode) this.#actions.append(this.#download);
    if (!status.organiser) this.#remove.remove();
    else if (!this.#remove.parentNode) this.#actions.append(this.#remove);
  }

  async #saveRounds() {
    const { path, status } = this.#feed;
    const number = this.#standing?.number;
    setText(this.#problem, "");
    try {
      const file = await requestFile(`${path}/entrants/${number}/rounds.jsonl`, {});
      saveFile(file, `${status?.id}-${number}.jsonl`);
    } catch (error) {
      setText(this.#problem, messageOf(error));
    }
  }

  #confirmRemoval() {
    if (!this.#standing) return;
    const { name, number } = this.#standing;
    this.node.close();
    openFormDialog({
      title: `Remove ${name}?`,
      action: "Remove entrant",
      fields: [el("p", {}, "The entry leaves the standings for good, and plays no more rounds.")],
      submit: async () => {
        await session.request("DELETE", `${this.#feed.path}/entrants/${number}`);
        await this.#feed.refresh();
      },
    });
  }
}
