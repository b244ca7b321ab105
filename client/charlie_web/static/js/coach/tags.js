/** @import { CountingSystem } from "#protocol" */
import { drawCard } from "../ui/card.js";
import { el } from "../ui/dom.js";
import { countText } from "./system.js";

/** Small cards, each over its tag. @param {CountingSystem} system @param {string[]} cards */
export const taggedCards = ({ tags }, cards) =>
  el(
    "div",
    { class: "coach-tags", role: "group", "aria-label": "The cards and their tags" },
    ...cards.map((card) => el("div", {}, drawCard(card), countText(tags[card]))),
  );
